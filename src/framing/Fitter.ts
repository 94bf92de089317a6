import { Quaternion, Vector3 } from 'three';
import { normalize } from '../math/direction.js';
import { fovOf, heightOf } from '../math/lens.js';
import { solveRising } from '../math/solve.js';
import type { Pose } from '../scene/Pose.js';
import { type Margins, Viewport } from '../scene/Viewport.js';
import { Allowance } from './Allowance.js';
import { aimRay } from './aimRay.js';
import type { Bounds } from './Bounds.js';
import { distanceToFit, factorToFit } from './fitBounds.js';
import type { StepFilter } from './StepFilter.js';

/** A lens is widened to no more than this many degrees, or with no perspective by this power of e. */
const WIDEST = 170;
const WIDEST_FLAT = 30;
/** Padding that covers the subject's place gives way, to leave it this share of the padded area on each side. */
const LEAST_ROOM = 0.1;
/** A place is held up to this share of the way to 90° from the axis. Past half way, widening would crop the subject more. */
const HOLDING = 0.47;
/** The search for a widening ends on one that fits to within this share. */
const CLOSE_FIT = 1e-7;
const NO_MARGINS: Margins = { left: 0, right: 0, top: 0, bottom: 0 };
const IN_PLACE = /* @__PURE__ */ new Vector3();

/** The view as it was aimed, and as it is with some widening. */
const plain = { eye: /* @__PURE__ */ new Vector3(), rotation: /* @__PURE__ */ new Quaternion() };
const widened = { eye: /* @__PURE__ */ new Vector3(), rotation: /* @__PURE__ */ new Quaternion() };
/** What the widened lens shows. */
const shown = /* @__PURE__ */ new Viewport();
/** Where the subject is held in the lens before it widens. */
const plainPlace = /* @__PURE__ */ new Vector3();
/** The lens that the subject's place is held in, and that place in it. */
const held = /* @__PURE__ */ new Viewport();
const place = /* @__PURE__ */ new Vector3();
const room = /* @__PURE__ */ new Viewport();
const outer = /* @__PURE__ */ new Viewport();
const backward = /* @__PURE__ */ new Vector3();
const sight = /* @__PURE__ */ new Vector3();
const toSubject = /* @__PURE__ */ new Vector3();
const ray = /* @__PURE__ */ new Vector3();

/** How a subject is kept in view. If it is aimed at, it is held at `screen`. */
export interface Fitting {
  readonly fit: 'dolly' | 'zoom' | undefined;
  readonly padding: Margins;
  readonly damping: number;
  readonly aim: boolean;
  readonly screen: readonly number[];
}

/** Backs a camera that has been aimed away, or widens its lens, just enough to keep some bounds in view. */
export class Fitter {
  readonly #bounds: Bounds;
  readonly #steps: StepFilter;
  /** How far the camera has backed away, and the logarithm of how much the lens has widened. */
  readonly #distance = new Allowance();
  readonly #widening = new Allowance();
  /** What this call of `apply` works with. */
  #fitting!: Fitting;
  #up!: Vector3;
  #viewport!: Viewport;
  /** How many times as wide the lens may get before the subject gives up its place. */
  #mostHeld = Infinity;
  #margins = NO_MARGINS;
  #behind = IN_PLACE;

  /** Both are live. The bounds have been shifted by `steps.correction`, to even out a subject that moves in steps. */
  constructor(bounds: Bounds, steps: StepFilter) {
    this.#bounds = bounds;
    this.#steps = steps;
  }

  /**
   * Fits a pose and its camera's `rotation`, some seconds after the last call, or with `Infinity` at once. The padding is
   * the room to lag in, so nothing leaves the screen.
   */
  apply(pose: Pose, rotation: Quaternion, up: Vector3, viewport: Viewport, fitting: Fitting, seconds: number): void {
    const distance = this.#distance;
    const widening = this.#widening;
    if (!(fitting.fit || distance.value || widening.value)) return;
    this.#fitting = fitting;
    this.#up = up;
    this.#viewport = viewport;
    plain.rotation.copy(rotation);
    this.#placeIn(viewport, plainPlace);
    const isAimed = fitting.aim && normalize(backward.subVectors(pose.position, this.#bounds.centre)).lengthSq() > 0;
    // Backing away along this leaves the subject where it is on the screen.
    if (!isAimed) backward.set(0, 0, 1).applyQuaternion(rotation);
    if (this.#bounds.count > 0) this.#follow(pose.position, seconds);

    this.#backAway(pose.position, distance.value);
    this.#widen(widening.value);
    pose.position.copy(widened.eye);
    rotation.copy(widened.rotation);
    if (!widening.value) return;
    if (viewport.isFlat) pose.zoom = viewport.zoom / Math.exp(widening.value);
    else pose.fov = fovOf(heightOf(viewport.fov) * Math.exp(widening.value));
  }

  /** While one kind of fit takes over from the other, it counts on what is left of that to keep the subject in view. */
  #follow(eye: Vector3, seconds: number): void {
    const { fit, padding, damping } = this.#fitting;
    const { correction, lead } = this.#steps;
    // The padding holds the evened bounds, but the screen's edges must hold the subject where it is drawn, `correction`
    // behind them. That place shakes with each step, so the steady place that is `lead` behind them is held too.
    const hasLead = lead.lengthSq() > 0;
    this.#backAway(eye, 0);
    if (fit === 'dolly' && !this.#viewport.isFlat) {
      const widening = this.#widening.follow(0, -Infinity, damping, seconds);
      const wanted = Math.max(this.#distanceFor(padding, IN_PLACE, 0), 0);
      const drawn = this.#distanceFor(NO_MARGINS, correction, widening);
      const least = hasLead ? Math.max(drawn, this.#distanceFor(NO_MARGINS, lead, widening)) : drawn;
      this.#distance.follow(wanted, least, damping, seconds);
    } else {
      const wanted = fit ? this.#wideningFor(padding, IN_PLACE, 0) : 0;
      this.#backAway(eye, this.#distance.follow(0, -Infinity, damping, seconds));
      const drawn = fit ? this.#wideningFor(NO_MARGINS, correction, -1) : -Infinity;
      const least = fit && hasLead ? Math.max(drawn, this.#wideningFor(NO_MARGINS, lead, -1)) : drawn;
      this.#widening.follow(wanted, least, damping, seconds);
    }
  }

  /** How far to back away, through a widened lens, for a subject that is some way `behind` its bounds to be just within some margins. */
  #distanceFor(margins: Margins, behind: Vector3, widening: number): number {
    this.#widen(widening);
    const eye = widened.eye.add(behind);
    return distanceToFit(this.#bounds, eye, widened.rotation, backward, roomWithin(margins), this.#viewport.near);
  }

  /** The same for how far to widen, if that is more than `least`. */
  #wideningFor(margins: Margins, behind: Vector3, least: number): number {
    const { isFlat, fov } = this.#viewport;
    const most = isFlat ? WIDEST_FLAT : Math.max(Math.log(heightOf(WIDEST) / heightOf(fov)), 0);
    this.#margins = margins;
    this.#behind = behind;
    return solveRising(this.#spareAt, 0, least, most);
  }

  /** The logarithm of how many times the subject goes into the room that it has, at a widening. */
  readonly #spareAt = (widening: number): number => {
    this.#widen(widening);
    const factor = factorToFit(
      this.#bounds,
      widened.eye.add(this.#behind),
      widened.rotation,
      roomWithin(this.#margins),
      place,
    );
    return Math.abs(factor - 1) < CLOSE_FIT ? 0 : -Math.log(factor);
  };

  /** Puts the plain view some distance back from an eye, and works out what every widening from there shares. */
  #backAway(eye: Vector3, distance: number): void {
    plain.eye.copy(eye).addScaledVector(backward, distance);
    const aside = this.#viewport.isFlat ? 0 : plainPlace.length();
    this.#mostHeld = aside ? Math.max(Math.tan(this.#furthestPlace()) / aside, 1) : Infinity;
  }

  /**
   * Sets `widened`, `shown`, `held` and `place` for a widening. A wide lens stretches what is off its axis, so the
   * subject's place is held only so far from that. From there on, it gives up its place to stay in view.
   */
  #widen(widening: number): void {
    const viewport = this.#viewport;
    const factor = Math.exp(widening);
    shown.widen(viewport, factor);
    widened.eye.copy(plain.eye);
    widened.rotation.copy(plain.rotation);
    if (this.#placeIn(held.widen(viewport, Math.min(factor, this.#mostHeld)), place).equals(plainPlace)) return;
    if (viewport.isFlat) widened.eye.add(sight.subVectors(plainPlace, place).applyQuaternion(plain.rotation));
    else {
      sight.copy(plainPlace).setZ(-1).normalize().applyQuaternion(plain.rotation);
      aimRay(widened.rotation, ray.copy(place).setZ(-1).normalize(), sight, this.#up, 0);
    }
  }

  /** The angle from the axis up to which a place is held. A subject that reaches further beyond its place gives that up sooner. */
  #furthestPlace(): number {
    const { centre, radius } = this.#bounds;
    const range = toSubject.subVectors(centre, plain.eye).length();
    const stray = ray.copy(plainPlace).setZ(-1).applyQuaternion(plain.rotation).angleTo(toSubject);
    return HOLDING * (Math.PI / 2 - Math.asin(Math.min(radius / range || 0, 1)) - stray);
  }

  /** The point of a viewport at which the subject is held, or with no aim its axis. */
  #placeIn(viewport: Viewport, target: Vector3): Vector3 {
    const { aim, screen } = this.#fitting;
    return aim ? viewport.pointAt(screen[0], screen[1], target) : target.set(0, 0, 0);
  }
}

/**
 * What some margins leave of the widened view. A subject that has given up its place takes its room along, and gets
 * more toward the axis, as one side of a wide lens spans no great angle.
 */
function roomWithin(margins: Margins): Viewport {
  ray.copy(place).multiplyScalar((held.halfSpan / shown.halfSpan) ** 2);
  room.inset(held, margins).takeIn(place, LEAST_ROOM, held);
  return room.takeIn(ray, 0, held).join(outer.inset(shown, margins));
}
