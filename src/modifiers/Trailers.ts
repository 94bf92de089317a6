import type { Object3D, Vector3 } from 'three';
import type { PathAim } from '../aim/PathAim.js';
import type { OrientationMode } from '../aim/settings.js';
import { PathSample } from '../path/PathSample.js';
import type { Player } from '../play/Player.js';
import type { Shot } from '../play/Shot.js';
import type { Stage, StageFrame } from '../play/Stage.js';
import { attachBeam } from '../scene/facing.js';
import { axesOf, type ModelAxes } from '../scene/ModelAxes.js';
import { WorkingPose } from '../scene/Pose.js';
import { PoseWriter } from '../scene/PoseWriter.js';
import { allowForPivot, enterParent } from '../scene/spaces.js';
import type { TimeSample } from '../timing/TimeSample.js';
import type { Body, Inertia } from './Inertia.js';
import { Offset } from './Offset.js';

const place = /* @__PURE__ */ new PathSample();
const pose = /* @__PURE__ */ new WorkingPose();

/** A shot of the main entry, which can face along its path whatever its own aim is. */
export interface PathShot extends Shot {
  readonly alongPath: PathAim;
}

/** An object that runs along the path, a distance behind a follower's own. */
class Trailer implements Body {
  readonly offset = new Offset();
  readonly writer: PoseWriter;
  readonly behind: number;
  /** The pose last shown. */
  readonly shown = new WorkingPose();
  nose!: ModelAxes;

  constructor(object: Object3D, behind: number) {
    this.writer = new PoseWriter(object);
    this.behind = behind;
  }

  sample(shot: Shot, cursor: TimeSample, target: { pose: WorkingPose }): number {
    (shot as PathShot).alongPath.sampleBehind(shot.locate(cursor), this.behind, this.nose, place, target.pose);
    return shot.timing.takeAt(cursor) + shot.timing.geometry.takeStart(place.leg);
  }

  /** Trailers are models like the one that pulls them, but a camera or a light has its own nose. */
  fit({ forward, orientation }: { forward?: Vector3; orientation?: OrientationMode }): void {
    const object = this.writer.object;
    const own = axesOf(object);
    this.nose = own.forward.z > 0 ? axesOf(object, forward) : own;
    if (orientation !== 'none') attachBeam(object, this.nose.forward);
  }
}

/** The stage that puts a follower's trailers in their places. */
export class Trailers implements Stage {
  readonly #player: Player;
  readonly #inertia: Inertia;
  readonly #list: Trailer[] = [];

  constructor(player: Player, inertia: Inertia) {
    this.#player = player;
    this.#inertia = inertia;
  }

  /** Adds a trailer, or moves one, and shows it if there is a shot. */
  add(object: Object3D, behind: number, settings: Parameters<Trailer['fit']>[0]): void {
    const { shot, playhead, output } = this.#player;
    const trailer = new Trailer(object, behind);
    this.remove(object);
    this.#list.push(trailer);
    this.#inertia.bodies.add(trailer);
    trailer.fit(settings);
    if (shot && !output.borrower) this.#show(trailer, shot, playhead.peek(shot), true);
  }

  remove(object: Object3D): void {
    const index = this.#list.findIndex(({ writer }) => writer.object === object);
    if (index >= 0) this.#inertia.bodies.delete(this.#list.splice(index, 1)[0]);
  }

  /** Follows a change of `forward` or `orientation`. */
  fit(settings: Parameters<Trailer['fit']>[0]): void {
    for (const trailer of this.#list) trailer.fit(settings);
  }

  apply(_pose: WorkingPose, frame: StageFrame): void {
    for (let i = 0; frame.isShown && i < this.#list.length; i++)
      if (this.#show(this.#list[i], frame.shot, frame.cursor, frame.insists)) frame.moved = true;
  }

  /** Unless it `insists`, a pose that is the same as last time is not written. Returns whether the trailer moved. */
  #show({ writer, behind, nose, offset, shown }: Trailer, shot: Shot, cursor: TimeSample, insists: boolean): boolean {
    const object = writer.object;
    const { turns, up } = shot.aim;
    const space = this.#player.pathSpace;
    (shot as PathShot).alongPath.sampleBehind(cursor, behind, nose, place, pose);
    if (this.#inertia.left > 0) offset.apply(pose, up);
    if (!turns) pose.quaternion.copy(object.quaternion);
    if (space !== object.parent) enterParent(pose, space, object, turns ? nose : undefined);
    allowForPivot(pose, object);
    return (insists || !pose.equals(shown)) && writer.write(shown.copy(pose));
  }
}
