import { OrbitControls } from '@react-three/drei';
import { useEffect, useRef } from 'react';
import { useDirector, useFollower, usePath, useTurret } from 'three-path-follower/react';
import { Airship, Island, Lamp, Route } from './scenery.js';

const VIEWS = {
  Island: { position: [26, 17, 50], lookAt: [-4, 7, 0], fov: 42 },
  Jetty: { position: [12, 6, 25], lookAt: [0, 4.5, 0], fov: 66 },
};

export type ViewName = keyof typeof VIEWS | 'Aboard';

/** What the page's controls choose. */
export interface PatrolProps {
  speed: number;
  height: number;
  view: ViewName;
}

export function Patrol({ speed, height, view }: PatrolProps) {
  const [airship, lamp, seat, controls] = [useRef(null), useRef(null), useRef(null), useRef(null)];

  // A new height makes a new path, and the airship keeps its place.
  const path = usePath(
    [
      [17, 10, 8],
      [11, height, -16],
      [-15, height - 3, -13],
      [-16, 9, 10],
      [0, 7, 16],
    ],
    { closed: true, natural: true },
  );
  const flight = useFollower(airship, path, { speed: 5, bank: 1 });
  useEffect(() => void flight?.drive(speed), [flight, speed]);

  useTurret({ object: lamp, target: airship, speed: 1.5 });

  const director = useDirector({ controls, framedFor: 1.3 });
  useEffect(() => {
    if (view !== 'Aboard') director.flyTo(VIEWS[view]);
    else if (seat.current) director.play(seat.current, { blend: 2.5 });
  }, [director, view, seat]);

  return (
    <>
      <Island />
      <Route path={path} />
      <Lamp ref={lamp} />
      <Airship ref={airship}>
        <perspectiveCamera ref={seat} position={[-7, 2.6, -7]} rotation={[-0.16, Math.PI + 1.1, 0, 'YXZ']} fov={60} />
      </Airship>
      <OrbitControls ref={controls} enablePan={false} minDistance={20} maxDistance={110} maxPolarAngle={1.53} />
    </>
  );
}
