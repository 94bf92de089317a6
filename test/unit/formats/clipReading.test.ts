import {
  AnimationClip,
  Bone,
  InterpolateDiscrete,
  InterpolateLinear,
  InterpolateSmooth,
  NumberKeyframeTrack,
  Object3D,
  QuaternionKeyframeTrack,
  Skeleton,
  SkinnedMesh,
  Vector3,
  VectorKeyframeTrack,
} from 'three';
import { waypointsFromClip } from 'three-path-follower/formats';
import { beforeAll, describe, expect, it } from 'vitest';
import { fly } from '../../support/follow.js';
import { expectPoint, expectRotation, ypr } from '../../support/geometry.js';
import { sweep } from '../../support/measure.js';
import { seeded } from '../../support/random.js';
import { clipOf, crane, loadGltf, mixerPoses, stubFileClasses, worstGaps } from './clipSupport.js';

const TIMES = [1 / 24, 0.4, 1.5, 2];
const POINTS = [0, 0, 0, 4, 1, 0, 4, 3, -6, -2, 0, 1];
const TURNS = [ypr(0), ypr(80, 20), ypr(200, -30, 40), ypr(190, 85)].flatMap((turn) => turn.toArray());
const slide = (name, interpolation?) => new VectorKeyframeTrack(name, TIMES, POINTS, interpolation);

/** Checks the follower against a mixer, at every key and densely between them. Returns the waypoints. */
function expectReplay(root, clip, object, tolerance = undefined) {
  const waypoints = waypointsFromClip(clip, object, { tolerance });
  const follower = fly(waypoints);
  const keys = clip.tracks.flatMap((track) => [...track.times]);
  const times = [...keys, ...sweep(clip.duration, 2400, (time) => time)];
  const worst = worstGaps(follower, mixerPoses(root, clip, object), times);
  expect(follower.duration).toBeCloseTo(clip.duration, 9);
  expect(worst.position).toBeLessThan(tolerance ?? 5e-4);
  expect(worst.rotation).toBeLessThan(tolerance ?? 1e-3);
  expect(worst.fov).toBeLessThan(tolerance ?? 0.01);
  return waypoints;
}

beforeAll(stubFileClasses);

describe('a follower of waypointsFromClip plays what a mixer plays', () => {
  const values = { translation: POINTS, rotation: TURNS, scale: [1, 1, 1, 2, 2, 2, 1, 3, 0.5, 1, 1, 1] };
  describe.each(['LINEAR', 'STEP', 'CUBICSPLINE'])('for a glTF %s sampler', (interpolation) => {
    it.each(Object.keys(values))("on the %s of the camera's parent", async (path) => {
      const { between } = seeded(1);
      const size = values[path].length / TIMES.length;
      const tangent = () => Array.from({ length: size }, () => between(-1, 1));
      const output = TIMES.flatMap((_, key) => {
        const value = values[path].slice(key * size, (key + 1) * size);
        return interpolation === 'CUBICSPLINE' ? [...tangent(), ...value, ...tangent()] : value;
      });
      const gltf = await loadGltf(path, interpolation, TIMES, output);
      expectReplay(gltf.scene, gltf.animations[0], gltf.cameras[0]);
    });
  });

  it.each([
    ['a smooth track', () => [slide('camera.position', InterpolateSmooth)]],
    [
      'three whole turns between two keys',
      () => [new NumberKeyframeTrack('dolly.rotation[y]', [0, 3], [0, 6 * Math.PI])],
    ],
    [
      'one Euler angle of a node that is turned far',
      () => [new NumberKeyframeTrack('arm.rotation[x]', [0, 1], [0, 1])],
    ],
    ['one coordinate', () => [new NumberKeyframeTrack('arm.position[z]', [0, 1, 3], [0, 5, 4])]],
    ['a zoom alone', () => [new NumberKeyframeTrack('camera.fov', [0, 1, 3], [30, 70, 65])]],
    ['a cut made of two keys at one time', () => [new VectorKeyframeTrack('arm.position', [0, 1, 1, 2], POINTS)]],
    ['keys before time 0', () => [new VectorKeyframeTrack('arm.position', [-1, 0.5, 1, 2], POINTS)]],
    [
      'a swing out and back between two equal keys',
      () => [new VectorKeyframeTrack('arm.position', TIMES, [0, 0, 0, 5, 0, 0, 5, 0, 0, 0, 0, 0], InterpolateSmooth)],
    ],
  ])('for %s', (_, tracks) => {
    const { scene, camera } = crane();
    expectReplay(scene, clipOf(...tracks()), camera);
  });

  it.each([1, 2, 3, 4, 5, 6, 7, 8])('for tracks of mixed kinds and key times, seed %i', (seed) => {
    const { unit, between, point, rotation } = seeded(seed);
    const track = (Track, name, value, modes = [InterpolateLinear, InterpolateDiscrete, InterpolateSmooth]) => {
      let time = 0;
      const times = [0, 1, 2].map(() => (time += between(0.05, 1.5)));
      return new Track(name, times, times.flatMap(value), modes[Math.floor(unit() * modes.length)]);
    };
    const { scene, camera } = crane();
    const clip = clipOf(
      track(VectorKeyframeTrack, 'dolly.position', () => point(10).toArray()),
      track(VectorKeyframeTrack, 'dolly.scale', () => point(0.3).addScalar(1).toArray()),
      track(QuaternionKeyframeTrack, 'arm.quaternion', () => rotation().toArray(), [InterpolateLinear]),
      track(NumberKeyframeTrack, 'camera.fov', () => between(30, 70)),
    );
    expectReplay(scene, clip, camera);
  });

  it('for an object that is no camera, named by its uuid, which gets no fov', () => {
    const { scene, arm } = crane();
    const waypoints = expectReplay(scene, clipOf(slide(`${arm.uuid}.position`)), arm);
    expect(waypoints.some((waypoint) => 'fov' in waypoint)).toBe(false);
  });

  it('for a track that names no node, which drives the object itself', () => {
    const { camera } = crane();
    expectReplay(camera, clipOf(slide('.position')), camera);
  });

  it('for an object on a bone', () => {
    const [mesh, bone, prop] = [new SkinnedMesh(), Object.assign(new Bone(), { name: 'hand' }), new Object3D()];
    mesh.add(bone.add(prop)).bind(new Skeleton([bone]));
    expectReplay(mesh, clipOf(slide('.bones[hand].position')), prop);
  });

  it('under a parent whose matrix is set by hand', () => {
    const { scene, dolly, camera } = crane();
    dolly.matrixAutoUpdate = false;
    dolly.matrix.makeRotationZ(1).setPosition(7, 8, 9);
    expectReplay(scene, clipOf(slide('camera.position')), camera);
  });

  it('to the end of a clip that goes on animating other things', () => {
    const { scene, camera } = crane();
    scene.add(Object.assign(new Object3D(), { name: 'door' }));
    const others = ['door.rotation[y]', 'camera.zoom'].map((name) => new NumberKeyframeTrack(name, [0, 5], [1, 2]));
    expect(expectReplay(scene, clipOf(slide('arm.position'), ...others), camera).at(-1).time).toBe(5);
  });

  it('in a clip that is shorter than its tracks', () => {
    const { scene, camera } = crane();
    expectReplay(scene, new AnimationClip('cut', 1, [slide('arm.position')]), camera);
  });

  it('on each frame beside a step, though float32 has moved the key', () => {
    const times = sweep(2, 20, (time) => time);
    const values = times.flatMap((time) => [100 * time, 0, 0]);
    const { scene, camera } = crane();
    expectReplay(scene, clipOf(new VectorKeyframeTrack('arm.position', times, values, InterpolateDiscrete)), camera);
  });
});

describe('waypointsFromClip', () => {
  it('needs two waypoints for a steady straight run, and two for each step', () => {
    const run = new VectorKeyframeTrack('.position', [0, 2], [0, 0, 0, 900, 10, 0]);
    expect(waypointsFromClip(clipOf(run), new Object3D())).toHaveLength(2);
    expect(waypointsFromClip(clipOf(slide('.position', InterpolateDiscrete)), new Object3D())).toHaveLength(8);
  });

  it('needs at most three waypoints for each corner of a linear track', () => {
    expect(waypointsFromClip(clipOf(slide('.position')), new Object3D()).length).toBeLessThanOrEqual(3 * TIMES.length);
  });

  it('gives fewer waypoints for a looser tolerance', () => {
    const [loose, tight] = [0.05, 1e-5].map((tolerance) => {
      const { scene, camera } = crane();
      return expectReplay(
        scene,
        clipOf(new QuaternionKeyframeTrack('arm.quaternion', TIMES, TURNS)),
        camera,
        tolerance,
      );
    });
    expect(loose.length).toBeLessThan(tight.length / 4);
  });

  it('keeps only the keys and the steps when the tolerance is infinite', () => {
    const read = (track) => waypointsFromClip(clipOf(track), new Object3D(), { tolerance: Infinity });
    expect(read(slide('.position')).map(({ time }) => time)).toEqual([0, ...TIMES.map(Math.fround)]);
    expect(read(slide('.position', InterpolateDiscrete))).toHaveLength(8);
  });

  it('gives one waypoint for a clip of one key', () => {
    const waypoints = waypointsFromClip(clipOf(new VectorKeyframeTrack('.position', [0], [1, 2, 3])), new Object3D());
    expect(waypoints).toMatchObject([{ time: 0, position: new Vector3(1, 2, 3) }]);
  });

  it('keeps the orientation while a parent is scaled to nothing', () => {
    const { camera, arm } = crane();
    const clip = clipOf(new VectorKeyframeTrack('dolly.scale', [0, 1], [0, 0, 0, 1, 1, 1]));
    const [first] = waypointsFromClip(clip, camera);
    expectPoint(first.position, [1, 0, -2]);
    expectRotation(first.quaternion, arm.quaternion.clone().multiply(camera.quaternion));
  });

  it('leaves the scene and the clip as they were', () => {
    const { scene, camera } = crane();
    const clip = clipOf(slide('dolly.position'), new NumberKeyframeTrack('camera.fov', [0, 1], [20, 30]));
    const state = () => {
      const nodes = [];
      scene.traverse((node) => nodes.push([node.position, node.quaternion, node.matrixWorld, node.fov, node.uuid]));
      return JSON.stringify([nodes, AnimationClip.toJSON(clip)]);
    };
    const before = state();
    waypointsFromClip(clip, camera);
    expect(state()).toBe(before);
  });

  it.each([
    ['another object', [slide('door.position')], /does not move, turn or zoom "arm".*"door.position"/],
    ['only a child', [slide('camera.position')], /does not move/],
    ['nothing', [], /its tracks are none/],
    ['a value that is NaN', [new NumberKeyframeTrack('arm.position[x]', [0, 1], [0, NaN])], /: value 1 is NaN/],
    ['keys out of order', [new NumberKeyframeTrack('arm.position[x]', [0, 2, 1], [0, 1, 2])], /: time 2 is 1/],
    ['too few values', [new VectorKeyframeTrack('arm.position', [0, 1], [0, 1, 2, 3, 4])], /number of values is 5/],
  ])('refuses a clip that animates %s', (_, tracks, message) => {
    const read = () => waypointsFromClip(clipOf(...tracks), crane().arm);
    expect(read).toThrow(RangeError);
    expect(read).toThrow(message);
  });

  it("gives a still pose for a clip of the object's own scale", () => {
    const object = new Object3D().translateX(3);
    const waypoints = waypointsFromClip(clipOf(new VectorKeyframeTrack('.scale', [0, 2], [1, 1, 1, 0, 0, 0])), object);
    expect(fly(waypoints).duration).toBe(2);
    for (const { position } of waypoints) expectPoint(position, [3, 0, 0]);
  });

  it('refuses arguments of the wrong kind', () => {
    const clip = clipOf(slide('.position'));
    expect(() => waypointsFromClip(undefined, new Object3D())).toThrow(
      'clip is undefined, but must be an AnimationClip',
    );
    expect(() => waypointsFromClip(AnimationClip.toJSON(clip), new Object3D())).toThrow(/must be an AnimationClip/);
    expect(() => waypointsFromClip(clip, undefined)).toThrow('object is undefined, but must be an Object3D');
    expect(() => waypointsFromClip(clip, new Object3D(), { tolerance: 0 })).toThrow(/tolerance is 0/);
  });
});
