import { Vector3 } from 'three';
import { smoothstep } from '../core/easings.js';
import { lerp } from '../core/lerp.js';
import { Bounds } from '../framing/Bounds.js';
import type { Subject } from '../framing/subject.js';
import { Damper } from '../math/Damper.js';

/** A flight that watches its subject from the start is keeping pace with it after this many seconds. */
const CATCHING_UP = 1.5;
/** The subject's velocity is measured over this many seconds, which hides the steps of a physics engine. */
const MEASURING = 0.1;
/** A step is a teleport if it is longer than the subject is wide, plus this many times the longest before it. */
const TELEPORT = 4;

const next = /* @__PURE__ */ new Vector3();

/** How far a framed subject has moved since a flight to it was planned, and how much of that the flight takes on. */
export class Pursuit {
  readonly shift = new Vector3();
  longestStep = 0;
  readonly #subject: Subject;
  readonly #bounds = new Bounds();
  readonly #origin: Vector3;
  readonly #trail = new Damper();
  readonly #duration: number;
  readonly #watching: number;

  /** `watching` is how closely the flight keeps the subject in view, from 0 to 1. */
  constructor(subject: Subject, duration: number, watching: number) {
    this.#subject = subject;
    this.#bounds.read(subject);
    this.#origin = this.#bounds.centre.clone();
    this.#duration = duration;
    this.#watching = watching;
  }

  get velocity(): Vector3 {
    return this.#trail.velocity;
  }

  /** Notes where the subject is after some seconds. Returns false if it has teleported. */
  follow(seconds: number): boolean {
    const bounds = this.#bounds;
    const step = bounds.read(this.#subject) ? next.subVectors(bounds.centre, this.#origin).distanceTo(this.shift) : 0;
    const isSteady = step <= 2 * bounds.radius + TELEPORT * this.longestStep;
    this.longestStep = Math.max(this.longestStep, step);
    if (step) this.shift.copy(next);
    if (isSteady) this.#trail.follow(this.shift, seconds, MEASURING);
    return isSteady;
  }

  /** The share of the shift that the camera has, some seconds into the flight. */
  shareAt(elapsed: number): number {
    const late = smoothstep(Math.min(elapsed / this.#duration, 1));
    return lerp(late, Math.max(late, smoothstep(Math.min(elapsed / CATCHING_UP, 1))), this.#watching);
  }
}
