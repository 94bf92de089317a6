import { Group, Object3D, PerspectiveCamera, Scene } from 'three';
import { GLTFExporter } from 'three/addons/exporters/GLTFExporter.js';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { Shake } from 'three-path-follower';
import { bakeClip, waypointsFromClip } from 'three-path-follower/formats';
import { describe, expect, it, vi } from 'vitest';
import { drive, fly, record } from '../../support/follow.js';
import { expectPoint, ypr } from '../../support/geometry.js';
import { alongX, betweenNeighbours, least, ring } from '../../support/measure.js';
import { seeded } from '../../support/random.js';
import { mixerPoses, stubFileClasses, worstGaps } from './clipSupport.js';

const BENDS = [
  [0, 0, 0],
  [10, 0, 0],
  [10, 2, 10],
  [0, 0, 10],
];
const TOUR = [
  { position: [0, 2, 10], lookAt: [0, 1, 0], fov: 50 },
  { position: [8, 3, 0], lookAt: [0, 1, 0], hold: 2 },
  { position: [0, 6, -9], quaternion: ypr(170, -30), fov: 35 },
];

/** Times that keep off round numbers, where a jump may be under way for one float32 step. */
const timesIn = ({ duration }, count = 8000) =>
  Array.from({ length: count }, (_, i) => (duration * (i + 0.382)) / count);
const keyCounts = (clip) => clip.tracks.map((track) => track.times.length);

/** Plays a clip on a copy of the follower's object, and gives its greatest gaps from the follower. */
function gapsOf(follower, clip) {
  const copy = Object.assign(follower.object.clone(), { uuid: follower.object.uuid });
  return worstGaps(follower, mixerPoses(copy, clip, copy), timesIn(clip));
}

function expectBaked(follower, tolerance = undefined) {
  const clip = bakeClip(follower, { tolerance });
  const worst = gapsOf(follower, clip);
  expect(worst.position).toBeLessThanOrEqual(tolerance ?? 1e-3);
  expect(worst.rotation).toBeLessThanOrEqual(tolerance ?? 1e-3);
  expect(worst.fov).toBeLessThanOrEqual(tolerance ?? 0.01);
  expect(clip.validate()).toBe(true);
  for (const { times } of clip.tracks) expect(least(betweenNeighbours([...times], (a, b) => b - a))).toBeGreaterThan(0);
  return clip;
}

describe('a baked clip stays within the tolerance', () => {
  it.each([
    ['a hold and a zoom', () => fly(TOUR)],
    ['sharp corners', () => drive(BENDS, { tension: 1 })],
    [
      'an S-bend whose middle is on its chord',
      () =>
        drive([
          [0, 0, 0],
          [1, 0, 1],
          [2, 0, -1],
          [3, 0, 0],
        ]),
    ],
    ['an easing', () => fly(TOUR, { easing: 'smootherstep' })],
    ['an easing that jumps', () => drive(BENDS, { easing: (t) => Math.floor(t * 7) / 7 })],
    [
      'a spin of 128 turns',
      () => drive([{ position: [0, 0, 0] }, { position: [5, 0, 0], spin: 128 }], { duration: 8 }),
    ],
    [
      'a closed track, banked',
      () => drive(BENDS, { closed: true, bank: 1, lateralAcceleration: 3, offset: [1, 0, 0] }),
    ],
    ['a quick shake', () => fly(TOUR, { duration: 4, shake: new Shake({ frequency: 32 }) })],
    ['a shake during a long hold', () => fly([{ position: [0, 0, 0], hold: 60 }], { shake: new Shake() })],
    ['a day-long move', () => drive(BENDS, { duration: 86_400 })],
    ['a move 4,000 units from the origin', () => drive(BENDS.map((point) => point.map((part) => part + 4000)))],
    [
      'a dart out and back within a long wait',
      () => drive([0, 50.1, 50.15, 50.2, 100].map((time, i) => ({ time, position: [i === 2 ? 1 : 0, 0, 0] }))),
    ],
  ])('through %s', (_, make) => {
    expectBaked(make());
  });

  it('through a jolt', () => {
    const follower = fly(alongX(0, 1), { duration: 300, shake: new Shake({ preset: 'drone', intensity: 0 }) });
    follower.seek(100.6).shake.impulse();
    expect(keyCounts(expectBaked(follower))[0]).toBeGreaterThan(20);
  });

  it.each([1, 2, 3, 4, 5, 6])('on a rough path, seed %i', (seed) => {
    const { roughWalk, rotation, unit } = seeded(seed);
    const waypoints = roughWalk(6).map((position) => ({ position, quaternion: rotation(), hold: Math.round(unit()) }));
    expectBaked(fly(waypoints, { closed: seed % 2 === 0 }), 10 ** -(1 + (seed % 4)));
  });

  it('there and back for a ping-pong', () => {
    expect(expectBaked(fly(TOUR, { loop: 'pingpong', duration: 6, shake: new Shake() })).duration).toBe(12);
  });

  it.each([3, 3.3, 0.7])(
    'to the end of an open path that repeats every %f s, and not back to its start',
    (duration) => {
      const { values } = expectBaked(drive(BENDS, { loop: 'repeat', duration })).tracks[0];
      expectPoint(new Object3D().position.fromArray(values, values.length - 3), BENDS[3], 1e-5);
    },
  );

  it("in the parent's coordinates, when the path lies in another space", () => {
    const [scene, parent, camera] = [new Scene(), new Group(), new PerspectiveCamera()];
    scene.add(parent.add(camera));
    parent.position.set(5, 6, 7);
    expectBaked(fly(TOUR, { space: scene }, camera));
  });

  it('or within the rounding of float32, where that is coarser', () => {
    const follower = drive(BENDS.map((point) => point.map((part) => part * 1e5)));
    const clip = bakeClip(follower);
    expect(gapsOf(follower, clip).position).toBeLessThan(1.2e-7 * 1.5e6);
    expect(keyCounts(clip)[0]).toBeLessThan(5000);
  });
});

describe('bakeClip', () => {
  it('needs two keys for a straight run, and one more for each corner', () => {
    expect(keyCounts(bakeClip(drive(alongX(0, 3, 4, 10))))).toEqual([2, 2]);
    expect(keyCounts(bakeClip(drive(BENDS, { tension: 1 })))[0]).toBe(4);
  });

  it.each([1e-2, 1e-3, 1e-4])('comes close to the fewest keys that a circle can have at tolerance %f', (tolerance) => {
    const follower = drive(
      ring(200, (cos, sin) => [10 * cos, 0, 10 * sin]),
      { closed: true },
    );
    // A chord of a circle strays by its sagitta.
    const fewest = Math.PI / Math.acos(1 - tolerance / 10);
    expect(keyCounts(expectBaked(follower, tolerance))[0]).toBeLessThan(1.2 * fewest);
  });

  it('takes a tolerance for each part', () => {
    const follower = fly(TOUR);
    const worst = gapsOf(follower, bakeClip(follower, { tolerance: { position: 0.1, rotation: 1e-4 } }));
    expect(worst.position).toBeGreaterThan(0.05);
    expect(worst.position).toBeLessThan(0.1);
    expect(worst.rotation).toBeLessThan(1e-4);
  });

  it('keeps neighbouring quaternions on one side, for players that blend each component', () => {
    const { values } = bakeClip(drive(BENDS, { closed: true })).tracks[1];
    for (let at = 4; at < values.length; at += 4)
      expect([0, 1, 2, 3].reduce((dot, i) => dot + values[at + i] * values[at + i - 4], 0)).toBeGreaterThan(0);
  });

  it("has a fov track only where a camera's fov changes", () => {
    const properties = (follower) => bakeClip(follower).tracks.map(({ name }) => name.split('.').pop());
    expect(properties(fly(TOUR))).toEqual(['position', 'quaternion', 'fov']);
    expect(properties(fly(TOUR.slice(0, 2)))).toEqual(['position', 'quaternion']);
    expect(properties(drive(TOUR))).toEqual(['position', 'quaternion']);
  });

  it.each([
    ['Camera', true],
    ['Main camera.001', true],
    ['', false],
    ['rig/cam:1', false],
    ['cam[0]', false],
    ['cam.material', false],
    ['taken', false],
  ])('binds to an object named "%s"', (name, usesName) => {
    const [scene, other, object] = [new Scene(), new Object3D(), new Object3D()];
    scene.add(Object.assign(other, { name: 'taken' }), Object.assign(object, { name }));
    const clip = bakeClip(fly(alongX(0, 10), {}, object));
    expect(clip.tracks[0].name).toBe(`${usesName ? name : object.uuid}.position`);
    expectPoint(mixerPoses(scene, clip, object)(4).position, [4, 0, 0], 1e-6);
  });

  it('gives one key for a follower that takes no time', () => {
    const clip = bakeClip(drive([[1, 2, 3]], { speed: 1, loop: 'repeat' }));
    expect([clip.duration, ...keyCounts(clip), ...clip.tracks[0].values]).toEqual([0, 1, 1, 1, 2, 3]);
  });

  it('changes nothing and fires no events', () => {
    const [follower, twin] = [0, 1].map(() => fly(TOUR, { shake: new Shake() }).seek(3));
    const events = record(follower);
    const state = ({ time, playing, object }) => [
      time,
      playing,
      object.position,
      object.quaternion.toArray(),
      object.fov,
    ];
    bakeClip(follower);
    expect(state(follower)).toEqual(state(twin));
    expect(events).toEqual([]);
    for (const each of [follower, twin]) each.update(0.5);
    expect(state(follower)).toEqual(state(twin));
  });

  it('refuses bad input', () => {
    expect(() => bakeClip(fly([]))).toThrow(/the path is empty/);
    expect(() => bakeClip(fly(TOUR).path)).toThrow('follower is an object, but must be a PathFollower');
    expect(() => bakeClip(fly(TOUR), { tolerance: NaN })).toThrow(/tolerance is NaN/);
    expect(() => bakeClip(fly(TOUR), { tolerance: { rotation: -1 } })).toThrow(/tolerance.rotation is -1/);
    expect(() => bakeClip(fly(TOUR), { fps: 30 })).toThrow(/"fps"/);
    expect(() => bakeClip(fly(TOUR, { shake: new Shake({ frequency: 1e6 }) }))).toThrow(/shakes or spins too often/);
  });
});

describe('through GLTFExporter and GLTFLoader', () => {
  it.each(['Main camera.001', 'rig/cam', ''])(
    'a camera named "%s" keeps its move, and can be read back',
    async (name) => {
      stubFileClasses();
      const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
      const camera = Object.assign(new PerspectiveCamera(), { name });
      const scene = new Scene().add(camera);
      const follower = fly(TOUR, { shake: new Shake() }, camera);
      const clip = bakeClip(follower);
      const glb = await new GLTFExporter().parseAsync(scene, { binary: true, animations: [clip] });
      const gltf = await new GLTFLoader().parseAsync(glb, '');
      const [loaded] = gltf.animations;
      expect(warn.mock.lastCall.join()).toMatch(/\.fov/);
      warn.mockRestore();
      expect(loaded.duration).toBeCloseTo(follower.duration, 5);
      expect(loaded.tracks.map((track) => track.name.split('.').pop())).toEqual(['position', 'quaternion']);

      const again = fly(waypointsFromClip(loaded, gltf.cameras[0]));
      const played = worstGaps(follower, mixerPoses(gltf.scene, loaded, gltf.cameras[0]), timesIn(clip));
      const reread = worstGaps(follower, (time) => again.getPoseAt(time), timesIn(clip));
      expect(Math.max(played.position, played.rotation)).toBeLessThan(1e-3);
      expect(reread.position).toBeLessThan(1.5e-3);
      expect(reread.rotation).toBeLessThan(2e-3);
    },
  );
});
