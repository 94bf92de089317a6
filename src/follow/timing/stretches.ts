import { Vector3 } from 'three';
import { forEachStation } from '../../path/bends.js';
import type { Course } from '../../path/Course.js';

/** A part of a pass that is planned as one: a wait, a run that has a given time, or a run at cruise speed. */
export class Stretch {
  /** The distances at its two ends. */
  from: number;
  to: number;
  /** The waypoint that it leads to, or waits at. */
  readonly waypoint: number;
  /** Its time, if the waypoints give one; else 0. */
  given = 0;
  /** The time of an untimed turn on the spot. */
  turning = 0;
  /** The cruise speed that a waypoint has set; else 0. */
  ownSpeed = 0;
  /** The most speed that its keyed turn and its curvature allow. */
  limit = Infinity;
  /** The most speed at its start: 0 at a corner. */
  gate = Infinity;
  /** Whether it is one of a row of short stretches whose limits trace the path's curvature. */
  curved = false;
  /** Whether it is a waypoint's `hold`. */
  holds = false;

  constructor(from: number, to: number, waypoint: number) {
    this.from = from;
    this.to = to;
    this.waypoint = waypoint;
  }
}

/** Tangents that agree less than this meet at a corner: about 1°. */
const CORNER = 0.99985;

/**
 * The seconds that each leg is given, or 0: its `duration`, or its share of the gap between two times. That gap is
 * shared by length, after turns on the spot have had what they need, up to half of it.
 */
function givenSeconds({ stops, spline }: Course, turnSeconds: Float64Array): Float64Array {
  const seconds = turnSeconds.map((_, leg) => stops[leg + 1].duration ?? 0);
  let earlier = -1;
  stops.forEach(({ time }, index) => {
    if (time === undefined) return;
    if (earlier >= 0) {
      let spare = time - (stops[earlier].time as number);
      let length = 0;
      let turning = 0;
      let free = 0;
      for (let leg = earlier; leg < index; leg++) {
        spare -= seconds[leg] + (stops[leg].hold ?? 0);
        if (seconds[leg]) continue;
        free++;
        length += spline.legLength(leg);
        if (!spline.legLength(leg)) turning += turnSeconds[leg];
      }
      const forTurns = length ? Math.min(turning, spare / 2) : spare;
      for (let leg = earlier; leg < index; leg++) {
        const turnShare = turning ? turnSeconds[leg] / turning : 1 / free;
        seconds[leg] ||= spline.legLength(leg)
          ? ((spare - forTurns) * spline.legLength(leg)) / length
          : forTurns * turnShare;
      }
    }
    earlier = index;
  });
  return seconds;
}

/** Cuts one pass into stretches. `turnSeconds` is the least time that each leg's keyed turn should take. */
export function cutStretches(course: Course, turnSeconds: Float64Array, lateralAcceleration = Infinity): Stretch[] {
  const { stops, spline } = course;
  const starts = spline.arcs.legStarts;
  const given = givenSeconds(course, turnSeconds);
  const cutCurves = curveCutter(course, lateralAcceleration);
  const stretches: Stretch[] = [];
  let ownSpeed = 0;
  stops.forEach(({ hold, speed, time, duration }, leg) => {
    if (hold) stretches.push(Object.assign(new Stretch(starts[leg], starts[leg], leg), { given: hold, holds: true }));
    if (leg === spline.legCount) return;
    ownSpeed = speed ?? ownSpeed;
    const length = spline.legLength(leg);
    const stretch = new Stretch(starts[leg], starts[leg + 1], leg + 1);
    const last = stretches[stretches.length - 1];
    const runsOn = last?.to > last?.from && length > 0;
    stretch.given = given[leg];
    if (stretch.given) {
      // Waypoints that have no time of their own do not break the run between two that have.
      if (runsOn && time === undefined && !duration && !stops[leg + 1].duration) {
        stretch.from = last.from;
        stretch.given += last.given;
        stretches.pop();
      }
      stretches.push(stretch);
    } else if (length === 0) {
      stretch.turning = turnSeconds[leg];
      if (stretch.turning) stretches.push(stretch);
    } else {
      stretch.ownSpeed = ownSpeed;
      stretch.limit = length / turnSeconds[leg];
      if (lateralAcceleration < Infinity) cutCurves(leg, stretch, stretches);
      else if (runsOn && !last.given && last.ownSpeed === ownSpeed && last.limit === stretch.limit)
        last.to = stretch.to;
      else stretches.push(stretch);
    }
  });
  return stretches;
}

/** Makes the function that cuts a leg into short stretches, each slow enough for its tightest curvature. */
function curveCutter(
  { spline }: Course,
  lateralAcceleration: number,
): (leg: number, whole: Stretch, stretches: Stretch[]) => void {
  const previous = new Vector3();
  const probe = { distance: 0, leg: 0, t: 0 };
  return (leg, whole, stretches) => {
    let from = whole.from;
    let gate = Infinity;
    let lastT = 0;
    forEachStation(spline, leg, 8, ({ t, distance, forward }) => {
      const curvatureAt = (share: number): number =>
        spline.curvature(Object.assign(probe, { leg, t: lastT + share * (t - lastT) }));
      if (t === 0) {
        probe.distance = from - 1e-9 * (whole.to - from);
        spline.locate(probe);
        spline.tangent(probe, previous);
      }
      if (t === 0 ? forward.dot(previous) < CORNER : forward.dot(previous) < 0) gate = 0;
      if (distance > from) {
        // Curvature has no bound at a stall, but the turn made there is tiny. The mean keeps the ends in proportion.
        const mean = Math.max(curvatureAt(0.5), forward.distanceTo(previous) / (distance - from));
        const tightest = Math.max(mean, Math.min(2 * mean, Math.max(curvatureAt(0), curvatureAt(1))));
        const limit = Math.min(whole.limit, Math.sqrt(lateralAcceleration / tightest));
        stretches.push(
          Object.assign(new Stretch(from, distance, leg + 1), { ownSpeed: whole.ownSpeed, limit, gate, curved: true }),
        );
        from = distance;
        gate = Infinity;
      }
      lastT = t;
      previous.copy(forward);
    });
  };
}
