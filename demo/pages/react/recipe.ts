import type { Object3D } from 'three';
import type { Director, PathFollower, WaypointPath } from 'three-path-follower';
import { type UseDirectorOptions, useDirector, useFollower, usePath, useTurret } from 'three-path-follower/react';

const VIEWS = {
  Island: { position: [26, 17, 50], lookAt: [-4, 7, 0], fov: 42 },
  Jetty: { position: [12, 6, 25], lookAt: [0, 4.5, 0], fov: 66 },
};

export type ViewName = keyof typeof VIEWS | 'Aboard';

/** What `useRef` gives. `Patrol.tsx` puts each on its element. */
export interface Refs {
  airship: { current: Object3D | null };
  lamp: { current: Object3D | null };
  controls: UseDirectorOptions['controls'];
}

export interface Patrol {
  readonly path: WaypointPath;
  /** Null until the airship has mounted. */
  readonly flight: PathFollower | null;
  readonly director: Director;
}

/** Flies the airship round the island, keeps the lamp on it, and shares the camera with orbit controls. */
export function usePatrol({ airship, lamp, controls }: Refs, height: number): Patrol {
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
  useTurret({ object: lamp, target: airship, speed: 1.5 });
  const director = useDirector({ controls, framedFor: 1.3 });
  return { path, flight, director };
}

/** Call it from an effect or a click. `seat` is a camera aboard the airship. */
export function showView(director: Director, name: ViewName, seat: Object3D): void {
  if (name === 'Aboard') director.play(seat, { blend: 2.5 });
  else director.flyTo(VIEWS[name]);
}
