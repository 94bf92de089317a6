import { type PerspectiveCamera, type Quaternion, Vector3 } from 'three';
import { lerp } from '../core/lerp.js';
import { Damper } from '../math/Damper.js';
import { normalize } from '../math/direction.js';
import { fovOf, heightOf } from '../math/lens.js';
import type { Pose } from '../scene/Pose.js';
import { framedZoom, type Lens, type Margins, Viewport } from '../scene/Viewport.js';
import type { Bounds } from './Bounds.js';
import { distanceToFit, factorToFit } from './fitBounds.js';

/** A lens is widened to no more than this many degrees. */
const WIDEST = 170;
/** Padding that covers the subject's place gives way, to leave it this share of the padded area on each side. */
const LEAST_ROOM = 0.1;
/** On its way back in, nothing can leave the screen, so it has this many times its lag as room. */
const SPARE_ROOM = 10;
const ON_AXIS = /* @__PURE__ */ new Vector3();

const padded = /* @__PURE__ */ new Viewport();
const place = /* @__PURE__ */ new Vector3();
const backward = /* @__PURE__ */ new Vector3();
const wanted = /* @__PURE__ */ new Vector3();

/** How a subject is kept in view. If it is aimed at, it is held at `screen`. */
export interface Fitting {
  readonly fit: 'dolly' | 'zoom' | undefined;
  readonly padding: Margins;
  readonly damping: number;
  readonly aim: boolean;
  readonly screen: readonly number[];
}

/** Backs a camera away or widens its lens, just enough to keep some bounds in view. On each frame, call `read` first. */
export class Fitter {
  /** What the camera shows before any fitting, and what the aim is to go by. */
  readonly #plain = new Viewport();
  readonly aimed = new Viewport();
  readonly #bounds: Bounds;
  /** Its x is how far the camera has backed away, and its y the logarithm of how much the lens has widened. */
  readonly #damper = new Damper();
  /** The factor of widening that the aim heeds, and the most that it would. */
  #heeded = 1;
  #mostHeeded = 1;

  constructor(bounds: Bounds) {
    this.#bounds = bounds;
  }

  /**
   * Reads the lens. A wide one stretches what is off its axis, so the aim heeds a widening only until the subject lies
   * across 45° from that. From there on, the subject gives up its place to stay in view.
   */
  read(lens: Lens, pose: Pose, framedFor: number | undefined, fitting: Fitting): void {
    const { centre, radius } = this.#bounds;
    const zoom = framedZoom(lens, pose.zoom, framedFor);
    const widening = this.#damper.value.y;
    const plain = this.#plain.read(lens, pose.fov, zoom);
    const aside = (widening || fitting.fit === 'zoom') && !plain.isFlat ? placeIn(plain, fitting).length() : 0;
    const halfAngle = aside && Math.asin(Math.min(radius / centre.distanceTo(pose.position) || 0, 1));
    this.#mostHeeded = aside ? Math.max(Math.tan(Math.PI / 4 - halfAngle / 2) / aside, 1) : Infinity;
    this.#heeded = Math.min(Math.exp(widening), this.#mostHeeded);
    this.aimed.read(lens, pose.fov, zoom / this.#heeded);
  }

  /** Eases toward what the padding asks for, or with `Infinity` seconds goes there. The padding is the room to lag in, so nothing leaves the screen. */
  follow(eye: Vector3, rotation: Quaternion, near: number, fitting: Fitting, seconds: number): void {
    const bounds = this.#bounds;
    const plain = this.#plain;
    const damper = this.#damper;
    let least = 0;
    wanted.set(0, 0, 0);
    if (fitting.fit === 'dolly' && !plain.isFlat) {
      this.#findBackward(eye, rotation, fitting);
      wanted.x = Math.max(distanceToFit(bounds, eye, rotation, backward, pad(plain, fitting), near), 0);
      least = distanceToFit(bounds, eye, rotation, backward, plain, near);
    } else if (fitting.fit) {
      // While the aim heeds a widening, the subject shrinks toward its place. After that, it does toward the axis.
      const inPlace = this.#heeded * factorToFit(bounds, eye, rotation, pad(this.aimed, fitting), place);
      const onAxis = factorToFit(bounds, eye, rotation, pad(plain, fitting).takeIn(ON_AXIS, LEAST_ROOM), ON_AXIS);
      wanted.y = Math.max(Math.log(Math.min(inPlace, Math.max(this.#mostHeeded, onAxis))), 0);
      least = Math.log(factorToFit(bounds, eye, rotation, plain, ON_AXIS));
    }
    const goal = wanted.x + wanted.y;
    const spare = Math.max(damper.value.x + damper.value.y - goal, 0);
    if (seconds === Infinity) damper.jump(wanted);
    else damper.follow(wanted, seconds, fitting.damping, Math.max(goal - least, 0) + SPARE_ROOM * spare);
  }

  /** Moves a pose that has a camera's `rotation`, and widens its lens, as far as it has got. */
  applyTo(pose: Pose, rotation: Quaternion, lens: Lens, fitting: Fitting): void {
    const { x: distance, y: widening } = this.#damper.value;
    if (distance) pose.position.addScaledVector(this.#findBackward(pose.position, rotation, fitting), distance);
    if (!widening) return;
    const fov = pose.fov ?? (lens as PerspectiveCamera).fov;
    if (this.#plain.isFlat) pose.zoom = (pose.zoom ?? lens.zoom) / Math.exp(widening);
    else pose.fov = Math.min(fovOf(heightOf(fov) * Math.exp(widening)), Math.max(fov, WIDEST));
  }

  /** Sets `backward` to the direction that leaves the subject where it is on the screen. */
  #findBackward(eye: Vector3, rotation: Quaternion, { aim }: Fitting): Vector3 {
    const isAimed = aim && normalize(backward.subVectors(eye, this.#bounds.centre)).lengthSq() > 0;
    return isAimed ? backward : backward.set(0, 0, 1).applyQuaternion(rotation);
  }
}

/** Sets `place` to the point of a viewport at which the subject is held, or with no aim to its axis. */
function placeIn({ left, right, bottom, top }: Viewport, { aim, screen }: Fitting): Vector3 {
  if (!aim) return place.copy(ON_AXIS);
  return place.set(lerp(left, right, (screen[0] + 1) / 2), lerp(bottom, top, (screen[1] + 1) / 2), 0);
}

/** A viewport less the padding. It also sets `place`. */
function pad(viewport: Viewport, fitting: Fitting): Viewport {
  return padded.inset(viewport, fitting.padding).takeIn(placeIn(viewport, fitting), LEAST_ROOM);
}
