import type { Vector3 } from 'three';
import { Outline } from '../framing/Outline.js';
import type { View } from '../framing/viewOf.js';
import { mean } from '../math/mean.js';
import type { ObstaclesLike } from './Clearing.js';
import { Prism } from './Prism.js';

/** Other sides are tried in steps of this many radians, and from this many of them higher up. */
const STEP = Math.PI / 12;
const LIFTS = [0, 1, 2, 4];
/** A side will do if it has room for this share of the range that shows all of the subject. */
const ENOUGH_ROOM = 0.95;
/** Another side has to show this share of the subject's greatest width, so that a painting is not seen edge on. */
const ENOUGH_BREADTH = 0.6;
/** A member that is only a point may mark the middle of something, which is taken to reach this share of the subject's size. */
const MARKED = 0.1;
/** The ground is looked for beside a member, this much further from its middle than its corners are. */
const BESIDE = 0.05;
/** A member's corners are looked for this share of the way in toward its middle. */
const INSET = 0.3;

/** A place for an eye: the share of the wanted range that it has, and how good the view from there is, from 0 to 1. */
interface Place {
  readonly share: number;
  readonly score: number;
}

/** How well a subject is seen among obstacles, of which it may itself be one. */
export class Sight {
  readonly #obstacles: ObstaclesLike;
  readonly #up: Vector3;
  readonly #whole: Prism;
  /** The parts of it that stand apart. What is in a member's prism is taken to be that member, and hides nothing. */
  readonly #members: Prism[];
  /** For each member, the points to look for, with its middle first. */
  readonly #marks: Vector3[][];
  readonly #radius: number;
  readonly #gap: number;

  /** An eye backs away until it is `radius` from a surface. One that is alongside a surface needs `gap` from it. */
  constructor(obstacles: ObstaclesLike, outline: Outline, up: Vector3, radius: number, gap: number) {
    this.#obstacles = obstacles;
    this.#up = up;
    this.#whole = new Prism(outline, up);
    const margin = MARKED * outline.box.min.distanceTo(outline.box.max);
    const prismOf = (member: Outline): Prism =>
      new Prism(member, up, member.box.min.equals(member.box.max) ? margin : 0);
    this.#members = outline.split().map((member) => (member === outline ? this.#whole : prismOf(member)));
    this.#marks = this.#members.map((member) => this.#marksOf(member));
    this.#radius = radius;
    this.#gap = gap;
  }

  /** The view, on a side as near that of `first` as will do, that shows the subject best, from as far back as there is room. */
  findView(first: View, viewFrom: (side: Vector3, standIn?: Outline) => View): View {
    const up = this.#up;
    const wanted = first.position.clone().sub(first.lookAt);
    const across = wanted.clone().cross(up).normalize();
    // A view from above shows little of most things, so a change of height counts double.
    const costOf = (side: Vector3): number => side.angleTo(wanted) + Math.abs(side.angleTo(up) - wanted.angleTo(up));
    const sides = LIFTS.filter((lift) => lift === 0 || lift * STEP < wanted.angleTo(up))
      .map((lift) => wanted.clone().applyAxisAngle(across, lift * STEP))
      .flatMap((side) =>
        Array.from({ length: Math.round((2 * Math.PI) / STEP) }, (_, i) => side.clone().applyAxisAngle(up, i * STEP)),
      )
      .sort((a, b) => costOf(a) - costOf(b));
    // The members' corners give each side's range cheaply, and overstate it about as much as they do the first's.
    const corners = this.#members.flatMap((member) => member.corners);
    const rough = Outline.of(corners, 'frame');
    const loose = viewFrom(wanted, rough);
    const tightness = wanted.length() / loose.position.distanceTo(loose.lookAt);
    const promiseOf = (side: Vector3): number => {
      const { lookAt, position } = viewFrom(side, rough);
      position.lerp(lookAt, 1 - tightness);
      // A ray stands in for the eye's ball, which would meet thousands of triangles as it left a detailed member.
      const room = this.#roomFor(this.#whole, lookAt, position);
      const share = room < 1 ? Math.max(room - this.#radius / lookAt.distanceTo(position), 0) : 1;
      return this.#findPlace(lookAt, position, share).score;
    };

    let best = first;
    let bestScore = 0;
    let bestShare = 1;
    for (const side of sides) {
      const isFirst = side === sides[0];
      const breadth = isFirst ? 1 : (1 + Math.min(this.#whole.breadthFrom(side) / ENOUGH_BREADTH, 1)) / 2;
      // Fitting a view reads every vertex, so it is done only for a side that shows promise.
      if (!isFirst && breadth * promiseOf(side) <= bestScore + 0.01) continue;
      const view = isFirst ? first : viewFrom(side);
      const { lookAt, position } = view;
      const place = this.#findPlace(lookAt, position, this.#roomFor(this.#whole, lookAt, position, this.#radius));
      const score = breadth * place.score;
      if (score > bestScore + 0.01) [best, bestScore] = [view, score];
      if (best === view) bestShare = place.share;
      if (bestScore > 0.99) break;
    }
    best.position.lerp(best.lookAt, 1 - bestShare);
    return best;
  }

  /** The middle and the corners of the part of a member that is above the ground, as a rock or a house may be sunk in it. */
  #marksOf({ centre, corners }: Prism): Vector3[] {
    const feet = corners.slice(0, 4);
    const tops = corners.slice(4);
    const bareShares = tops.map((top, i) => {
      const outward = top.clone().sub(centre).projectOnPlane(this.#up).multiplyScalar(BESIDE);
      return this.#obstacles.cast(top.clone().add(outward), feet[i].clone().add(outward), 0) / top.distanceTo(feet[i]);
    });
    // A point has no height to take a share of.
    const bare = Math.min(Math.max(...bareShares), 1) || 1;
    const shown = [...tops.map((top, i) => top.clone().lerp(feet[i], bare)), ...tops];
    const middle = shown[0].clone().lerp(shown[7], 0.5);
    return [middle, ...shown.map((corner) => corner.clone().lerp(middle, INSET))];
  }

  /** The best place for an eye on the line from a point of the subject to where it is `wanted`, of which a `share` is clear. */
  #findPlace(point: Vector3, wanted: Vector3, share: number): Place {
    const nearer = this.#placeAt(point, wanted, share);
    // What stands between the members blocks the line from their middle, but need hide none of them.
    const isReached = (member: Prism): boolean => this.#roomFor(member, member.centre, wanted) === 1;
    if (nearer.share === 1 || this.#members.length === 1 || !this.#members.some(isReached)) return nearer;
    const furthest = this.#placeAt(point, wanted, 1);
    return furthest.score > nearer.score ? furthest : nearer;
  }

  #placeAt(point: Vector3, wanted: Vector3, share: number): Place {
    const eye = point.clone().lerp(wanted, share);
    const clear = Math.min(this.#obstacles.getGap(eye) / this.#gap, 1) || 0;
    const shares = this.#members.map((member, i) => this.#shareSeen(member, this.#marks[i], eye));
    // A glimpse of every member is better than all of some and none of another.
    const seen = mean(shares) * mean(shares.map(Math.sign)) ** 2;
    return { share, score: Math.min(share / ENOUGH_ROOM, 1) * clear * seen };
  }

  /** The share of the way from a point in a prism to an eye that is clear, beyond the prism itself. */
  #roomFor(prism: Prism, point: Vector3, eye: Vector3, radius = 0): number {
    const within = prism.shareWithin(point, eye);
    return Math.min(
      within + this.#obstacles.cast(point.clone().lerp(eye, within), eye, radius) / eye.distanceTo(point),
      1,
    );
  }

  /** The share of a member's marks that an eye sees, or 0 if the middle is hidden. */
  #shareSeen(member: Prism, marks: Vector3[], eye: Vector3): number {
    const isSeen = (mark: Vector3): boolean => this.#isSeen(member, mark, eye);
    return isSeen(marks[0]) ? (1 + marks.slice(1).filter(isSeen).length) / marks.length : 0;
  }

  /** Whether nothing but the subject's own members is between a point in one of them and an eye. */
  #isSeen(member: Prism, point: Vector3, eye: Vector3, members = this.#members): boolean {
    const share = this.#roomFor(member, point, eye);
    if (share === 1) return true;
    const met = point.clone().lerp(eye, share);
    const others = members.filter((other) => other !== member);
    const next = others.find((other) => other.contains(met));
    return !!next && this.#isSeen(next, met, eye, others);
  }
}
