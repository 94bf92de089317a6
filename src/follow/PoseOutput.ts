import { Matrix4, type Object3D, Vector3 } from 'three';
import { PathSample } from '../path/PathSample.js';
import { attachBeam } from '../scene/facing.js';
import { ModelAxes } from '../scene/ModelAxes.js';
import { type Pose, type PoseTarget, WorkingPose } from '../scene/Pose.js';
import { readWorldMatrix } from '../scene/sceneGraph.js';
import { allowForPivot, enterParent } from '../scene/spaces.js';
import type { Shot } from '../shot/Shot.js';
import { TimeSample } from '../shot/TimeSample.js';
import { Carriage } from './Carriage.js';
import { HandOver, type View } from './handover/HandOver.js';
import { Modifiers } from './modifiers/Modifiers.js';
import type { Playhead } from './Playhead.js';
import { type FollowSettings, forwardOf } from './settings.js';
import { Train } from './Train.js';

const working = /* @__PURE__ */ new WorkingPose();
const ahead = /* @__PURE__ */ new TimeSample();
const place = /* @__PURE__ */ new PathSample();
const spaceToWorld = /* @__PURE__ */ new Matrix4();

/** Shows a follower's pose on its object and trailers: the shot, then the modifiers, then any hand-over, then the writer. */
export class PoseOutput {
  readonly modifiers: Modifiers;
  readonly handOver: HandOver;
  /** The waypoints' named values, as last shown. */
  readonly values: Record<string, number> = {};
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

  /** Fills in the pose at a sample's time, as it would be written. It changes nothing else. */
  poseAt(shot: Shot, settings: FollowSettings, time: TimeSample, setback: number, target: PoseTarget): Pose {
    const { writer } = this.#carriage;
    this.modifiers.read(settings);
    allowForPivot(this.modifiers.pose(shot, settings, time, setback, false, working), this.#object);
    target.position.copy(working.position);
    target.quaternion.copy(working.quaternion);
    target.fov = working.fov || writer.fov || undefined;
    target.zoom = working.zoom || writer.zoom || undefined;
    target.values ??= {};
    replaceValues(shot, time, target.values);
    return target as Pose;
  }

  /** Where the object's origin will be in the world when the clock shows `time`, or `null` while it is handed over. */
  worldPositionAt(
    shot: Shot,
    settings: FollowSettings,
    playhead: Playhead,
    time: number,
    target: Vector3,
  ): Vector3 | null {
    if (this.handOver.released || this.handOver.blend) return null;
    ahead.time = shot.clock.limit(time);
    // Only an offset or a shake makes the position depend on the rotation.
    const needsPose = settings.offset || settings.shake;
    const setback = playhead.setbackOn(shot);
    if (needsPose) this.modifiers.pose(shot, settings, ahead, setback, false, working, playhead.steering);
    else shot.samplePosition(ahead, place, working);
    const space = needsPose ? this.#object.parent : this.#spaceOf(settings);
    return target.copy(working.position).applyMatrix4(readWorldMatrix(space, spaceToWorld));
  }

  /** Writes the pose at the playhead, and returns whether anything moved. Without `force`, only what has changed is. */
  show(shot: Shot, settings: FollowSettings, { now: time, setback, steering }: Playhead, force: boolean): boolean {
    const { released, blend } = this.handOver;
    const carriage = this.#carriage;
    if (released) return false;
    if (this.#looked !== !!settings.lookAt) this.refit(settings);
    const writes = force || blend !== undefined;
    // An object that was moved while its follower rested stays where it was put, whatever is live in the scene.
    const rests = !writes && shot === this.#shot && time.time === this.#time;
    const isFree = rests && !carriage.isInPlace(shot.turns || settings.lookAt !== undefined);
    const isNew = shot !== this.#shot;
    this.#shot = shot;
    this.#time = time.time;
    if (isFree) return carriage.writer.reframe();

    const pose = allowForPivot(
      this.modifiers.pose(shot, settings, time, setback, true, carriage.begin(writes), steering),
      this.#object,
    );
    if (isNew) replaceValues(shot, time, this.values);
    else shot.sampleValues(time, this.values);
    blend?.apply(pose);
    const moved = carriage.commit(writes) || (!writes && carriage.writer.reframe());
    return this.#train?.pull(shot, time, this.#spaceOf(settings), writes, steering) || moved;
  }

  /** Adds a trailer, and shows it if there is a shot. */
  addTrailer(
    object: Object3D,
    behind: number,
    shot: Shot | undefined,
    settings: FollowSettings,
    time: TimeSample,
  ): void {
    this.#train ??= new Train(this.modifiers.inertia);
    const index = this.#train.add(object, behind, settings);
    if (shot && !this.handOver.released) this.#train.pull(shot, time, this.#spaceOf(settings), true, undefined, index);
  }

  removeTrailer(object: Object3D): void {
    this.#train?.remove(object);
  }

  /** Follows a change of the options that say how objects are turned and framed. The beam of a light turns with it. */
  refit(settings: FollowSettings): void {
    this.#looked = !!settings.lookAt;
    this.modifiers.aim.forget();
    Object.assign(this.#carriage.writer, { lens: settings.camera, framedFor: settings.framedFor });
    if (settings.orientation !== 'none' || settings.lookAt) attachBeam(this.#object, forwardOf(this.#object, settings));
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
    return { up, nose: ModelAxes.of(object, forwardOf(object, settings)), subject: subject && inParent(subject) };
  }

  /** The object in whose coordinates the path lies; `null` for the world. */
  #spaceOf({ space }: FollowSettings): Object3D | null {
    return space ?? this.#object.parent;
  }
}

/** Sets the named values at a time whose pose has been sampled, and removes any that the shot does not have. */
function replaceValues(shot: Shot, time: TimeSample, values: Record<string, number>): void {
  for (const name in values) values[name] = Number.NaN;
  shot.sampleValues(time, values);
  for (const name in values) if (Number.isNaN(values[name])) delete values[name];
}

/** The `lookAt` point of the waypoints either side of a sampled time, the nearer first. */
function subjectAt({ geometry, timeline, orientation }: Shot, time: TimeSample): Vector3 | undefined {
  timeline.sampleLeg(time);
  const [from, to] = [geometry.stop(time.leg).lookAt, geometry.endOfLeg(time.leg).lookAt];
  const subject = time.share < 0.5 ? (from ?? to) : (to ?? from);
  return orientation !== 'waypoints' || subject === 'ahead' ? undefined : subject;
}
