import {
  Bone,
  NumberKeyframeTrack,
  Object3D,
  OrthographicCamera,
  PerspectiveCamera,
  QuaternionKeyframeTrack,
  Scene,
  Skeleton,
  SkinnedMesh,
  VectorKeyframeTrack,
} from 'three';
import { GLTFExporter } from 'three/addons/exporters/GLTFExporter.js';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { bakeClip, gltfLensPlugin, waypointsFromClip } from 'three-path-follower/formats';
import { describe, expect, it, vi } from 'vitest';
import { fly } from '../../support/follow.js';
import { expectPoint, expectRotation } from '../../support/geometry.js';
import { sweep } from '../../support/measure.js';
import { clipOf, mixerPoses, stubFileClasses, worstGaps } from './clipSupport.js';

const ZOOMING = [
  { position: [0, 0, 0], fov: 60, zoom: 1 },
  { position: [5, 1, 0], fov: 40, zoom: 4 },
];

describe('waypointsFromClip', () => {
  it('reads the track names that a loader of animation pointers gives', () => {
    const camera = Object.assign(new PerspectiveCamera(), { name: 'Cam' });
    const clip = clipOf(
      new VectorKeyframeTrack('.nodes.Cam.position', [0, 2], [0, 0, 0, 4, 0, 0]),
      new NumberKeyframeTrack('.cameras.Cam.fov', [0, 2], [50, 30]),
      new NumberKeyframeTrack('.cameras.Other.fov', [0, 2], [90, 90]),
    );
    const pose = fly(waypointsFromClip(clip, camera)).getPoseAt(0.5);
    expectPoint(pose.position, [1, 0, 0], 1e-3);
    expect(pose.fov).toBeCloseTo(45, 1);
  });

  it.each(['.bones[0].quaternion', 'body.bones[0].quaternion'])('reads %s as a mixer plays it', (name) => {
    const [mesh, bone, camera] = [
      Object.assign(new SkinnedMesh(), { name: 'body' }),
      new Bone(),
      new PerspectiveCamera(),
    ];
    mesh.add(bone.add(camera.translateZ(2))).bind(new Skeleton([bone]));
    const clip = clipOf(new QuaternionKeyframeTrack(name, [0, 1], [0, 0, 0, 1, 0, 0.6, 0, 0.8]));
    const worst = worstGaps(fly(waypointsFromClip(clip, camera)), mixerPoses(mesh, clip, camera), [0.2, 0.5, 0.9]);
    expect(Math.max(worst.position, worst.rotation)).toBeLessThan(1e-3);
  });

  it('reads a zoom, which a mixer blends along a line', () => {
    const clip = clipOf(new NumberKeyframeTrack('.zoom', [0, 1], [1, 5]));
    const follower = fly(waypointsFromClip(clip, new OrthographicCamera()));
    sweep(1, 50, (time) => expect(Math.abs(follower.getPoseAt(time).zoom / (1 + 4 * time) - 1)).toBeLessThan(1e-3));
  });
});

describe('bakeClip', () => {
  it('carries a zoom, on the camera inside a rig', () => {
    const [rig, camera] = [new Object3D(), new PerspectiveCamera()];
    const follower = fly(ZOOMING, { camera }, rig.add(camera));
    const play = mixerPoses(rig, bakeClip(follower), camera);
    sweep(follower.duration, 50, (time) => {
      play(time);
      expect(Math.abs(camera.zoom / follower.getPoseAt(time).zoom - 1)).toBeLessThan(1e-3);
      expect(Math.abs(camera.fov - follower.getPoseAt(time).fov)).toBeLessThan(0.01);
    });
  });

  it.each([0.1, 0.7, 1, 4 / 3, 100.1])('steps at a cut at %d s, and back again in a ping-pong', (cut) => {
    const waypoints = [
      { position: [0, 0, 0], lookAt: [0, 0, -5], fov: 60, time: 0 },
      { position: [1, 0, 0], lookAt: [0, 0, -5], fov: 60, time: cut },
      { position: [50, 9, 0], lookAt: [50, 0, 9], fov: 20, cut: true },
      { position: [51, 9, 0], lookAt: [50, 0, 9], fov: 20, time: cut + 1 },
    ];
    const follower = fly(waypoints, { loop: 'pingpong' });
    const play = mixerPoses(follower.object, bakeClip(follower), follower.object);
    const back = cut + 2;
    for (const time of [cut, back]) {
      expectPoint(play(time).position, [50, 9, 0], 1e-3);
      expectRotation(play(time).quaternion, follower.getPoseAt(cut + 1e-9).quaternion, 1e-3);
      expect(play(time).fov).toBeCloseTo(20, 2);
    }
    for (const time of [cut * (1 - 3e-7), back * (1 + 3e-7)]) expectPoint(play(time).position, [1, 0, 0], 2e-3);
  });

  it('refuses a move too far from the origin for float32, and gives a tolerance that will do', () => {
    const follower = fly([
      [4e6, 0, 0],
      [4e6 + 30, 2, 10],
      [4e6 + 50, 0, 0],
    ]);
    expect(() => bakeClip(follower)).toThrow(/4.00e\+6 from the origin.*near the origin.*tolerance.position of 0.52/);
    const clip = bakeClip(follower, { tolerance: { position: 0.52 } });
    const times = Array.from({ length: 99 }, (_, i) => i / 10);
    expect(worstGaps(follower, mixerPoses(follower.object, clip, follower.object), times).position).toBeLessThan(0.52);
  });
});

describe('gltfLensPlugin', () => {
  /** Exports a zooming camera after a still one, and gives a player for each pointer in the file. */
  async function exported(camera) {
    stubFileClasses();
    const warn = vi.spyOn(console, 'warn');
    const scene = new Scene().add(new PerspectiveCamera(), camera);
    const follower = fly(ZOOMING, {}, camera);
    const clip = bakeClip(follower);
    const count = clip.tracks.length;
    const glb = await new GLTFExporter()
      .register(gltfLensPlugin)
      .parseAsync(scene, { binary: true, animations: [clip] });
    expect([warn.mock.calls, clip.tracks.length]).toEqual([[], count]);
    warn.mockRestore();
    const { parser, animations } = await new GLTFLoader().parseAsync(glb, '');
    expect([parser.json.extensionsUsed, animations[0].tracks.length]).toEqual([['KHR_animation_pointer'], 2]);
    const { channels, samplers } = parser.json.animations[0];
    const players = {};
    for (const { sampler, target } of channels.filter(({ target }) => target.path === 'pointer')) {
      const { input, output } = samplers[sampler];
      const [times, values] = await Promise.all([input, output].map((at) => parser.getDependency('accessor', at)));
      const interpolant = new NumberKeyframeTrack('lens', times.array, values.array).createInterpolant();
      players[target.extensions.KHR_animation_pointer.pointer] = (time) => interpolant.evaluate(time)[0];
    }
    return { follower, players };
  }

  it('writes one list of clips for several roots, whichever root each track is in', async () => {
    stubFileClasses();
    const [prop, camera] = [new Object3D(), new PerspectiveCamera()];
    const clip = bakeClip(fly(ZOOMING, {}, camera));
    clip.tracks.push(new VectorKeyframeTrack('.scale', [0, 1], [1, 1, 1, 2, 2, 2]));
    const roots = [prop, camera];
    const exporter = new GLTFExporter().register(gltfLensPlugin);
    const glb = await exporter.parseAsync(roots, { binary: true, animations: [clip] });
    const { animations } = (await new GLTFLoader().parseAsync(glb, '')).parser.json;
    const targets = animations[0].channels.map(({ target }) => `${target.path} ${target.node}`);
    expect(targets).toEqual(['translation 1', 'rotation 1', 'scale 0', 'pointer undefined']);
  });

  it("writes a perspective camera's zoomed fov in radians", async () => {
    const { follower, players } = await exported(new PerspectiveCamera());
    sweep(follower.duration, 40, (time) => {
      follower.seek(time);
      expect((players['/cameras/1/perspective/yfov'](time) * 180) / Math.PI).toBeCloseTo(
        follower.object.getEffectiveFOV(),
        1,
      );
    });
  });

  it("writes an orthographic camera's half width and height", async () => {
    const { follower, players } = await exported(new OrthographicCamera(-4, 4, 2, -2));
    sweep(follower.duration, 40, (time) => {
      const { zoom } = follower.getPoseAt(time);
      expect(players['/cameras/1/orthographic/xmag'](time) * zoom).toBeCloseTo(4, 2);
      expect(players['/cameras/1/orthographic/ymag'](time) * zoom).toBeCloseTo(2, 2);
    });
  });
});
