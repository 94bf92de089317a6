import { Matrix4, Ray, Vector3 } from 'three';
import { applyInverse } from '../scene/sceneGraph.js';
import { Aim, type Stance } from './Aim.js';
import type { Linkage } from './Linkage.js';
import { Shot } from './Shot.js';
import type { TargetTracker } from './TargetTracker.js';

const MOST_ROUNDS = 16;
/** The muzzle has settled when a round moves it by less than this share of the range, both squared. */
const SETTLED = 1e-12;
/** Mount units. Fourth powers of distances stay finite below this. */
const FARTHEST = 1e60;

// All turrets share these, which keeps them in cache. They hold good for the length of one update.
/** From mount space to the world. Fill it before solving. */
export const mount = /* @__PURE__ */ new Matrix4();
/** The last solution. */
export const aim = /* @__PURE__ */ new Aim();
/** The point that it lays the bore through, in mount space. */
const aimPoint = /* @__PURE__ */ new Vector3();

const position = /* @__PURE__ */ new Vector3();
const velocity = /* @__PURE__ */ new Vector3();
const muzzle = /* @__PURE__ */ new Vector3();
const bore = /* @__PURE__ */ new Ray();

/** Works out the aim that hits the target. How the parts get there is a drive's business. */
export class Solver {
  readonly shot = new Shot();
  /** False if the turret or its mount is scaled to nothing, so that no direction means anything. */
  solved = false;
  /** Radians, as last measured. */
  error = 0;

  readonly #linkage: Linkage;
  readonly #tracker: TargetTracker;

  constructor(linkage: Linkage, tracker: TargetTracker) {
    this.#linkage = linkage;
    this.#tracker = tracker;
  }

  /** Fills `aim` and `shot`, and returns whether a shell fired so would hit. */
  solve(stance: Stance): boolean {
    this.#tracker.getPosition(position);
    if (this.shot.speed < Infinity) return this.#lead(stance);
    this.shot.time = 0;
    return this.#layBore(position, stance) && aim.exact;
  }

  /** Sets `error` to the angle in the world between a bore, given in mount space, and the last solution's aim point. */
  measureError({ origin, direction }: Ray): void {
    const e = mount.elements;
    const x = aimPoint.x - origin.x;
    const y = aimPoint.y - origin.y;
    const z = aimPoint.z - origin.z;
    const sightX = e[0] * x + e[4] * y + e[8] * z;
    const sightY = e[1] * x + e[5] * y + e[9] * z;
    const sightZ = e[2] * x + e[6] * y + e[10] * z;
    const boreX = e[0] * direction.x + e[4] * direction.y + e[8] * direction.z;
    const boreY = e[1] * direction.x + e[5] * direction.y + e[9] * direction.z;
    const boreZ = e[2] * direction.x + e[6] * direction.y + e[10] * direction.z;
    const along = sightX * boreX + sightY * boreY + sightZ * boreZ;
    const across = Math.sqrt(
      (sightY * boreZ - sightZ * boreY) ** 2 +
        (sightZ * boreX - sightX * boreZ) ** 2 +
        (sightX * boreY - sightY * boreX) ** 2,
    );
    // A target right on the muzzle gives no direction to compare.
    this.error = this.solved && (along !== 0 || across !== 0) ? Math.atan2(across, along) : Math.PI;
  }

  /** The flight starts at the muzzle, whose place depends on the aim, so the two are solved in turn until they agree. */
  #lead(stance: Stance): boolean {
    const { shot } = this;
    this.#tracker.getVelocity(velocity);
    muzzle.setFromMatrixPosition(mount);
    for (let round = 0; round < MOST_ROUNDS; round++) {
      const point = shot.solve(muzzle, position, velocity);
      if (!this.#layBore(point, stance)) return false;
      const { x, y, z } = aim.getBore(this.#linkage, bore).origin.applyMatrix4(mount);
      const movedSq = (x - muzzle.x) ** 2 + (y - muzzle.y) ** 2 + (z - muzzle.z) ** 2;
      const rangeSq = (x - point.x) ** 2 + (y - point.y) ** 2 + (z - point.z) ** 2;
      if (movedSq <= SETTLED * rangeSq) return aim.exact && shot.time < Infinity;
      muzzle.copy(bore.origin);
    }
    shot.time = Infinity;
    return false;
  }

  #layBore(point: Vector3, stance: Stance): boolean {
    const { x, y, z } = applyInverse(point, mount, aimPoint);
    // The bound also turns away the NaN of a singular mount.
    const solved = !this.#linkage.collapsed && Math.abs(x) + Math.abs(y) + Math.abs(z) < FARTHEST;
    if (solved) aim.solve(this.#linkage, aimPoint, 1, stance);
    else this.shot.time = Infinity;
    this.solved = solved;
    return solved;
  }
}
