import { Ray, Vector3 } from 'three';
import { Aim } from './Aim.js';
import type { Rig } from './Rig.js';
import { Shot } from './Shot.js';
import { applyInverse } from './sceneGraph.js';
import type { TargetTracker } from './TargetTracker.js';

const MOST_ROUNDS = 16;
/** The muzzle has settled when a round moves it by less than this share of the range, both squared. */
const SETTLED = 1e-12;

const local = /* @__PURE__ */ new Vector3();
const muzzle = /* @__PURE__ */ new Vector3();
const bore = /* @__PURE__ */ new Ray();

/** Works out the aim that hits the target. How the parts get there is a drive's business. */
export class Solver {
  readonly aim: Aim;
  readonly shot = new Shot();
  /** False if the turret or its mount is scaled to nothing, so that no direction means anything. */
  solved = false;

  readonly #rig: Rig;
  readonly #tracker: TargetTracker;

  constructor(rig: Rig, tracker: TargetTracker) {
    this.aim = new Aim(rig.linkage);
    this.#rig = rig;
    this.#tracker = tracker;
  }

  /** Fills `aim` and `shot`, and returns whether a shell fired so would hit. */
  solve(): boolean {
    const { shot } = this;
    if (shot.speed < Infinity) return this.#lead();
    shot.aimPoint.copy(this.#tracker.position);
    shot.time = 0;
    return this.#layBore() && this.aim.exact;
  }

  /** The flight starts at the muzzle, whose place depends on the aim, so the two are solved in turn until they agree. */
  #lead(): boolean {
    const { aim, shot } = this;
    const { mount } = this.#rig;
    const { position, velocity } = this.#tracker;
    muzzle.setFromMatrixPosition(mount);
    for (let round = 0; round < MOST_ROUNDS; round++) {
      shot.solve(muzzle, position, velocity);
      if (!this.#layBore()) return false;
      const moved = aim.getBore(bore).origin.applyMatrix4(mount);
      if (moved.distanceToSquared(muzzle) <= SETTLED * moved.distanceToSquared(shot.aimPoint)) {
        return aim.exact && shot.time < Infinity;
      }
      muzzle.copy(moved);
    }
    shot.time = Infinity;
    return false;
  }

  #layBore(): boolean {
    const { mount, linkage } = this.#rig;
    applyInverse(this.shot.aimPoint, mount, local);
    // The bound keeps fourth powers finite, and also turns away the NaN of a singular mount.
    this.solved = !linkage.collapsed && local.lengthSq() < 1e120;
    if (this.solved) this.aim.atPoint(local);
    else this.shot.time = Infinity;
    return this.solved;
  }
}
