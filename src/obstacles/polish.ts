import { Vector3 } from 'three';
import { lerp } from '../core/lerp.js';
import { curvatureAt } from '../spline/curvature.js';
import type { Draft, Knot } from './Draft.js';

/** How far toward a neighbour a knot is slid, in each pass. */
const SLIDES = [0.3, 0.15];
/** The harshness that is worth one more knot. */
const KNOT_COST = 0.5;
/** A bend this harsh is worth a knot that is not needed to stay clear. */
const HOOK = 12;
/** A turn of more than this many radians at a given waypoint is a hairpin. */
const HAIRPIN = 1.4;
/** The loops to try at a hairpin, as shares of the widest. */
const LOOPS = [1, 0.65, 0.4];
/** Where a loop's knots may go, as shares of half its turn. */
const ARCS = [
  [-1, 1],
  [-1.1, -0.5, 0.5, 1.1],
];
/** A loop frees the legs from their detours for this many times its radius, and may rejoin them after this many. */
const LOOSE = 5;
const REJOIN = 3.5;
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

/** Takes out the added knots that can be spared, and slides or adds others to open bends tighter than `radius`. */
export function evenOut(draft: Draft, radius: number): void {
  for (const reach of SLIDES) {
    for (let index = 1; index < draft.knots.length; index++) {
      const [previous, { leg, share }, next] = draft.knots.slice(index - 1, index + 2);
      if (share === 0) continue;
      const splicing = (at: number, count: number, ...shares: number[]): Knot[] => [
        ...draft.knots.slice(0, at),
        ...shares.map((along) => draft.knotAt(leg, along)),
        ...draft.knots.slice(at + count),
      ];
      // Spans come and go, so the sum is over a fixed row of knots.
      const { length } = draft.knots;
      const measure = (): number => harshnessOf(draft, index - 2, index + 2 + draft.knots.length - length, radius);
      const harshness = measure();
      const fewer =
        next?.share > 0 ? [splicing(index, 1), splicing(index, 2, (share + next.share) / 2)] : [splicing(index, 1)];
      if (draft.improve(previous, fewer, () => measure() < harshness + KNOT_COST)) index--;
      else if (harshness > 4 * KNOT_COST) {
        const slid = [previous.share, next?.share || 1].map((toward) => splicing(index, 1, lerp(share, toward, reach)));
        if (draft.improve(previous, slid, () => measure() < harshness - KNOT_COST)) continue;
        const [early, late] = [previous.share, next?.share || 1].map((toward) => lerp(share, toward, 1.5 * reach));
        const more = [splicing(index, 0, early), splicing(index + 1, 0, late)];
        if (next?.share > 0) {
          // Two knots that pinch a bend between them become three, further apart.
          const half = (next.share - share) / 2;
          const ends = [share - 3 * reach * half, next.share + 3 * reach * half];
          if (ends[0] > previous.share && ends[1] < (draft.knots[index + 2]?.share || 1))
            more.unshift(splicing(index, 2, ends[0], share + half, ends[1]));
        }
        if (harshness > HOOK && draft.improve(previous, more, () => measure() < harshness - HOOK / 2)) index++;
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
    const { length } = knots;
    const measure = (): number => {
      const at = draft.knots.indexOf(knot);
      return harshnessOf(draft, at - 4, at + 4, radius) + 4 * KNOT_COST * (draft.knots.length - length);
    };
    let least = measure();
    // The widest loop that helps at all, in its gentlest form.
    const looped = LOOPS.some((share) => {
      room.loosen(knot.leg, LOOSE * share * widest);
      for (const loop of loopsAt(draft, index, share * widest, room))
        if (draft.improve(knot, [loop], () => measure() < least)) least = measure();
      return draft.knots !== knots;
    });
    if (!looped) room.loosen(knot.leg, 0);
  }
}

/** Ways to put knots on a circle through the one at `index`: either way round, and in place of few or more nearby. */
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
  const onCircle = (turned: number, way: number): Knot => {
    const position = waypoint.position.clone().addScaledVector(inward, radius * (1 - Math.cos(turned)));
    position.addScaledVector(across, way * radius * Math.sin(turned));
    const [leg, share] =
      turned < 0 ? [arriving, 1 + (inShare * turned) / angle] : [leaving, (outShare * turned) / angle];
    return { leg, share, waypoint: { position } };
  };
  const arcs = [1, -1]
    .flatMap((way) => ARCS.map((steps) => steps.map((step) => onCircle(step * angle, way))))
    .filter((arc) => arc.every((knot) => room.admits(leaving, knot.waypoint.position)));
  // Two more, back on the detours, keep the loop from dragging them aside.
  const rejoining = [draft.knotAt(arriving, 1 - REJOIN * inShare), draft.knotAt(leaving, REJOIN * outShare)];
  const others = [
    knots.filter((knot) => !isNear(knot, 1.5)),
    knots.filter((knot) => !isNear(knot, 3)),
    [...knots.filter((knot) => !isNear(knot, REJOIN + 1)), ...rejoining],
  ];
  return arcs.flatMap((arc) =>
    others.map((rest) => [...rest, ...arc].sort((a, b) => a.leg - b.leg || a.share - b.share)),
  );
}

/** How much the bends between two knots are tighter than `radius`. */
function harshnessOf({ geometry }: Draft, first: number, last: number, radius: number): number {
  let sum = 0;
  for (let span = first; span < last; span++) {
    for (const t of geometry.hasLeg(span) ? [0, 0.1, 0.5, 0.9, 1] : []) {
      const curvature = curvatureAt(geometry.spline, { leg: geometry.wrapLeg(span), t, distance: 0 });
      sum += Math.max(0, radius * curvature - 1) ** 2;
    }
  }
  return sum;
}
