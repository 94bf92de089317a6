import { type Matrix4, Ray, Vector3 } from 'three';
import { applyInverse } from '../scene/sceneGraph.js';
import { Aim, type Stance } from './Aim.js';
import { aimShell, type Ballistics } from './ballistics.js';
import { ImpactSearch } from './ImpactSearch.js';
import type { Linkage } from './Linkage.js';
import type { Trajectory } from './Trajectory.js';

const MOST_ROUNDS = 16;
/** The muzzle has settled when a round moves it by less than this share of the range, both squared. */
const SETTLED = 1e-12;
/** Mount units. Fourth powers of distances stay finite below this. */
const FARTHEST = 1e60;

const point = /* @__PURE__ */ new Vector3();
const muzzle = /* @__PURE__ */ new Vector3();
const bore = /* @__PURE__ */ new Ray();
const search = /* @__PURE__ */ new ImpactSearch();

/** A turret and its target. `mount` leads to the world from mount space: the parent's axes, about the yaw pivot. */
export interface Engagement {
  readonly linkage: Linkage;
  readonly mount: Matrix4;
  readonly ballistics: Ballistics;
  readonly trajectory: Trajectory;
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

/** Fills `solution`, and returns whether a shell fired so would hit. It heeds no limits. */
export function solveAim(engagement: Engagement, stance: Stance, isHigh: boolean, solution: Solution): boolean {
  if (engagement.ballistics.projectileSpeed < Infinity) return solveLead(engagement, stance, isHigh, solution);
  return layBore(engagement, engagement.trajectory.position, 0, stance, solution) && solution.exact;
}

/** The flight starts at the muzzle, whose place depends on the aim, so the two are solved in turn until they agree. */
function solveLead(engagement: Engagement, stance: Stance, isHigh: boolean, solution: Solution): boolean {
  const { linkage, mount, ballistics, trajectory } = engagement;
  const { position, velocity } = trajectory;
  muzzle.setFromMatrixPosition(mount);
  const isPlain = trajectory.isStraight && !(isHigh && ballistics.gravity.lengthSq() > 0);
  search.start(trajectory);
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const time = isPlain
      ? aimShell(ballistics, muzzle, position, velocity, point)
      : search.aim(ballistics, muzzle, trajectory, isHigh, point);
    if (!layBore(engagement, point, time, stance, solution)) return false;
    const next = solution.getBore(linkage, bore).origin.applyMatrix4(mount);
    if (next.distanceToSquared(muzzle) <= SETTLED * next.distanceToSquared(point))
      return solution.exact && time < Infinity;
    muzzle.copy(next);
  }
  solution.time = Infinity;
  return false;
}

/** Aims through a world point that a shell takes `time` seconds to reach. Returns false if no direction means anything. */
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
