import { AnimationClip, AnimationMixer, LoopOnce, Object3D, PerspectiveCamera, Quaternion, Vector3 } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { vi } from 'vitest';
import { turnBetween } from '../../support/angles.js';

export const clipOf = (...tracks) => new AnimationClip('move', -1, tracks);

/** A camera on an arm on a dolly, each set off and turned from its parent. */
export function crane() {
  const [scene, dolly, arm, camera] = [new Object3D(), new Object3D(), new Object3D(), new PerspectiveCamera(40)];
  Object.assign(dolly, { name: 'dolly' }).position.set(1, 0, -2);
  Object.assign(arm, { name: 'arm' }).rotation.set(0.3, 2.5, -0.2);
  Object.assign(camera, { name: 'camera' }).position.set(0, 2, 3);
  camera.rotation.x = -Math.PI / 2;
  scene.add(dolly.add(arm.add(camera)));
  return { scene, dolly, arm, camera };
}

/** Plays a clip once in a mixer, and gives the function from a time to an object's world pose. */
export function mixerPoses(root, clip, object) {
  const mixer = new AnimationMixer(root);
  const action = mixer.clipAction(clip).setLoop(LoopOnce, 1).play();
  action.clampWhenFinished = true;
  return (time) => {
    action.reset();
    mixer.setTime(time);
    const position = object.getWorldPosition(new Vector3());
    return { position, quaternion: object.getWorldQuaternion(new Quaternion()), fov: object.fov };
  };
}

/** The greatest gaps, at some times, between a follower's poses and others. */
export function worstGaps(follower, poseAt, times) {
  const worst = { position: 0, rotation: 0, fov: 0 };
  for (const time of times) {
    const [ours, theirs] = [follower.getPoseAt(time), poseAt(time)];
    worst.position = Math.max(worst.position, ours.position.distanceTo(theirs.position));
    worst.rotation = Math.max(worst.rotation, turnBetween(ours.quaternion, theirs.quaternion));
    if (theirs.fov) worst.fov = Math.max(worst.fov, Math.abs(ours.fov - theirs.fov));
  }
  return worst;
}

/** Gives Node the two browser classes that GLTFLoader and GLTFExporter use. */
export function stubFileClasses() {
  vi.stubGlobal('ProgressEvent', Event);
  vi.stubGlobal(
    'FileReader',
    class {
      async readAsArrayBuffer(blob) {
        this.result = await blob.arrayBuffer();
        this.onloadend();
      }
    },
  );
}

/** Loads a glTF laid out as Blender does it: a turned camera under a node, of which one property is animated. */
export function loadGltf(path, interpolation, times, values) {
  const data = Buffer.from(new Float32Array([...times, ...values]).buffer);
  const size = path === 'rotation' ? 4 : 3;
  const floats = { bufferView: 0, componentType: 5126 };
  const file = {
    asset: { version: '2.0' },
    scenes: [{ nodes: [0] }],
    nodes: [
      { name: 'Camera.001', children: [1], translation: [1, 2, 3] },
      { camera: 0, translation: [0, 0.5, 1], rotation: [-Math.SQRT1_2, 0, 0, Math.SQRT1_2] },
    ],
    cameras: [{ type: 'perspective', perspective: { yfov: 0.6, znear: 0.1 } }],
    buffers: [{ byteLength: data.length, uri: `data:application/octet-stream;base64,${data.toString('base64')}` }],
    bufferViews: [{ buffer: 0, byteLength: data.length }],
    accessors: [
      { ...floats, type: 'SCALAR', count: times.length },
      { ...floats, type: `VEC${size}`, count: values.length / size, byteOffset: 4 * times.length },
    ],
    animations: [
      { samplers: [{ input: 0, output: 1, interpolation }], channels: [{ sampler: 0, target: { node: 0, path } }] },
    ],
  };
  return new GLTFLoader().parseAsync(JSON.stringify(file), '');
}
