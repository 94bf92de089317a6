import { Vector3 } from 'three';
import { lerp } from '../core/lerp.js';
import type { Draft, Knot } from './Draft.js';

/** How far toward a neighbour a knot is slid, in each pass. */
const SLIDES = [0.3, 0.15];
/** The harshness that is worth one more knot. */
const KNOT_COST = 0.5;
/** A turn of more than this many radians at a given waypoint is a hairpin. */
const HAIRPIN = 1.4;
/** The loops to try at a hairpin, as shares of the widest. */
const LOOPS = [1, 0.65, 0.4];
/** A loop frees the legs from their detours for this many times its radius. */
const LOOSE = 5;
/** A loop's radius is at most this share of the shorter of its legs. */
const LOOP_SHARE = 0.11;

/** What widening a hairpin needs to know of the route. */
export interface LoopRoom {
  lengthOf(leg: number): number;
  /** Lets a given waypoint's legs stray within a distance of it. */
  loosen(stop: number, reach: number): void;
  /** Whether a loop at a given waypoint may go through a point. */
  admits(stop: number, point: Vector3): boolean;
}

/** Takes out the added knots that can be spared, and slides the rest along to open bends tighter than `radius`. */
export function evenOut(draft: Draft, radius: number): void {
  for (const reach of SLIDES) {
    for (let index = 1; index < draft.knots.length; index++) {
      const [previous, { leg, share }, next] = draft.knots.slice(index - 1, index + 2);
      if (share === 0) continue;
      const replacing = (count: number, ...shares: number[]): Knot[] => [
        ...draft.knots.slice(0, index),
        ...shares.map((at) => draft.knotAt(leg, at)),
        ...draft.knots.slice(index + count),
      ];
      // Spans come and go, so the sum is over a fixed row of knots.
      const { length } = draft.knots;
      const measure = (): number => harshnessOf(draft, index - 2, index + 2 + draft.knots.length - length, radius);
      const harshness = measure();
      const fewer = next?.share > 0 ? [replacing(1), replacing(2, (share + next.share) / 2)] : [replacing(1)];
      if (draft.improve(previous, fewer, () => measure() < harshness + KNOT_COST)) index--;
      else if (harshness > 4 * KNOT_COST) {
        const slid = [previous.share, next?.share || 1].map((toward) => replacing(1, lerp(share, toward, reach)));
        draft.improve(previous, slid, () => measure() < harshness);
      }
    }
  }
}

/** Where a detour doubles back at a given waypoint, as in a room with one door, swings round through it in a loop. */
export function widenHairpins(draft: Draft, radius: number, room: LoopRoom): void {
  for (const knot of draft.knots.filter(({ share }) => share === 0)) {
    const { geometry, knots } = draft;
    const index = knots.indexOf(knot);
    const { hold, handleIn, handleOut } = knot.waypoint;
    const passes = [index - 1, index].every((leg) => geometry.hasLeg(leg) && geometry.moves(leg));
    if (!passes || index === geometry.legCount || hold || handleIn || handleOut) continue;
    const [before, after] = [index - 1, index + 1].map((at) => knots[geometry.wrapLeg(at)]);
    const { position } = knot.waypoint;
    const turn = position.clone().sub(before.waypoint.position).angleTo(after.waypoint.position.clone().sub(position));
    if (turn < HAIRPIN || (before.share === 0 && after.share === 0)) continue;
    const widest = Math.min(0.6 * radius, LOOP_SHARE * Math.min(room.lengthOf(before.leg), room.lengthOf(knot.leg)));
    const measure = (): number => {
      const at = draft.knots.indexOf(knot);
      return harshnessOf(draft, at - 3, at + 3, radius);
    };
    let toBeat = measure() - 2 * KNOT_COST;
    let reach = 0;
    const loops = LOOPS.map((share) => loopsAt(draft, index, share * widest, room));
    LOOPS.forEach((share, size) => {
      room.loosen(knot.leg, LOOSE * share * widest);
      for (const looped of loops[size])
        if (draft.improve(knot, [looped], () => measure() < toBeat))
          [toBeat, reach] = [measure(), LOOSE * share * widest];
    });
    room.loosen(knot.leg, reach);
  }
}

/** Ways to put two knots on a circle through the one at `index`: either way round, and in place of few or more nearby. */
function loopsAt(draft: Draft, index: number, radius: number, room: LoopRoom): Knot[][] {
  const { geometry, knots } = draft;
  const { leg: leaving, waypoint } = knots[index];
  const arriving = knots[geometry.wrapLeg(index - 1)].leg;
  const [inShare, outShare] = [arriving, leaving].map((leg) => radius / room.lengthOf(leg));
  const isNear = ({ leg, share }: Knot, radii: number): boolean =>
    share > 0 && ((leg === arriving && share > 1 - radii * inShare) || (leg === leaving && share < radii * outShare));
  const [back, on] = [draft.knotAt(arriving, 1 - 3 * inShare), draft.knotAt(leaving, 3 * outShare)].map((knot) =>
    knot.waypoint.position.clone().sub(waypoint.position).normalize(),
  );
  const inward = back.clone().add(on).normalize();
  const across = new Vector3().crossVectors(inward, geometry.up).normalize();
  if (across.lengthSq() === 0) return [];
  if (across.dot(on) < across.dot(back)) across.negate();
  const angle = (Math.PI - back.angleTo(on)) / 2;
  const centre = waypoint.position.clone().addScaledVector(inward, radius * (1 - Math.cos(angle)));
  const flanks = [-1, 1].map((side) => centre.clone().addScaledVector(across, side * radius * Math.sin(angle)));
  if (!flanks.every((point) => room.admits(leaving, point))) return [];
  return [flanks, [...flanks].reverse()].flatMap(([first, second]) =>
    [1.5, 3].map((radii) =>
      [
        ...knots.filter((knot) => !isNear(knot, radii)),
        { leg: arriving, share: 1 - inShare, waypoint: { position: first } },
        { leg: leaving, share: outShare, waypoint: { position: second } },
      ].sort((a, b) => a.leg - b.leg || a.share - b.share),
    ),
  );
}

/** How much the bends between two knots are tighter than `radius`. */
function harshnessOf({ geometry }: Draft, first: number, last: number, radius: number): number {
  let sum = 0;
  for (let span = first; span < last; span++) {
    for (const t of geometry.hasLeg(span) ? [0, 0.1, 0.5, 0.9, 1] : []) {
      const curvature = geometry.spline.curvature({ leg: geometry.wrapLeg(span), t, distance: 0 });
      sum += Math.max(0, radius * curvature - 1) ** 2;
    }
  }
  return sum;
}
