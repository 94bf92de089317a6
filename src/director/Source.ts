import type { Object3D, Vector3 } from 'three';
import type { Easing } from '../core/easings.js';
import type { PathFollower } from '../follow/PathFollower.js';
import type { Chase } from '../framing/Chase.js';
import { wrongType } from '../input/check.js';
import { isObject3D } from '../input/points.js';
import type { ViewAxes } from '../scene/Orbit.js';
import type { WorkingPose } from '../scene/Pose.js';
import { PoseHistory, SHORTEST_FRAME } from '../scene/PoseHistory.js';
import { measureMotion } from '../scene/PoseRate.js';
import type { PoseWriter } from '../scene/PoseWriter.js';
import { Viewpoint } from '../scene/Viewpoint.js';
import { findLens, showOn } from '../scene/Viewport.js';
import { WorldPose } from '../scene/WorldPose.js';
import type { Sequence } from '../sequence/Sequence.js';

/** Named numbers that blend along with a pose. */
export type Values = Readonly<Record<string, number>>;

/** The values of whatever has none. */
export const NO_VALUES: Values = {};

/** What moves a stand-in for the camera, as it is given time. */
type Playable = PathFollower | Sequence | (Chase & { readonly secondsLeft?: undefined });

/** A follower, a sequence, a chase or an object that the camera takes its pose from, live. */
export class Source {
  readonly object: Object3D;
  readonly follower: Playable | undefined;
  /** The seconds by which its follower has yet to be updated, if it has. */
  owed: number | undefined;
  /** Whether it named a point to look at, when it was last recorded. */
  hasSubject = false;
  /** Whether it had jumped, as at a cut, between the last two times that it was recorded. */
  hasJumped = false;
  /** How many cuts it had passed when last recorded, and the timing that counted them. An edit starts a new count. */
  #take = 0;
  #timing: object | undefined;
  readonly #history = new PoseHistory();
  /** Its positions are those of the point that is looked at. */
  readonly #subjects = new PoseHistory();
  readonly #axes: ViewAxes;
  readonly #screen: PoseWriter;
  readonly #viewpoint: Viewpoint;

  /** Throws a `TypeError` for anything else, and for what moves with the camera, which would chase itself. */
  constructor(given: Playable | Object3D, camera: WorldPose, axes: ViewAxes) {
    const follower = isObject3D(given) ? undefined : given;
    const object = follower?.object ?? given;
    if (!isObject3D(object) || (follower && !follower.readSubject))
      wrongType('source', given, 'a PathFollower, a Sequence, a Chase or an Object3D');
    this.object = object;
    this.follower = follower;
    const pose = new WorldPose(object, follower?.forward, follower?.camera);
    this.#viewpoint = new Viewpoint(pose, camera.writer.object, camera.nose, 'source', 'director');
    this.#axes = axes;
    this.#screen = camera.writer;
    this.record(0);
  }

  get values(): Values {
    return this.follower?.values ?? NO_VALUES;
  }

  /** The world point that it looks at, if any: the one that a modifier has aimed it at, or else its own. */
  readSubject(target: Vector3, ease?: Easing): Vector3 | undefined {
    const { follower } = this;
    const aimedAt = follower && 'output' in follower && follower.output.aimedAt;
    return aimedAt ? target.copy(aimedAt) : follower?.readSubject(target, ease);
  }

  /** Plays a follower or a sequence from its start, or puts a chase in its place. */
  restart(): void {
    showOn(this.#screen, findLens(this.object), this.#rewind);
    this.record(0);
  }

  /** Gives its follower the time that it is owed. Its listeners may start another move. */
  play(): void {
    showOn(this.#screen, findLens(this.object), this.#update);
  }

  readonly #rewind = (): void => {
    const { follower } = this;
    if (follower && 'seek' in follower) {
      if ('released' in follower && follower.released) follower.resume({ duration: 0 });
      follower.seek(follower.timeScale < 0 ? follower.duration : 0).play();
    } else follower?.reset();
  };

  readonly #update = (): void => {
    const { owed = 0 } = this;
    this.owed = undefined;
    this.follower?.update(owed);
  };

  /** The pose that was last recorded, carried on as it was going for some seconds. */
  recall(target: WorkingPose, ahead = 0): WorkingPose {
    target.copy(this.#history.back(1).pose);
    return ahead ? measureMotion(this.#history, this.#axes).addTo(target, this.#axes.up, ahead) : target;
  }

  /** The same for the point that it looks at. Once it names none, that is the last that it did. */
  recallSubject(target: Vector3, ahead = 0): Vector3 {
    target.copy(this.#subjects.back(1).pose.position);
    return ahead ? target.addScaledVector(measureMotion(this.#subjects, this.#axes).velocity, ahead) : target;
  }

  /** Notes the world pose in which the camera sees what this does, some seconds after the last. With 0, it keeps its motion. */
  record(seconds: number): void {
    this.#viewpoint.read(this.#history.draft);
    commit(this.#history, seconds);
    const subjects = this.#subjects;
    this.hasSubject = !!this.readSubject(this.recallSubject(subjects.draft.position));
    commit(subjects, seconds);
    const { follower } = this;
    if (follower && 'playhead' in follower) {
      const { shot, cursor } = follower.playhead;
      this.#noteTake(shot?.timing.takeAt(cursor) ?? 0, shot?.timing);
    } else this.#noteTake(follower?.take ?? 0, undefined);
  }

  #noteTake(take: number, timing: object | undefined): void {
    this.hasJumped = timing === this.#timing && take !== this.#take;
    this.#take = take;
    this.#timing = timing;
  }
}

function commit(history: PoseHistory, seconds: number): void {
  if (seconds > SHORTEST_FRAME) history.commit(seconds);
  else history.back(1).pose.copy(history.draft);
}
