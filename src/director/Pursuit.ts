import { Quaternion, Vector3 } from 'three';
import { smoothstep } from '../core/easings.js';
import { lerp } from '../core/lerp.js';
import { Bounds } from '../framing/Bounds.js';
import { distanceToFit, factorToFit } from '../framing/fitBounds.js';
import { Smoother } from '../framing/Smoother.js';
import { StepFilter } from '../framing/StepFilter.js';
import { Teleports } from '../framing/Teleports.js';
import { heightOf } from '../math/lens.js';
import type { WorkingPose } from '../scene/Pose.js';
import type { PoseBlend } from '../scene/PoseBlend.js';
import { type Lens, Viewport } from '../scene/Viewport.js';
import type { Framed } from './Goal.js';

/** A flight that watches its subject from the start is keeping pace with it after this many seconds. */
const CATCHING_UP = 1.5;
/** Meanwhile the subject gets ahead by no more than this share of the screen's height. */
const LEAD = 0.25;
/** Seconds of smoothing, which hide the steps of a physics engine. */
const SMOOTHING = 0.08;
/** The camera comes back in over about this many seconds, so that a figure that walks or spins does not make it pulse. */
const SHRINKING = 1;
/** A subject that has grown by more than this share needs a view that is fitted afresh. */
const MOST_GROWTH = 2;

const next = /* @__PURE__ */ new Vector3();
const eye = /* @__PURE__ */ new Vector3();
const room = /* @__PURE__ */ new Viewport();

/** How a framed subject has moved, and grown on the screen, since a flight to it was planned, and how much of that the flight takes on. */
export class Pursuit {
  /** How far the subject has moved. */
  readonly travel = new Vector3();
  /** How far the goal has, which also backs away as the subject grows, and how fast. */
  readonly shift = new Vector3();
  readonly velocity = new Vector3();
  /** It is handed on when a flight is planned again, so that a fast subject's steps are not all taken for teleports. */
  teleports = new Teleports();
  readonly #framed: Framed;
  readonly #end: WorkingPose;
  readonly #rotation: Quaternion;
  readonly #bounds = new Bounds();
  readonly #origin: Vector3;
  /** How many times as wide a view its bounds needed at first. They are looser than its vertices. */
  readonly #firstNeed: number;
  /** The most that it has lately grown by on the screen, as a share of that. */
  #grown = 0;
  readonly #steps = new StepFilter();
  readonly #smoothTravel = new Smoother(SMOOTHING);
  readonly #smoothGrowth = new Smoother(SMOOTHING);
  /** From the subject to a goal that has perspective. */
  readonly #backward = new Vector3();
  /** The height of the view at the subject, at the start and at the end. */
  readonly #heights: number[];
  readonly #duration: number;
  readonly #watching: number;

  /** `watching` is how closely the flight keeps the subject in view, from 0 to 1. */
  constructor(framed: Framed, end: WorkingPose, blend: PoseBlend, watching: number) {
    this.#framed = framed;
    this.#end = end;
    this.#rotation = new Quaternion().copy(end.quaternion);
    this.#bounds.read(framed.subject);
    this.#origin = this.#bounds.centre.clone();
    if (end.fov) this.#backward.subVectors(end.position, this.#origin);
    this.#firstNeed = this.#need();
    this.#heights = [blend.from, end].map(({ position, fov, zoom }) =>
      fov ? heightOf(fov) * position.distanceTo(this.#origin) : (2 * this.#bounds.radius * end.zoom) / zoom,
    );
    this.#duration = blend.duration;
    this.#watching = watching;
  }

  /** The share by which the goal's view has to widen. */
  get growth(): number {
    return this.#smoothGrowth.value.x;
  }

  /** Notes where the subject is after some seconds. Returns false if it has teleported, or outgrown its view. */
  follow(seconds: number): boolean {
    const bounds = this.#bounds;
    const isThere = bounds.read(this.#framed.subject);
    next.subVectors(bounds.centre, this.#origin);
    const speed = this.#smoothTravel.velocity.length();
    const hasTeleported = this.teleports.note(this.travel, next, seconds, speed, 2 * bounds.radius);
    this.travel.copy(next);
    if (hasTeleported) return false;
    const grown = isThere ? this.#need() / this.#firstNeed - 1 || 0 : 0;
    if (grown > MOST_GROWTH) return false;
    this.#grown = Math.max(this.#grown * Math.exp(-seconds / SHRINKING), grown);
    this.#smoothGrowth.follow(next.set(this.#grown, 0, 0), seconds);
    this.#steps.follow(this.travel, seconds, bounds.radius, Infinity);
    next.addVectors(this.travel, this.#steps.correction);
    this.shift.copy(this.#smoothTravel.follow(next, seconds)).addScaledVector(this.#backward, this.growth);
    // A camera that glided on inward would crop it.
    const backing = Math.max(this.#smoothGrowth.velocity.x, 0);
    this.velocity.copy(this.#smoothTravel.velocity).addScaledVector(this.#backward, backing);
    return true;
  }

  /** The share of a shift that the camera has, some seconds into the flight. */
  shareAt(elapsed: number, shift: Vector3): number {
    const late = smoothstep(Math.min(elapsed / this.#duration, 1));
    const lacking = 1 - Math.max(late, smoothstep(Math.min(elapsed / CATCHING_UP, 1)));
    const most = (LEAD * this.#heights[0] ** (1 - late) * this.#heights[1] ** late) / shift.length();
    return lerp(late, 1 - (most * Math.tanh(lacking / most) || lacking), this.#watching);
  }

  /** How many times as wide or as far off the goal's view has to be, where it has gone with the subject, for the bounds to fit. */
  #need(): number {
    const { margins, screen } = this.#framed;
    const { position, fov, zoom } = this.#end;
    const { near } = room.read(screen.lens as Lens, fov, zoom, screen.framedFor);
    room.inset(room, margins);
    eye.addVectors(position, this.travel);
    // A distance along a vector of any length is in units of that vector.
    return fov
      ? 1 + distanceToFit(this.#bounds, eye, this.#rotation, this.#backward, room, near)
      : factorToFit(this.#bounds, eye, this.#rotation, room, room.pointAt(0, 0, next));
  }
}
