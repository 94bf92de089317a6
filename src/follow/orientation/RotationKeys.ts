import type { Vector3 } from 'three';
import { forEachGap } from '../../math/fillKeys.js';
import { angleBetween, Quat } from '../../math/Quat.js';
import { Turn, type TurnAxes } from '../../math/Turn.js';
import { Place } from '../../path/Place.js';
import { samePosition } from '../../path/shapeLeg.js';
import type { ModelAxes } from '../../scene/ModelAxes.js';
import { Gaze } from './Gaze.js';
import type { Rail } from './Rail.js';

const place = /* @__PURE__ */ new Place();
const turn = /* @__PURE__ */ new Turn();

/** The orientations that the waypoints ask for, before any timing is known. */
export class RotationKeys implements TurnAxes {
  readonly up: Vector3;
  readonly nose: ModelAxes;
  /** The orientation at each waypoint that has one. */
  readonly keys: (Quat | undefined)[];
  /** The point that stays dead centre on each leg that lies between two waypoints with the same `lookAt`. */
  readonly subjects: (Vector3 | undefined)[];
  readonly gaze: Gaze;
  readonly #rail: Rail;

  constructor(rail: Rail, nose: ModelAxes, holdsSubjects: boolean) {
    const { stops, spline, settings } = rail.course;
    const legs = spline.legCount;
    this.up = settings.up;
    this.nose = nose;
    this.#rail = rail;
    this.subjects = new Array(legs).fill(undefined);
    this.gaze = new Gaze(rail, this.subjects);

    const points = stops.map((stop) => stop.lookAt);
    forEachGap(
      stops.map((stop) => stop.quaternion ?? stop.lookAt),
      spline.closed,
      (from, to) => {
        const [point, next] = [points[from], stops[spline.closed ? to % legs : to].lookAt];
        if (!(holdsSubjects && point && next && samePosition(point, next))) return;
        for (let leg = from; leg < to; leg++) {
          points[leg % legs] = point;
          points[(leg % legs) + 1] = point;
          if (!stops[(leg % legs) + 1].spin) this.subjects[leg % legs] = point;
        }
      },
    );
    this.keys = stops.map(({ quaternion }, index) => {
      const point = points[spline.closed ? index % legs : index];
      return point ? this.#facing(index, point) : quaternion && new Quat().copy(quaternion);
    });
  }

  /** Adds each leg's turn, in radians, to `angles`. A turn between keys several legs apart is shared by length. */
  addTurns(angles: Float64Array): void {
    const { stops, spline } = this.#rail.course;
    const legs = spline.legCount;
    const { keys } = this;
    forEachGap(keys, spline.closed, (from, to) => {
      const [a, b] = [keys[from], keys[spline.closed ? to % legs : to]] as Quat[];
      const spin = stops[from + 1].spin;
      if (spin && to === from + 1) {
        angles[from] = Math.hypot(turn.between(a, b, this).yaw + 2 * Math.PI * spin, turn.body.length());
        return;
      }
      // Rounding alone does not make twins a turn on the spot.
      const angle = angleBetween(a, b);
      if (angle < 1e-6) return;
      let length = 0;
      for (let leg = from; leg < to; leg++) length += spline.legLength(leg % legs);
      for (let leg = from; leg < to; leg++)
        angles[leg % legs] += angle * (length ? spline.legLength(leg % legs) / length : 1 / (to - from));
    });
  }

  #facing(index: number, point: Vector3): Quat {
    const { course } = this.#rail;
    place.distance = course.spline.arcs.legStarts[index];
    this.#rail.locate(place);
    this.gaze.aim(place, point, point);
    place.roll = course.rollAtStop(index);
    return this.nose.align(place.lean(), new Quat());
  }
}
