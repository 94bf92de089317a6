import { OrbitControls } from '@react-three/drei';
import { type ReactNode, useEffect, useRef } from 'react';
import { showView, usePatrol, type ViewName } from './recipe.js';
import { Airship, Island, Lamp, Route } from './scenery.js';

/** What the page's controls choose. */
export interface PatrolProps {
  speed: number;
  height: number;
  /** A new object for each click, so that the same button brings back a viewer who has moved away. */
  view: { name: ViewName };
}

export function Patrol({ speed, height, view }: PatrolProps): ReactNode {
  const [airship, lamp, seat, controls] = [useRef(null), useRef(null), useRef(null), useRef(null)];
  const { path, flight, director } = usePatrol({ airship, lamp, controls }, height);
  useEffect(() => void flight?.drive(speed), [flight, speed]);
  useEffect(() => {
    if (seat.current) showView(director, view.name, seat.current);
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
