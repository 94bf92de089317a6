import type { Object3D, Vector3 } from 'three';
import type { Cubics } from '../math/Cubics.js';
import { forEachGap } from '../math/fillKeys.js';
import type { Course } from '../path/Course.js';
import { keyedNumber } from '../path/keyedNumber.js';
import { Place } from '../path/Place.js';
import type { WaypointPath } from '../path/WaypointPath.js';
import { ModelAxes } from '../scene/ModelAxes.js';
import type { WorkingPose } from '../scene/Pose.js';
import { Itinerary } from './Itinerary.js';
import { Orientation } from './orientation/Orientation.js';
import { Rail } from './orientation/Rail.js';
import { RotationKeys } from './orientation/RotationKeys.js';
import type { FollowSettings, OrientationMode } from './settings.js';
import type { Moment } from './timing/Moment.js';
import { Timeline } from './timing/Timeline.js';

const place = /* @__PURE__ */ new Place();

/** The whole move that a path and a follower's settings give: a pose, in the path's coordinates, for every moment. */
export class Shot {
  readonly course: Course;
  readonly itinerary: Itinerary;
  readonly timeline: Timeline;
  readonly nose: ModelAxes;
  readonly mode: OrientationMode;
  /** Whether it sets the object's rotation. */
  readonly turns: boolean;
  readonly #rail: Rail;
  readonly #orientation: Orientation;
  readonly #fov: Cubics | undefined;
  readonly #readsLeg: boolean;

  /** The path must not be empty. */
  constructor(path: WaypointPath, settings: FollowSettings, object: Object3D) {
    const { course } = path;
    const { stops } = course;
    this.course = course;
    this.itinerary = new Itinerary(path);
    this.nose = ModelAxes.of(object, settings.forward);
    this.#rail = new Rail(course, settings);

    const isKeyed = stops.some((stop) => stop.quaternion || stop.lookAt);
    this.mode = settings.orientation ?? (isKeyed ? 'waypoints' : 'path');
    this.turns = this.mode !== 'none';
    const keys =
      isKeyed && this.mode === 'waypoints'
        ? new RotationKeys(this.#rail, this.nose, settings.rotation === 'smooth')
        : undefined;
    const angles = this.#turnAngles(keys);
    this.timeline = new Timeline(
      course,
      settings,
      angles.map((angle) => angle / settings.turnSpeed),
    );

    this.#orientation = new Orientation(this.#rail, this.timeline, this.nose, settings, this.mode, keys);
    this.#fov = keyedNumber(
      stops.map((stop) => stop.fov),
      this.timeline.spacing,
      false,
    );
    this.#readsLeg = this.#orientation.readsLeg || !!this.#fov;
  }

  /** The pose at the moment's time. With `point`, it faces that. With orientation `'none'`, the quaternion is not set. */
  pose(moment: Moment, point: Vector3 | undefined, anchor: Vector3, pose: WorkingPose): void {
    this.timeline.sample(moment);
    if (this.#readsLeg) this.timeline.sampleLeg(moment);
    place.distance = moment.distance;
    pose.position.copy(this.#rail.locate(place, moment));
    if (point) this.#orientation.toward(place, moment, point, anchor, pose.quaternion);
    else if (this.turns) this.#orientation.planned(place, moment, pose.quaternion);
    pose.fov = this.#fov ? this.#fov.at(moment).value : 0;
  }

  /** The pose of a trailer that runs behind a moment that has been posed. */
  trail(moment: Moment, trailer: { readonly behind: number; readonly nose: ModelAxes }, pose: WorkingPose): void {
    place.distance = moment.distance - trailer.behind;
    pose.position.copy(this.#rail.locate(place));
    this.#orientation.alongPath(this.course.level(place), moment, trailer.nose, pose.quaternion);
    pose.fov = 0;
  }

  /** The `lookAt` point of the waypoints either side of a posed moment, the nearer first. */
  subjectAt(moment: Moment): Vector3 | undefined {
    this.timeline.sampleLeg(moment);
    const [from, to] = [this.course.stops[moment.leg].lookAt, this.course.stops[moment.leg + 1].lookAt];
    return this.mode !== 'waypoints' ? undefined : moment.share < 0.5 ? (from ?? to) : (to ?? from);
  }

  /** How far each leg turns, in radians. A roll or a zoom on the spot counts too, or it would take no time. */
  #turnAngles(keys: RotationKeys | undefined): Float64Array {
    const { course, turns } = this;
    const { stops, spline } = course;
    const angles = new Float64Array(spline.legCount).map((_, leg) =>
      turns ? 2 * Math.PI * Math.abs(stops[leg + 1].spin ?? 0) : 0,
    );
    keys?.addTurns(angles);
    const still = (from: number, to: number): boolean => spline.arcs.legStarts[from] === spline.arcs.legStarts[to];
    const fovs = stops.map((stop) => stop.fov);
    forEachGap(fovs, false, (from, to) => {
      const zoom = (Math.abs((fovs[to] as number) - (fovs[from] as number)) * Math.PI) / 180;
      for (let leg = from; leg < to && still(from, to); leg++) angles[leg] = Math.max(angles[leg], zoom / (to - from));
    });
    const rollOn = (leg: number): number => Math.abs(course.rollAtStop(leg + 1) - course.rollAtStop(leg));
    const rolls = turns && stops.some((stop) => stop.roll !== undefined);
    return angles.map((angle, leg) => (rolls && still(leg, leg + 1) ? Math.max(angle, rollOn(leg)) : angle));
  }
}
