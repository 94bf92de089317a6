import { CatmullRomCurve3, Object3D, PerspectiveCamera, Vector3 } from 'three';
import * as main from 'three-path-follower';
import * as mini from 'three-path-follower/mini';
import { expect, test } from 'vitest';
import { record } from '../support/follow.js';
import { ypr } from '../support/geometry.js';
import { sweep } from '../support/measure.js';
import { seeded } from '../support/random.js';

const VIEWS = [
  { position: [0, 2, 10], lookAt: [0, 1, 0] },
  { position: [8, 3, 0], lookAt: [0, 1, 0] },
];

/** Plays a random shot with random calls, and gives all that could be seen of it. */
function perform({ PathFollower, WaypointPath }, seed) {
  const { unit, between, point } = seeded(seed);
  const pick = (list) => list[Math.floor(unit() * list.length)];
  const maybe = (share, fields) => (unit() < share ? fields : {});
  const aim = () =>
    pick([{ lookAt: [0, 0, 0] }, { lookAt: point(30) }, { quaternion: ypr(between(-180, 180), between(-40, 40)) }]);
  const makeViews = () =>
    sweep(5, 5, (i) => ({
      position: point(12),
      ...maybe(i ? 0.7 : 1, aim()),
      ...maybe(0.4, { fov: between(30, 70), values: { glow: unit() } }),
      ...maybe(0.2, { hold: unit(), roll: between(-0.3, 0.3) }),
      ...maybe(0.3, seed % 2 ? { time: 5 * i } : { speed: between(2, 6) }),
      ...maybe(0.1, { cut: true }),
    }));
  const path = new WaypointPath(makeViews(), { closed: unit() < 0.4, tension: pick([0, 0.5]), bias: pick([0, 0.3]) });
  const camera = seed % 3 ? new PerspectiveCamera() : new Object3D();
  const follower = new PathFollower(camera, path, {
    ...pick([{}, { speed: 4 }, { duration: 60 }]),
    ...maybe(0.4, { acceleration: 3 }),
    ...maybe(0.3, { easing: 'smoothstep', loop: 'pingpong' }),
    ...maybe(0.2, { lookAt: [1, -9, 2], framedFor: 2 }),
    ...maybe(0.3, { modifiers: [{ apply: (pose, { time }) => pose.position.setY(pose.position.y + Math.sin(time)) }] }),
  });
  const calls = [
    () => follower.play(),
    () => follower.pause(),
    () => follower.seek({ waypoint: 2 }),
    () => follower.scrubTo(unit()),
    () => follower.set({ speed: between(2, 6), timeScale: pick([1, -1, 2]) }),
    () => path.setWaypoints(makeViews()),
  ];
  const events = record(follower);
  const frames = sweep(1, 120, () => {
    if (unit() < 0.1) pick(calls)();
    const moved = follower.update(unit() / 5);
    return [moved, ...camera.position, ...camera.quaternion, camera.fov, follower.values.glow, follower.time];
  });
  return {
    frames,
    events,
    pose: follower.getPoseAt(3),
    point: path.getPointAtDistance(7),
    time: follower.getWaypointTime(3),
  };
}

test.each(sweep(40, 40, Math.round))('it gives the very poses and events of the main entry (seed %i)', (seed) => {
  expect(perform(mini, seed)).toEqual(perform(main, seed));
});

test("either entry's follower takes the other's path", () => {
  const [small, full] = [
    new mini.PathFollower(new Object3D(), new main.WaypointPath(VIEWS)),
    new main.PathFollower(new Object3D(), new mini.WaypointPath(VIEWS)),
  ];
  expect(small.getPoseAt(4)).toEqual(full.getPoseAt(4));
  expect(full.toJSON()).toEqual(new main.PathFollower(new Object3D(), VIEWS).toJSON());
});

test('a live lookAt needs no aim in the waypoints', () => {
  const { object } = new mini.PathFollower(
    new Object3D(),
    [
      [0, 0, 0],
      [5, 0, 0],
    ],
    { lookAt: [0, 0, -3] },
  );
  expect(object.getWorldDirection(new Vector3()).z).toBeCloseTo(-1, 12);
});

const follow = (path = VIEWS, options = {}) => new mini.PathFollower(new Object3D(), path, options);

test.each([
  ['natural', () => new mini.WaypointPath(VIEWS, { natural: true })],
  ['getNearest', () => follow().path.getNearest([0, 0, 0])],
  ['getFrameAtDistance', () => follow().path.getFrameAtDistance(1)],
  ['setWaypoint', () => follow().path.setWaypoint(0, [0, 0, 0])],
  ['toJSON', () => JSON.stringify(follow().path)],
  ['fromJSON', () => mini.PathFollower.fromJSON(new Object3D(), {})],
  ['fromCurve', () => mini.WaypointPath.fromCurve(new CatmullRomCurve3())],
  ['another curve', () => follow(new CatmullRomCurve3([new Vector3(), new Vector3(1, 0, 0)]))],
  [
    'along the path',
    () =>
      follow([
        [0, 0, 0],
        [5, 0, 0],
      ]),
  ],
  ['along the path', () => follow([...VIEWS, { position: [0, 0, 0], lookAt: 'ahead' }])],
  [
    'along the path',
    () =>
      Object.assign(
        follow(
          [
            [0, 0, 0],
            [5, 0, 0],
          ],
          { lookAt: [0, 0, 1] },
        ),
        { lookAt: null },
      ),
  ],
  ["waypoint's up", () => follow([...VIEWS, { position: [0, 0, 0], up: [1, 0, 0] }])],
  ['bank', () => Object.assign(follow(), { bank: 1 })],
  ['live feed', () => follow(VIEWS, { loop: 'wait' })],
  ...['goTo', 'drive', 'track', 'release', 'addTrailer'].map((name) => [name, () => follow()[name](1)]),
])('%s is refused with an error that names the main entry', (name, act) => {
  expect(act).toThrow(new RegExp(`${name} is not in three-path-follower/mini: import from the main entry`));
});
