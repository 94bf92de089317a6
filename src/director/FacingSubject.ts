import { Vector2, Vector3 } from 'three';
import { clamp } from '../core/range.js';
import { falloff } from '../math/falloff.js';
import type { ViewAxes } from '../scene/Orbit.js';
import { WorkingPose } from '../scene/Pose.js';
import { type Lens, Viewport } from '../scene/Viewport.js';
import type { Swoop } from './Swoop.js';
import { turnLevel } from './turnLevel.js';
import type { Facing, WayRound } from './WayRound.js';

/** A way is looked at in this many steps. */
const STEPS = 96;
/** The subject may stray by this share of the way to the screen's edge. */
const LEEWAY = 0.7;
/** The most by which turning back changes the turn rate, in radians a second, each second. */
const MOST_ACCELERATION = 3;
/** A share of the turn that is under the second of these is no help, and from the first it is made in full. */
const HELPFUL = 0.2;
const FUTILE = 0.1;

const clear = /* @__PURE__ */ new WorkingPose();
const planned = /* @__PURE__ */ new Vector3();
const actual = /* @__PURE__ */ new Vector3();
const across = /* @__PURE__ */ new Vector3();

/** How a flight would go with nothing in the way. */
export interface ClearFlight {
  /** Makes its course, which remembers the way round that it has taken. */
  create(): Swoop;
  readonly goal: WorkingPose;
  /** How closely it keeps its subject, from 0 to 1. */
  readonly watching: number;
  /** The radians a second that may be added to its own turn. */
  readonly spareRate: number;
}

/** Turns a flight that obstacles have drawn aside back toward its subject: as far as keeps that in view, or is still calm. */
export class FacingSubject implements Facing {
  readonly #swoop: Swoop;
  readonly #goal: WorkingPose;
  readonly #axes: ViewAxes;
  readonly #weight: number;
  /** The turn that was last measured, in radians. */
  #yaw = 0;
  #pitch = 0;

  constructor(way: WayRound, flight: ClearFlight, axes: ViewAxes, lens: Lens | undefined) {
    this.#goal = flight.goal;
    this.#axes = axes;
    const trial = flight.create();
    const seconds = way.blend.duration / STEPS;
    const position = new Vector3();
    const turns = [new Vector2()];
    let needed = 0;
    for (let step = 1; step <= STEPS; step++) {
      this.#measure(trial, step / STEPS, way.place(step * seconds, position));
      turns.push(new Vector2(this.#yaw, this.#pitch));
      const edge = angleToEdge(lens, clear, position.distanceTo(trial.point));
      needed = Math.max(needed, 1 - (LEEWAY * edge) / planned.angleTo(actual) || 0);
    }
    // A yaw that wraps round, on the subject's far side, shows as a turn that is far too quick.
    const rates = ratesOf(turns, seconds);
    const calm = Math.min(flight.spareRate / longest(rates), MOST_ACCELERATION / longest(ratesOf(rates, seconds)));
    this.#swoop = flight.create();
    this.#weight = flight.watching * Math.min(needed, calm) * falloff(calm, HELPFUL, FUTILE) || 0;
  }

  apply(share: number, { position, quaternion }: WorkingPose): void {
    if (!this.#weight) return;
    this.#measure(this.#swoop, share, position);
    turnLevel(quaternion, this.#weight * this.#yaw, this.#weight * this.#pitch, this.#axes);
  }

  /** Measures the turn from the clear flight's line of sight to that from a position. */
  #measure(swoop: Swoop, share: number, position: Vector3): void {
    const { up } = this.#axes;
    swoop.blend.elapsed = share * swoop.blend.duration;
    swoop.apply(clear.copy(this.#goal));
    const from = planned.subVectors(swoop.point, clear.position).normalize().dot(up);
    const to = actual.subVectors(swoop.point, position).normalize().dot(up);
    this.#yaw = Math.atan2(across.crossVectors(planned, actual).dot(up), planned.dot(actual) - from * to);
    this.#pitch = Math.asin(clamp(to, -1, 1)) - Math.asin(clamp(from, -1, 1));
  }
}

/** The least angle from the middle of a view to its edge, for something at a range. */
function angleToEdge(lens: Lens | undefined, { fov, zoom }: WorkingPose, range: number): number {
  const { halfSpan, isFlat } = lens ? new Viewport().read(lens, fov, zoom) : new Viewport();
  return Math.atan(halfSpan / (isFlat ? range : 1));
}

function ratesOf(values: readonly Vector2[], seconds: number): Vector2[] {
  return values.slice(1).map((value, i) => value.clone().sub(values[i]).divideScalar(seconds));
}

function longest(vectors: readonly Vector2[]): number {
  return Math.max(...vectors.map((vector) => vector.length()));
}
