import { type Vector2, Vector3 } from 'three';
import { lerp } from '../core/lerp.js';
import { clamp } from '../core/range.js';
import { Frame, frameOf } from '../math/Frame.js';
import { Quat } from '../math/Quat.js';
import { findInterval } from '../math/search.js';
import { Turn } from '../math/Turn.js';
import { framesOf, type PathFrames } from '../path/PathFrames.js';
import type { PathGeometry } from '../path/PathGeometry.js';
import type { PathSample } from '../path/PathSample.js';
import type { Profile } from './Profile.js';
import { Ring } from './Ring.js';

const MOST_RINGS = 1_000_000;
/** However loose the tolerance, a span turns by no more than this many radians, so that it is shaded well. */
const MOST_TURN = 0.4;
/** Where a span is checked it is held to this share of the tolerance, as between it may be a little further off. */
const MARGIN = 0.9;
/** A span is checked at least this often, and so is each leg that it covers. */
const CHECKS_A_SPAN = 4;
const CHECKS_A_LEG = 3;
/** Tangents that differ by more than this many radians make a corner. */
const KINK = 1e-4;
/** Mitring a corner on a slope warps the span beside it. Rings at these multiples of the profile's reach keep that short. */
const GUARDS = [2, 8];

const PLAIN_MODEL = /* @__PURE__ */ new Frame();
const probe = /* @__PURE__ */ new Ring();
const arriving = /* @__PURE__ */ new Vector3();
const leaving = /* @__PURE__ */ new Vector3();
const off = /* @__PURE__ */ new Vector3();
const offLeft = /* @__PURE__ */ new Vector3();
const offUp = /* @__PURE__ */ new Vector3();

/** Chooses the rings of a sweep, each about as far from the last as the tolerance allows. */
export class RingPlanner {
  /** In order. On a path that closes, the last is a copy of the first. */
  readonly rings: Ring[] = [];
  /** Whether the path is closed, with no cut at its seam. */
  readonly isLoop: boolean = false;
  readonly #geometry: PathGeometry;
  readonly #frames: PathFrames;
  readonly #profile: Profile;
  readonly #widthAt: (sample: PathSample) => number;
  readonly #tolerance: number;

  constructor(geometry: PathGeometry, profile: Profile, widthAt: (sample: PathSample) => number, tolerance: number) {
    this.#geometry = geometry;
    this.#frames = framesOf(geometry);
    this.#profile = profile;
    this.#widthAt = widthAt;
    this.#tolerance = tolerance;
    const { rings } = this;
    const { legCount, spline } = geometry;
    for (let first = 0, last = 0; first < legCount; first = ++last) {
      if (!(geometry.legLength(first) > 0)) continue;
      while (last + 1 < legCount && this.#runsOn(last)) last++;
      this.#add(this.#sample(first, -Infinity, new Ring()));
      for (const end of this.#stopsOn(first, last)) this.#march(last, end);
      rings[rings.length - 1].joins = geometry.nextMovingLeg(last, 1) !== undefined;
    }
    if (!(geometry.closed && rings[rings.length - 1]?.joins)) return;
    this.isLoop = true;
    this.#add(Object.assign(this.#sample(rings[0].leg, -Infinity, new Ring()), { distance: spline.length }));
  }

  /** Whether a leg leads into the next with no corner, cut or wait between them. */
  #runsOn(leg: number): boolean {
    const { spline } = this.#geometry;
    if (!(spline.legLengths[leg + 1] > 0)) return false;
    spline.tangent({ distance: 0, leg, t: 1 }, arriving);
    spline.tangent({ distance: 0, leg: leg + 1, t: 0 }, leaving);
    return leaving.distanceToSquared(arriving) < KINK * KINK;
  }

  #sample(leg: number, distance: number, ring: Ring): Ring {
    ring.leg = leg;
    this.#geometry.locateOnLeg(leg, distance, ring);
    this.#geometry.spline.position(ring, ring.position);
    this.#frames.orient(ring);
    ring.width = this.#widthAt(ring);
    return ring;
  }

  /** The distances on some legs in a row that must have a ring: their end, and the guards of a corner on either side. */
  #stopsOn(first: number, last: number): number[] {
    const geometry = this.#geometry;
    const [start, end] = [geometry.distanceOf(first), geometry.distanceOf(last + 1)];
    const guardsOf = (leg: number, side: number): number[] => {
      if (geometry.nextMovingLeg(leg, side) === undefined) return [];
      const reach = this.#profile.reach * this.#sample(leg, side * Infinity, probe).width;
      return GUARDS.map((guard) => guard * reach).filter((length) => length > 0 && length < (end - start) / 2);
    };
    const early = guardsOf(first, -1).map((length) => start + length);
    const late = guardsOf(last, 1).map((length) => end - length);
    return [...early, ...late.reverse(), end];
  }

  /** Adds rings from the last one up to a distance, which is on `lastLeg` at the latest. */
  #march(lastLeg: number, end: number): void {
    const { legStarts } = this.#geometry.spline;
    // A span this short that still does not fit has a jump in it, as where the path doubles back.
    const shortest = Math.max(1e-3 * Math.min(this.#tolerance, this.#geometry.legLength(lastLeg)), 1e-12 * end);
    let step = Infinity;
    let from = this.rings[this.rings.length - 1];
    do {
      const to = new Ring();
      for (let hasFailed = false; ; ) {
        const distance = Math.min(from.distance + step, end);
        this.#sample(Math.min(findInterval(legStarts, distance, from.leg), lastLeg), distance, to);
        const error = this.#errorOf(from, to);
        const fits = error <= 1 || step <= shortest;
        // The error grows as the square of the length.
        step = Math.max((distance - from.distance) * clamp(0.92 / Math.sqrt(error), 0.3, 2), shortest);
        if (fits && (hasFailed || error > 0.4 || distance === end)) break;
        hasFailed ||= !fits;
      }
      this.#add(to);
      from = to;
    } while (from.distance < end);
  }

  /** How far a span strays from the true surface, as a share of what it may. */
  #errorOf(from: Ring, to: Ring): number {
    const turn = turnSquared(from, to) / MOST_TURN ** 2;
    if (turn > 1) return turn;
    const { legStarts, legLengths } = this.#geometry.spline;
    const length = to.distance - from.distance;
    let worst = 0;
    for (let leg = from.leg; leg <= to.leg; leg++) {
      const start = Math.max(legStarts[leg], from.distance);
      const covered = Math.min(legStarts[leg + 1], to.distance) - start;
      const checks = Math.ceil(
        Math.max(CHECKS_A_SPAN * (covered / length), CHECKS_A_LEG * (covered / legLengths[leg])),
      );
      for (let check = leg === from.leg ? 1 : 0; check < checks; check++) {
        // Uneven steps, as even ones could each land on a whole roll.
        const share = check / checks;
        this.#sample(leg, start + covered * share * (0.95 + 0.05 * share), probe);
        worst = Math.max(worst, this.#strayAt(probe, from, to, (probe.distance - from.distance) / length));
      }
    }
    // A quad is two triangles. If it twists they stand off from it, and if it tapers they bend the lines of a texture.
    const twist = (Math.max(from.width, to.width) * Math.abs(to.left.dot(from.up) - to.up.dot(from.left))) / 2;
    const quarter = this.#profile.longestEdge / 4;
    const error = Math.max(worst + quarter * twist, quarter * Math.abs(to.width - from.width));
    return Math.max(turn, error / (MARGIN * this.#tolerance));
  }

  /** How far the corners of the profile's box are from a span, at a share of it. A slide along the path is no error. */
  #strayAt(exact: Ring, from: Ring, to: Ring, share: number): number {
    const { min, max } = this.#profile.box;
    const { left, up, width } = exact;
    off.lerpVectors(from.position, to.position, share).sub(exact.position);
    offLeft
      .copy(from.left)
      .multiplyScalar(from.width * (1 - share))
      .addScaledVector(to.left, to.width * share);
    offUp
      .copy(from.up)
      .multiplyScalar(from.width * (1 - share))
      .addScaledVector(to.up, to.width * share);
    const sideways = farthest(off.dot(left), offLeft.dot(left) - width, offUp.dot(left), min, max);
    const upward = farthest(off.dot(up), offLeft.dot(up), offUp.dot(up) - width, min, max);
    return Math.sqrt(sideways * sideways + upward * upward);
  }

  /** Where the frame jumps, as at a corner, a fan of rings comes first. A ring that only repeats the last replaces it. */
  #add(to: Ring): void {
    const { rings } = this;
    const from = rings[rings.length - 1];
    if (rings.length > MOST_RINGS)
      throw new RangeError(`a tolerance of ${this.#tolerance} needs over ${MOST_RINGS} rings: give a larger one`);
    const isJump = from?.joins && (from.distance === to.distance || turnSquared(from, to) > MOST_TURN ** 2);
    if (isJump && isAlike(from, to)) rings.pop();
    else if (isJump) this.#addFan(from, to);
    rings.push(to);
  }

  /** Adds the rings that round the outside of a corner. They turn about the up direction, so that a level road stays so. */
  #addFan(from: Ring, to: Ring): void {
    const reach = Math.max(from.width, to.width) * this.#profile.reach;
    const rotation = from.toQuaternion(new Quat());
    const axes = { up: this.#frames.upAt(to), nose: PLAIN_MODEL };
    const turn = new Turn().between(rotation, to.toQuaternion(new Quat()), axes);
    const step = clamp(Math.sqrt((8 * MARGIN * this.#tolerance) / reach), 1e-3, MOST_TURN);
    const count = Math.ceil((Math.abs(turn.yaw) + turn.body.length()) / step);
    turn.scale(1 / count);
    for (let i = 1; i < count; i++) {
      const ring = frameOf(turn.applyTo(rotation, axes.up), new Ring());
      ring.position.copy(from.position);
      ring.distance = from.distance;
      ring.width = lerp(from.width, to.width, i / count);
      this.rings.push(ring);
    }
  }
}

/** About the square of the angle between two rings. */
function turnSquared(from: Ring, to: Ring): number {
  return Math.max(from.forward.distanceToSquared(to.forward), from.up.distanceToSquared(to.up));
}

function isAlike(from: Ring, to: Ring): boolean {
  return turnSquared(from, to) < KINK * KINK && Math.abs(to.width - from.width) <= KINK * to.width;
}

/** The greatest size of `base + x·perX + y·perY` in a box. */
function farthest(base: number, perX: number, perY: number, min: Vector2, max: Vector2): number {
  const middle = base + (perX * (min.x + max.x) + perY * (min.y + max.y)) / 2;
  return Math.abs(middle) + (Math.abs(perX) * (max.x - min.x) + Math.abs(perY) * (max.y - min.y)) / 2;
}
