import { Matrix3, type Matrix4, Ray, Vector3 } from 'three';
import { applyInverse } from '../scene/sceneGraph.js';
import { Aim, type Stance } from './Aim.js';
import { aimShell, type Ballistics } from './ballistics.js';
import type { Linkage } from './Linkage.js';

const MOST_ROUNDS = 16;
/** The muzzle has settled when a round moves it by less than this share of the range, both squared. */
const SETTLED = 1e-12;
/** Mount units. Fourth powers of distances stay finite below this. */
const FARTHEST = 1e60;

const point = /* @__PURE__ */ new Vector3();
const muzzle = /* @__PURE__ */ new Vector3();
const bore = /* @__PURE__ */ new Ray();
const toWorld = /* @__PURE__ */ new Matrix3();

/** A turret and its target. Vectors are in the world, and `mount` leads there from mount space. */
export interface Engagement {
  readonly linkage: Linkage;
  readonly mount: Matrix4;
  readonly ballistics: Ballistics;
  readonly position: Vector3;
  readonly velocity: Vector3;
}

/** An aim at a target, and what comes of it. */
export class Solution extends Aim {
  /** The point that the bore is laid through, in mount space. */
  readonly point = new Vector3();
  /** Seconds of flight, or `Infinity` if no shell can get there. */
  time = Infinity;
  /** False if the turret or its mount is scaled to nothing, so that no direction means anything. */
  isValid = false;
}

/** Fills `solution`, and returns whether a shell fired so would hit. How the parts get there is a drive's business. */
export function solveAim(engagement: Engagement, stance: Stance, solution: Solution): boolean {
  const { linkage, mount, ballistics, position, velocity } = engagement;
  if (ballistics.projectileSpeed === Infinity)
    return layBore(engagement, position, 0, stance, solution) && solution.exact;
  // The flight starts at the muzzle, whose place depends on the aim, so the two are solved in turn until they agree.
  muzzle.setFromMatrixPosition(mount);
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const time = aimShell(ballistics, muzzle, position, velocity, point);
    if (!layBore(engagement, point, time, stance, solution)) return false;
    const next = solution.getBore(linkage, bore).origin.applyMatrix4(mount);
    if (next.distanceToSquared(muzzle) <= SETTLED * next.distanceToSquared(point))
      return solution.exact && time < Infinity;
    muzzle.copy(next);
  }
  solution.time = Infinity;
  return false;
}

/** The angle in the world between a bore, given in mount space, and a solution's point. */
export function measureError({ origin, direction }: Ray, solution: Solution, mount: Matrix4): number {
  toWorld.setFromMatrix4(mount);
  const sight = point.subVectors(solution.point, origin).applyMatrix3(toWorld);
  const along = sight.dot(bore.direction.copy(direction).applyMatrix3(toWorld));
  const across = sight.cross(bore.direction).length();
  // A target right on the muzzle gives no direction to compare.
  return solution.isValid && (along !== 0 || across !== 0) ? Math.atan2(across, along) : Math.PI;
}

function layBore(
  { linkage, mount }: Engagement,
  worldPoint: Vector3,
  time: number,
  stance: Stance,
  solution: Solution,
): boolean {
  const { x, y, z } = applyInverse(worldPoint, mount, solution.point);
  // The bound also turns away the NaN of a singular mount.
  solution.isValid = !linkage.collapsed && Math.abs(x) + Math.abs(y) + Math.abs(z) < FARTHEST;
  solution.time = solution.isValid ? time : Infinity;
  if (solution.isValid) solution.solve(linkage, solution.point, 1, stance);
  return solution.isValid;
}
