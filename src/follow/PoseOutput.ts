import { type Object3D, Vector3 } from 'three';
import { attachBeam } from '../scene/facing.js';
import { ModelAxes } from '../scene/ModelAxes.js';
import { WorkingPose } from '../scene/Pose.js';
import { allowForPivot, enterParent } from '../scene/spaces.js';
import type { Shot } from '../shot/Shot.js';
import type { TimeSample } from '../shot/TimeSample.js';
import { Carriage } from './Carriage.js';
import { HandOver, type View } from './handover/HandOver.js';
import { Modifiers } from './modifiers/Modifiers.js';
import type { Playhead } from './Playhead.js';
import type { FollowSettings } from './settings.js';
import { Train } from './Train.js';

const working = /* @__PURE__ */ new WorkingPose();

/** Shows a follower's pose on its object and trailers: the shot, then the modifiers, then any hand-over, then the writer. */
export class PoseOutput {
  readonly modifiers: Modifiers;
  readonly handOver: HandOver;
  readonly #object: Object3D;
  readonly #carriage: Carriage;
  #train: Train | undefined;
  /** What was last shown. */
  #shot: Shot | undefined;
  #time = 0;
  #looked = false;

  constructor(object: Object3D) {
    this.#object = object;
    this.#carriage = new Carriage(object);
    this.modifiers = new Modifiers(object);
    this.handOver = new HandOver(this.#carriage.writer);
  }

  /** The pose at a sample's time, as it would be written. It changes nothing. */
  poseAt(shot: Shot, settings: FollowSettings, time: TimeSample, shakeTime: number): WorkingPose {
    this.modifiers.read(settings);
    return allowForPivot(this.modifiers.pose(shot, settings, time, shakeTime, false, working), this.#object);
  }

  /** Writes the pose at the playhead, and returns whether anything moved. Without `force`, only what has changed is. */
  show(shot: Shot, settings: FollowSettings, { now: time, setback }: Playhead, force: boolean): boolean {
    const { released, blend } = this.handOver;
    const carriage = this.#carriage;
    if (released) return false;
    if (this.#looked !== !!settings.lookAt) this.refit(settings);
    const writes = force || blend !== undefined;
    // An object that was moved while its follower rested stays where it was put, whatever is live in the scene.
    const rests = !writes && shot === this.#shot && time.time === this.#time;
    const isFree = rests && !carriage.isInPlace(shot.turns || settings.lookAt !== undefined);
    this.#shot = shot;
    this.#time = time.time;
    if (isFree) return false;

    const pose = allowForPivot(
      this.modifiers.pose(shot, settings, time, time.time + setback, true, carriage.begin(writes)),
      this.#object,
    );
    blend?.apply(pose);
    const moved = carriage.commit(writes);
    return this.#train?.pull(shot, time, this.#spaceOf(settings), writes) || moved;
  }

  /** Adds a trailer, and shows it if there is a shot. */
  addTrailer(
    object: Object3D,
    behind: number,
    shot: Shot | undefined,
    settings: FollowSettings,
    time: TimeSample,
  ): void {
    this.#train ??= new Train();
    const index = this.#train.add(object, behind, settings);
    if (shot && !this.handOver.released) this.#train.pull(shot, time, this.#spaceOf(settings), true, index);
  }

  removeTrailer(object: Object3D): void {
    this.#train?.remove(object);
  }

  /** Follows a change of the options that say how objects are turned. The beam of a light turns with it. */
  refit(settings: FollowSettings): void {
    this.#looked = !!settings.lookAt;
    this.modifiers.aim.forget();
    if (settings.orientation !== 'none' || settings.lookAt)
      attachBeam(this.#object, ModelAxes.of(this.#object, settings.forward).forward);
    this.#train?.refit(settings);
  }

  /** How the object sees things at a sampled time, in the coordinates of its parent. */
  view(shot: Shot | undefined, settings: FollowSettings, time: TimeSample): View {
    const object = this.#object;
    const inParent = (point: Vector3): Vector3 => {
      working.position.copy(point);
      enterParent(working, this.#spaceOf(settings), object, undefined);
      return working.position.clone();
    };
    this.modifiers.read(settings);
    const subject = settings.lookAt ? this.modifiers.aim.point : shot && subjectAt(shot, time);
    const up = inParent(shot?.frames.up ?? object.up)
      .sub(inParent(new Vector3()))
      .normalize();
    return { up, nose: ModelAxes.of(object, settings.forward), subject: subject && inParent(subject) };
  }

  /** The object in whose coordinates the path lies; `null` for the world. */
  #spaceOf({ space }: FollowSettings): Object3D | null {
    return space ?? this.#object.parent;
  }
}

/** The `lookAt` point of the waypoints either side of a sampled time, the nearer first. */
function subjectAt({ geometry, timeline, orientation }: Shot, time: TimeSample): Vector3 | undefined {
  timeline.sampleLeg(time);
  const [from, to] = [geometry.stop(time.leg).lookAt, geometry.endOfLeg(time.leg).lookAt];
  const subject = time.share < 0.5 ? (from ?? to) : (to ?? from);
  return orientation !== 'waypoints' || subject === 'ahead' ? undefined : subject;
}
