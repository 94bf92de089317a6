import {
  type AnimationAction,
  AnimationClip,
  AnimationMixer,
  LoopOnce,
  Object3D,
  type PerspectiveCamera,
  Vector3,
} from 'three';
import { createPose, type Pose } from '../../scene/Pose.js';
import { poseTracks } from './poseTracks.js';
import { lineageOf } from './trackNames.js';

type StandIn = Object3D & { fov: number | undefined; zoom?: number };

const scale = /* @__PURE__ */ new Vector3();

/** Gives an object's world pose at any time in a clip. A mixer plays it on stand-ins, so the scene is not touched. */
export class ClipPlayer {
  /** The start, the end, and every key between them that bears on the pose, in rising seconds. */
  readonly keyTimes: number[];
  readonly #standIns: StandIn[];
  readonly #action: AnimationAction;

  constructor(clip: AnimationClip, object: Object3D) {
    const { duration, blendMode } = clip;
    const lineage = lineageOf(object);
    const standIns = lineage.map(standInFor);
    for (let depth = 1; depth < standIns.length; depth++) standIns[depth - 1].add(standIns[depth]);
    this.#standIns = standIns;

    // Inheriting from a track renames it and keeps all else, such as the interpolant that GLTFLoader has put on it.
    const tracks = poseTracks(clip, lineage).map(({ track, depth, property }) =>
      Object.create(track, { name: { value: `${standIns[depth].uuid}.${property}` } }),
    );
    // A zoom that the clip does not drive is left to the camera that plays the waypoints.
    if (tracks.some(({ name }) => name.endsWith('.zoom')))
      standIns[standIns.length - 1].zoom = (object as PerspectiveCamera).zoom;
    const times = new Set([0, duration]);
    for (const track of tracks) for (const time of track.times) if (time > 0 && time < duration) times.add(time);
    this.keyTimes = [...times].sort((a, b) => a - b);

    const mixer = new AnimationMixer(standIns[0]);
    this.#action = mixer.clipAction(new AnimationClip('', duration, tracks, blendMode)).setLoop(LoopOnce, 1);
    this.#action.clampWhenFinished = true;
    this.#action.play();
    // An action settles how smooth tracks end on its first step that takes any time.
    mixer.update(Number.MIN_VALUE);
  }

  /** The world pose at a time in seconds. */
  getPoseAt(time: number, pose: Pose = createPose()): Pose {
    const standIns = this.#standIns;
    const { matrixWorld } = standIns[standIns.length - 1];
    this.#action.time = time;
    this.#action.getMixer().update(0);
    standIns[0].updateMatrixWorld(true);
    if (matrixWorld.determinant() === 0) {
      // A matrix that is scaled to nothing has lost its rotation, but the nodes still have theirs.
      pose.position.setFromMatrixPosition(matrixWorld);
      pose.quaternion.identity();
      for (const { quaternion } of standIns) pose.quaternion.multiply(quaternion);
    } else {
      matrixWorld.decompose(pose.position, pose.quaternion, scale);
    }
    pose.quaternion.normalize();
    pose.fov = standIns[standIns.length - 1].fov;
    pose.zoom = standIns[standIns.length - 1].zoom;
    return pose;
  }
}

/** A bare node with the same transform. `clone` would copy user data and children, and fail on some subclasses. */
function standInFor(node: Object3D): StandIn {
  const standIn = new Object3D();
  standIn.position.copy(node.position);
  standIn.scale.copy(node.scale);
  standIn.quaternion.copy(node.quaternion);
  // A track may drive just one Euler angle, so the other two have to be the node's own, in its own order.
  if (!standIn.rotation.equals(node.rotation)) standIn.rotation.copy(node.rotation);
  standIn.matrix.copy(node.matrix);
  standIn.matrixAutoUpdate = node.matrixAutoUpdate;
  standIn.pivot = node.pivot;
  const { isPerspectiveCamera, fov } = node as PerspectiveCamera;
  return Object.assign(standIn, { fov: isPerspectiveCamera ? fov : undefined });
}
