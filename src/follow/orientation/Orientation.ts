import type { Vector3 } from 'three';
import { smoothstep } from '../../core/easings.js';
import { Quat } from '../../math/Quat.js';
import { Turn } from '../../math/Turn.js';
import { Place } from '../../path/Place.js';
import type { ModelAxes } from '../../scene/ModelAxes.js';
import type { FollowSettings, OrientationMode } from '../settings.js';
import { Moment } from '../timing/Moment.js';
import type { Timeline } from '../timing/Timeline.js';
import { Gaze } from './Gaze.js';
import { keyedRotation, type RotationCurve } from './keyedRotation.js';
import type { Rail } from './Rail.js';
import type { RotationKeys } from './RotationKeys.js';

const spin = /* @__PURE__ */ new Turn();

/** Where the object faces at each moment. Every method takes a place that the rail has located. */
export class Orientation {
  /** Whether its methods read the moment's leg and share. */
  readonly readsLeg: boolean;
  readonly #rail: Rail;
  readonly #timeline: Timeline;
  readonly #nose: ModelAxes;
  readonly #settings: FollowSettings;
  readonly #headingOnly: boolean;
  readonly #keys: Pick<RotationKeys, 'subjects' | 'gaze'> | undefined;
  readonly #curve: RotationCurve | undefined;
  readonly #liveGaze: Gaze;
  /** Whether spins have to be added on top: `'smooth'` rotation has them built in. */
  readonly #addsSpin: boolean;

  constructor(
    rail: Rail,
    timeline: Timeline,
    nose: ModelAxes,
    settings: FollowSettings,
    mode: OrientationMode,
    keys?: RotationKeys,
  ) {
    const { stops } = rail.course;
    this.#rail = rail;
    this.#timeline = timeline;
    this.#nose = nose;
    this.#settings = settings;
    this.#headingOnly = mode === 'yaw';
    this.#keys = keys && { subjects: keys.subjects, gaze: keys.gaze };
    this.#liveGaze = new Gaze(rail);
    this.#addsSpin = !(keys && settings.rotation === 'smooth') && stops.some((stop) => stop.spin);
    this.readsLeg = !!keys || this.#addsSpin || stops.some((stop) => stop.roll !== undefined);
    this.#curve =
      keys &&
      keyedRotation(keys, stops, timeline.spacing, settings.rotation, (leg, share) =>
        this.#centredAt(leg, share, keys),
      );
  }

  /** As the waypoints say, or else along the path. */
  planned(place: Place, moment: Moment, target: Quat): void {
    if (this.#keys && this.#curve) {
      const subject = this.#keys.subjects[moment.leg];
      if (subject) this.#toward(place, moment, this.#keys.gaze, subject, subject, target);
      else this.#curve.at(moment, target);
    } else {
      this.#rail.rollOnTheSpot(this.#rail.course.level(place), moment);
      this.alongPath(place, moment, this.#nose, target);
    }
    if (this.#addsSpin) this.#spin(moment, target);
  }

  /** Toward a live point, in the path's coordinates. `Gaze.aim` explains the anchor. */
  toward(place: Place, moment: Moment, point: Vector3, anchor: Vector3, target: Quat): void {
    this.#toward(place, moment, this.#liveGaze, point, anchor, target);
  }

  /** Along the path from a levelled place, for the follower's model or another. */
  alongPath(place: Place, moment: Moment, nose: ModelAxes, target: Quat): void {
    const { bank, lookAhead } = this.#settings;
    if (bank !== 0) this.#timeline.sampleSpeed(moment);
    if (bank !== 0 || lookAhead > 0 || this.#headingOnly) this.#rail.steer(place, moment, this.#headingOnly);
    nose.align(place.lean(), target);
  }

  #toward(place: Place, moment: Moment, gaze: Gaze, point: Vector3, anchor: Vector3, target: Quat): void {
    gaze.aim(place, point, anchor);
    this.#rail.rollOnTheSpot(this.#rail.course.readRoll(place), moment);
    this.#nose.align(place.lean(), target);
  }

  #spin({ leg, share }: Moment, target: Quat): void {
    const { stops, settings } = this.#rail.course;
    spin.yaw = 2 * Math.PI * (stops[leg + 1].spin ?? 0) * (this.#keys ? share : smoothstep(share));
    spin.applyTo(target, settings.up);
  }

  #centredAt(leg: number, share: number, { subjects, gaze }: RotationKeys): Quat {
    const [moment, place, quaternion] = [Object.assign(new Moment(), { leg, share }), new Place(), new Quat()];
    const subject = subjects[leg] as Vector3;
    this.#timeline.placeOnLeg(moment);
    place.distance = moment.distance;
    this.#rail.locate(place, moment);
    this.#toward(place, moment, gaze, subject, subject, quaternion);
    return quaternion;
  }
}
