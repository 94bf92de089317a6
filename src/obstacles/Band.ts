import { Vector3 } from 'three';
import { clamp } from '../core/range.js';
import { polylineLength } from '../math/polyline.js';
import { SLACK } from './clearance.js';
import { type Ball, KEPT, type Passage } from './FreeSpace.js';

const ROUNDS = 6;
const SWEEPS = 24;
const MOST_BEADS = 2000;
/** The band is pulled taut for this many rounds, and after them is stiff too, which widens its curves. */
const LIMP_ROUNDS = 2;
/** About the radius that stiffness gives to a bend, in comfortable gaps. */
const STIFFNESS = 1.5;
/** Moving each bead a little too far makes the band settle sooner. */
const OVERSHOOT = 1.5;
/** Beads are at most this share of their gap apart, so that nothing slips between two unnoticed. */
const SPACING = 0.8;
/** How fast the wanted gap grows with the distance from a narrow place. */
const FLARE = 0.25;
/** The share of its length that a way may spend on keeping further off than it must. */
const SPARE_LENGTH = 0.1;

const tangent = /* @__PURE__ */ new Vector3();
const force = /* @__PURE__ */ new Vector3();
const offset = /* @__PURE__ */ new Vector3();

/** A point of a band, with the surfaces that are nearest to it. */
class Bead implements Ball {
  readonly point: Vector3;
  gap = 0;
  /** The gap that it is pushed out to. */
  wanted = 0;
  /** Where `gap` was measured. */
  readonly home = new Vector3();
  /** The nearest point of any surface, and the one that is nearest after a step away from that. */
  readonly contacts = [new Vector3(), new Vector3()];

  constructor(point: Vector3) {
    this.point = point.clone();
  }
}

/**
 * An elastic band, which turns a clear way with corners into one that a camera operator would take. Its tension
 * straightens it, while the surfaces push it off to a comfortable gap, or to the middle where there is less room.
 */
export class Band {
  readonly #passage: Passage;
  readonly #level: boolean;
  #beads: Bead[];
  readonly #leastSpacing: number;
  /** The gap that the band is pushed out to where there is room. */
  #comfort: number;

  /** If `level`, the surfaces push it only sideways, and never up or down. */
  constructor(passage: Passage, corners: readonly Vector3[], level: boolean, comfort = 3 * passage.clearance) {
    this.#passage = passage;
    this.#level = level;
    this.#beads = corners.map((corner) => this.#measure(new Bead(corner)));
    this.#leastSpacing = polylineLength(corners) / MOST_BEADS;
    const atEnds = Math.max(this.#beads[0].gap, this.#beads[corners.length - 1].gap);
    this.#comfort = Math.max(comfort, Math.min(atEnds, polylineLength(corners) / 6));
  }

  /** Lets it settle, and returns its points. The segments between them are clear. One that starts out taut needs less work. */
  relax(rounds = ROUNDS, sweeps = SWEEPS): Ball[] {
    for (let round = 0; round < rounds; round++) {
      this.#space();
      this.#chooseGaps();
      for (let sweep = 0; sweep < sweeps; sweep++)
        this.#pull(sweep % 2 === 0, round < LIMP_ROUNDS ? 0 : STIFFNESS * this.#comfort);
      this.#keepClear();
      if (round > 0) this.#limitLength();
    }
    return this.#beads;
  }

  #measure(bead: Bead): Bead {
    bead.gap = this.#passage.surfaces.gapAt(bead.home.copy(bead.point), bead.contacts[0]);
    return bead;
  }

  #spacingOf(a: Bead, b: Bead): number {
    return Math.max(this.#leastSpacing, SPACING * Math.min(a.gap, b.gap, this.#comfort));
  }

  /** Drops beads that are crowded, and adds some where they are far apart. */
  #space(): void {
    const old = this.#beads;
    const beads = [old[0]];
    const extend = (to: Bead): void => {
      const from = beads[beads.length - 1];
      if (from.point.distanceTo(to.point) > this.#spacingOf(from, to)) {
        extend(this.#measure(new Bead(offset.lerpVectors(from.point, to.point, 0.5))));
        extend(to);
      } else beads.push(to);
    };
    for (let i = 1; i < old.length; i++) {
      const [last, next] = [beads[beads.length - 1], old[i + 1]];
      const crowded = next && last.point.distanceTo(next.point) < 0.9 * this.#spacingOf(last, next);
      if (!crowded || !this.#joins(last, next)) extend(old[i]);
    }
    this.#beads = beads;
  }

  /** Finds how wide a gap each bead could have, and narrows that toward the tight places and the ends. */
  #chooseGaps(): void {
    const beads = this.#beads;
    beads.forEach((bead, i) => {
      bead.contacts[1].copy(bead.contacts[0]);
      const movable = i > 0 && i < beads.length - 1 && bead.gap < this.#comfort;
      bead.wanted = Math.min(this.#comfort, movable ? this.#widestGap(i) : bead.gap);
    });
    const narrow = (bead: Bead, by: Bead): void => {
      bead.wanted = Math.min(bead.wanted, by.wanted + FLARE * bead.point.distanceTo(by.point));
    };
    for (let i = 1; i < beads.length; i++) narrow(beads[i], beads[i - 1]);
    for (let i = beads.length - 2; i >= 0; i--) narrow(beads[i], beads[i + 1]);
  }

  /** The gap that a bead gets by a step away from its nearest surface, stopping midway to any that faces it. */
  #widestGap(index: number): number {
    const { point, gap, contacts } = this.#beads[index];
    const [near, far] = contacts;
    const away = this.#sideways(index, offset.subVectors(point, near)).clone().normalize();
    const probe = point.clone().addScaledVector(away, gap);
    const there = this.#passage.surfaces.gapAt(probe, far);
    const closing = 2 * away.dot(offset.subVectors(far, near));
    if (closing <= 0 || there > 0.99 * probe.distanceTo(near)) return Math.max(gap, there);
    const midway = clamp((point.distanceToSquared(far) - gap * gap) / closing, 0, gap);
    return probe.copy(point).addScaledVector(away, midway).distanceTo(near);
  }

  /** Keeps the part of a move that is across the band, and level if the band is. */
  #sideways(index: number, move: Vector3): Vector3 {
    const { up } = this.#passage;
    tangent.subVectors(this.#beads[index + 1].point, this.#beads[index - 1].point);
    if (this.#level) {
      move.addScaledVector(up, -move.dot(up));
      tangent.addScaledVector(up, -tangent.dot(up));
    }
    return move.addScaledVector(tangent, -move.dot(tangent) / tangent.lengthSq() || 0);
  }

  /** The move of one bead that makes the length, plus `radius`² times the integral of squared curvature, least. */
  #straightening(index: number, radius: number): Vector3 {
    const beads = this.#beads;
    const { point } = beads[index];
    const behind = 1 / point.distanceTo(beads[index - 1].point);
    const ahead = 1 / point.distanceTo(beads[index + 1].point);
    const sum = behind + ahead;
    force.set(0, 0, 0);
    if (sum === Infinity) return force;
    let resistance = sum;
    for (let side = -1; side <= 1; side++) {
      const at = index + side;
      if (at === 0 || at === beads.length - 1 || (side !== 0 && radius === 0)) continue;
      const before = tangent.subVectors(beads[at].point, beads[at - 1].point).length();
      const after = offset.subVectors(beads[at + 1].point, beads[at].point).length();
      const stiffness = (2 * radius * radius) / (before + after);
      const turn = offset.divideScalar(after || 1).sub(tangent.divideScalar(before || 1));
      // How much the turn there changes as this bead moves.
      const lever = side === 0 ? -sum : side < 0 ? behind : ahead;
      force.addScaledVector(turn, (side === 0 ? 1 : 0) - stiffness * lever);
      resistance += stiffness * lever * lever;
    }
    const { settle, up } = this.#passage;
    if (settle) force.addScaledVector(up, -force.dot(up));
    return force.multiplyScalar(OVERSHOOT / resistance);
  }

  /** Moves each bead into line with its neighbours, and then out from its contacts. */
  #pull(forward: boolean, radius: number): void {
    const beads = this.#beads;
    for (let step = 1; step < beads.length - 1; step++) {
      const i = forward ? step : beads.length - 1 - step;
      const { point, home, gap, wanted, contacts } = beads[i];
      point.add(this.#straightening(i, radius));
      for (const contact of contacts) {
        const lack = wanted * wanted - point.distanceToSquared(contact);
        if (lack <= 0) continue;
        const outward = this.#sideways(i, offset.subVectors(home, contact));
        if (outward.lengthSq() < 0.1 * gap * gap) continue;
        outward.normalize();
        const out = outward.dot(point) - outward.dot(contact);
        point.addScaledVector(outward, Math.sqrt(out * out + lack) - out);
      }
      // Only the space within its gap is known to be empty.
      const strayed = point.distanceTo(home) / (0.6 * gap);
      if (strayed > 1) point.lerp(home, 1 - 1 / strayed);
    }
  }

  /** Measures the beads where they now are, and takes back any move that made a segment unclear. */
  #keepClear(): void {
    const old = this.#beads;
    const beads = old.map(({ point }) => this.#measure(new Bead(point)));
    const undone = new Set<number>();
    for (let i = 1; i < beads.length; i++) {
      if ((undone.has(i - 1) && undone.has(i)) || this.#joins(beads[i - 1], beads[i])) continue;
      for (const end of [i - 1, i]) {
        beads[end] = this.#measure(new Bead(old[end].home));
        undone.add(end);
      }
      i = Math.max(0, i - 2);
    }
    this.#beads = beads;
  }

  /** Whether the segment between two beads is clear. */
  #joins(a: Bead, b: Bead): boolean {
    const { surfaces, clearance } = this.#passage;
    const beads = this.#beads;
    const least = Math.min(KEPT * clearance, beads[0].gap, beads[beads.length - 1].gap) * (1 - SLACK);
    const reach = Math.sqrt(a.gap ** 2 - least ** 2) + Math.sqrt(b.gap ** 2 - least ** 2);
    return a.point.distanceTo(b.point) <= reach || surfaces.isClear([a.point, b.point], least);
  }

  /**
   * Lowers the comfortable gap if it costs too much length. Passing a corner further out adds that distance times the
   * angle turned.
   */
  #limitLength(): void {
    const beads = this.#beads;
    const { clearance } = this.#passage;
    let added = 0;
    let turned = 0;
    for (let i = 1; i < beads.length - 1; i++) {
      const { point, gap } = beads[i];
      const angle = tangent.subVectors(point, beads[i - 1].point).angleTo(offset.subVectors(beads[i + 1].point, point));
      added += angle * (Math.min(gap, this.#comfort) - clearance);
      turned += angle;
    }
    const spare = SPARE_LENGTH * polylineLength(beads.map(({ point }) => point));
    if (added > spare) this.#comfort = Math.min(this.#comfort, Math.max(1.25 * clearance, clearance + spare / turned));
  }
}
