import { Vector3 } from 'three';
import { normalize } from '../../math/direction.js';
import { STEEP } from '../../math/Frame.js';
import type { Course } from '../../path/Course.js';
import { Place } from '../../path/Place.js';
import type { FollowSettings } from '../settings.js';
import type { Moment } from '../timing/Moment.js';

const GRAVITY = 9.81;
/** The lean answers to the path this many seconds ahead and behind, which smooths the jumps in its curvature. */
const BANK_WINDOW = 0.25;
/** The sine of 55°. From there to `STEEP`, looking ahead stops holding the horizon level. */
const LEVEL_BELOW = 0.82;

const probe = /* @__PURE__ */ new Place();
const sum = /* @__PURE__ */ new Vector3();

/** Puts things on a path, and faces them along it. */
export class Rail {
  readonly course: Course;
  readonly #settings: FollowSettings;

  constructor(course: Course, settings: FollowSettings) {
    this.course = course;
    this.#settings = settings;
  }

  /** Sets a place's position from its distance, with the follower's offset. `moment` is needed for a roll on the spot. */
  locate(place: Place, moment?: Moment): Vector3 {
    this.course.locate(place);
    if (this.#settings.offset) this.#shift(place, this.#settings.offset, moment);
    return place.position;
  }

  /** Distance cannot tell how far a turn on the spot has got, so there the roll goes by time. */
  rollOnTheSpot(place: Place, moment: Moment): void {
    const { roll, spline } = this.course;
    if (roll && spline.arcs.legStarts[moment.leg] === spline.arcs.legStarts[moment.leg + 1])
      place.roll = roll.at(moment).value;
  }

  /** Turns a levelled place to look ahead, to keep only its heading, and to bank at the moment's speed. */
  steer(place: Place, moment: Moment, headingOnly: boolean): void {
    const { lookAhead, bank } = this.#settings;
    if (headingOnly) place.roll = 0;
    if (bank !== 0) this.#bank(place, moment);
    if (lookAhead > 0) this.#lookAhead(place);
    if (headingOnly) this.#flatten(place);
  }

  #shift(place: Place, offset: Vector3, moment: Moment | undefined): void {
    this.course.level(place);
    if (moment) this.rollOnTheSpot(place, moment);
    const { position, left, up, forward } = place.lean();
    position.x += offset.x * left.x + offset.y * up.x + offset.z * forward.x;
    position.y += offset.x * left.y + offset.y * up.y + offset.z * forward.y;
    position.z += offset.x * left.z + offset.y * up.z + offset.z * forward.z;
  }

  /** The point at the probe's distance. Past an open end, the path runs straight on. */
  #probe(): Vector3 {
    const { course } = this;
    const wanted = probe.distance;
    course.locate(probe);
    const beyond = course.spline.closed ? 0 : wanted - probe.distance;
    const { x, y, z } = beyond === 0 ? probe.forward : course.face(probe);
    probe.position.x += beyond * x;
    probe.position.y += beyond * y;
    probe.position.z += beyond * z;
    return probe.position;
  }

  /** The second difference of position, over the window, is the acceleration v²κ. */
  #bank(place: Place, { speed }: Moment): void {
    const { left } = place;
    let sideways = 0;
    for (let side = -1; side <= 1; side++) {
      probe.distance = place.distance + side * speed * BANK_WINDOW;
      const { x, y, z } = this.#probe();
      sideways += (side === 0 ? -2 : 1) * (x * left.x + y * left.y + z * left.z);
    }
    place.roll -= this.#settings.bank * Math.atan(sideways / (BANK_WINDOW * BANK_WINDOW * GRAVITY));
  }

  #lookAhead(place: Place): void {
    const { lookAhead } = this.#settings;
    probe.distance = place.distance;
    sum.copy(this.#probe());
    probe.distance = place.distance + lookAhead;
    const size = Math.abs(sum.x) + Math.abs(sum.y) + Math.abs(sum.z);
    const { x, y, z } = sum.negate().add(this.#probe());
    // A path that comes back on itself, or a step lost in rounding, gives no direction.
    if (Math.abs(x) + Math.abs(y) + Math.abs(z) <= 1e-6 * lookAhead + 1e-12 * size) return;

    // For an upright frame, its up plus tan(pitch) of its forward is the world's up. That keeps the new one level.
    const { up, forward } = place;
    const world = this.course.settings.up;
    const sine = forward.x * world.x + forward.y * world.y + forward.z * world.z;
    const levelness = Math.min((STEEP - Math.abs(sine)) / (STEEP - LEVEL_BELOW), 1);
    const tangent = levelness > 0 ? (levelness * sine) / Math.sqrt(1 - sine * sine) : 0;
    up.x += tangent * forward.x;
    up.y += tangent * forward.y;
    up.z += tangent * forward.z;
    normalize(forward.copy(sum));
    place.level(up);
  }

  /** The frame's side still has a heading when it faces straight up, and its nose has one when it lies on its side. */
  #flatten(place: Place): void {
    const { left, forward } = place;
    const { up } = this.course.settings;
    const onItsSide = Math.abs(left.x * up.x + left.y * up.y + left.z * up.z);
    sum.crossVectors(up, forward);
    left.x += onItsSide * sum.x;
    left.y += onItsSide * sum.y;
    left.z += onItsSide * sum.z;
    normalize(forward.crossVectors(left, up));
    place.level(up);
  }
}
