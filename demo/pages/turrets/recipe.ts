import { type Object3D, Vector3 } from 'three';
import { PathFollower, PathNetwork, TurretController, type TurretSolution } from 'three-path-follower';

/** Each part is a child of the one before. */
export type GunParts = Record<'hull' | 'base' | 'barrel' | 'muzzle', Object3D>;

/** Something to shoot at. A turret that is given its follower knows where it will be, even round a bend. */
export interface Target {
  readonly name: string;
  readonly follower: PathFollower;
  readonly radius: number;
  readonly alive: boolean;
  /** Until it is safe at the end of its road. */
  readonly secondsLeft: number;
  destroy(): void;
}

export function armTank({ base, barrel, muzzle }: GunParts, gravity: Vector3): TurretController {
  const yaw = { object: base, speed: 2.2, acceleration: 8, min: -2.2, max: 2.2 };
  const pitch = { object: barrel, speed: 1.2, min: 0, max: 1 };
  return new TurretController({ yaw, pitch, muzzle, projectileSpeed: 30, gravity });
}

/** Its limits forbid the low throw, so it lobs. */
export function armMortar({ base, barrel, muzzle }: GunParts, gravity: Vector3): TurretController {
  const yaw = { object: base, speed: 1.6, acceleration: 5 };
  const pitch = { object: barrel, speed: 0.8, min: Math.PI / 4, max: 1.45 };
  return new TurretController({ yaw, pitch, muzzle, projectileSpeed: 19, gravity });
}

/** Lists of waypoints join where they share a name. */
export function createRoads(): PathNetwork {
  const fork = { name: 'fork', position: [0, 0, -42] } as const;
  // biome-ignore format: one road to a row
  return new PathNetwork([
    [{ name: 'depot', position: [14, 0, -84] }, [13, 0, -74], [2, 0, -58], fork],
    [fork, [-9, 0, -34], [-28, 0, -27], [-35, 0, -8], { name: 'farm', position: [-35, 0, 6] }],
    [fork, [10, 0, -35], [27, 0, -31], [34, 0, -12], { name: 'mill', position: [34, 0, 4] }],
  ]);
}

export function driveTo(truck: Object3D, roads: PathNetwork, goal: string): PathFollower {
  return new PathFollower(truck, roads.route('depot', goal), { speed: 5, offset: [0, 1, 0] });
}

type Cost = (solution: TurretSolution, target: Target, range: number) => number;

/** Ways to rank targets. The lowest cost is shot first. */
export const PRIORITIES = {
  'soonest hit': ({ turnTime, timeToImpact }) => turnTime + timeToImpact,
  nearest: (_solution, _target, range) => range,
  furthest: (_solution, _target, range) => -range,
} satisfies Record<string, Cost>;

/** The best of the targets that a shell can get to in time, if there is one. */
export function chooseTarget(turret: TurretController, targets: Target[], costOf: Cost): Target | undefined {
  // Measured from the base, as the muzzle swings toward whichever is chosen.
  const from = turret.yaw?.object.getWorldPosition(new Vector3()) ?? new Vector3();
  let best: Target | undefined;
  let least = Infinity;
  for (const target of targets) {
    const solution = turret.solve(target.follower);
    const inTime = solution.turnTime + solution.timeToImpact < target.secondsLeft;
    const cost = costOf(solution, target, from.distanceTo(target.follower.object.position));
    if (solution.reachable && inTime && cost < least) [best, least] = [target, cost];
  }
  return best;
}
