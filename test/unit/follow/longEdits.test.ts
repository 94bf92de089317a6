import { PerspectiveCamera, Vector3 } from 'three';
import { PathFollower, WaypointPath } from 'three-path-follower';
import { expect, test } from 'vitest';
import { expectPoint, expectRotation, ypr } from '../../support/geometry.js';
import { sweep } from '../../support/measure.js';
import { seeded } from '../../support/random.js';

const OPTIONS = [
  { speed: 4 },
  {},
  { duration: 3000, acceleration: 0.2 },
  { speed: 9, lateralAcceleration: 3 },
  { speed: 5, loop: 'pingpong' },
];

/** A long path, and edits to it. Each field is on all its waypoints, on a few, or on none. */
function workbench(seed) {
  const { unit, between, point, roughWalk } = seeded(seed);
  const makers = {
    quaternion: () => ypr(between(-180, 180), between(-60, 60)),
    fov: () => between(30, 80),
    roll: () => between(-0.5, 0.5),
    hold: () => between(0.1, 1),
    speed: () => between(2, 9),
    duration: () => between(1, 3),
  };
  const shares = Object.keys(makers).map((field) => [field, [0, 0, 0.02, 0.3, 1][Math.floor(5 * unit())]]);
  const fields = () =>
    Object.fromEntries(shares.map(([field, share]) => [field, unit() < share ? makers[field]() : undefined]));
  const timed = seed % 4 === 3;
  const list = roughWalk(260).map((position, i, all) => ({
    position: unit() < 0.03 && i ? all[i - 1] : position,
    ...fields(),
    ...(timed && { duration: undefined, time: unit() < 0.6 ? 5 * i : undefined }),
  }));
  const path = new WaypointPath(list, { closed: seed % 3 === 1 });
  const anyIndex = () => Math.floor(unit() * path.waypoints.length);
  const near = (index) => ({ position: point(3).add(path.waypoints[index].position), ...(!timed && fields()) });
  const edits = [
    (index) => path.setWaypoint(index, near(index)),
    (index) => path.insertWaypoint(index, near(index)),
    (index) => path.insertWaypoint(index, path.waypoints[index].position),
    (index) => path.removeWaypoint(index),
    () => path.removeWaypoint(0).insertWaypoint(path.waypoints.length, near(path.waypoints.length - 1)),
  ];
  return { path, unit, edit: () => edits[Math.floor(unit() * edits.length)](anyIndex()) };
}

test.each(sweep(29, 29, Math.round))(
  'after edits to a long path, a follower plays as a fresh one does (seed %i)',
  (seed) => {
    const { path, unit, edit } = workbench(seed);
    const options = OPTIONS[seed % OPTIONS.length];
    const follower = new PathFollower(new PerspectiveCamera(), path, options);
    for (let round = 0; round < 4; round++) {
      for (let edits = 0; edits < 8; edits++) {
        edit();
        if (unit() < 0.6) follower.update(3);
        else if (unit() < 0.5) path.getPointAt(0.5);
      }
      const fresh = new PathFollower(new PerspectiveCamera(), path.clone(), options);
      expect(follower.duration / fresh.duration).toBeCloseTo(1, 11);
      sweep(0.999 * fresh.duration, 12, (time) => {
        const [edited, wanted] = [follower.getPoseAt(time), fresh.getPoseAt(time)];
        expectPoint(edited.position, wanted.position, 1e-6);
        expectRotation(edited.quaternion, wanted.quaternion, 1e-5);
        expect(edited.fov).toBeCloseTo(wanted.fov, 4);
      });
    }
  },
);

test('after edits to a long path, a trip takes as long as on a fresh one', () => {
  const { path, edit } = workbench(5);
  const follower = new PathFollower(new PerspectiveCamera(), path, { speed: 4 });
  for (let edits = 0; edits < 20; edits++) edit() && follower.drive(0).update(0);
  const [edited, fresh] = [follower.seek(0), new PathFollower(new PerspectiveCamera(), path.clone(), { speed: 4 })].map(
    (each) => {
      each.goTo(200);
      each.update(300);
      return each.distance;
    },
  );
  expect(edited).toBeGreaterThan(100);
  expect(edited).toBeCloseTo(fresh, 6);
});

test('an edit shares the bends that it does not touch', () => {
  const path = new WaypointPath(seeded(1).roughWalk(1000));
  const follower = new PathFollower(new PerspectiveCamera(), path, { speed: 3, lateralAcceleration: 2 });
  const before = new Set(follower.shot.timing.timeline.stretches.list);
  path.insertWaypoint(500, [0, 0, 0]);
  const made = follower.shot.timing.timeline.stretches.list.filter((stretch) => !before.has(stretch));
  expect([before.size, made.length <= 8]).toEqual([999, true]);
});

test('a follower that missed many edits keeps its place by a waypoint that they moved', () => {
  const path = new WaypointPath(seeded(1).roughWalk(20));
  const follower = new PathFollower(new PerspectiveCamera(), path, { speed: 3 });
  follower.distance = path.getWaypointDistance(10);
  path.setWaypoint(10, { position: [7, 8, 9] });
  for (let i = 0; i < 100; i++) path.insertWaypoint(0, [i, 50, 0]).getPointAt(0);
  expect(follower.distance).toBeCloseTo(path.getWaypointDistance(110), 6);
});

test('a geometry stays as it was through any number of edits', () => {
  const { path, edit } = workbench(2);
  const { spline } = path.geometry;
  const pointsOf = () =>
    sweep(spline.length, 200, (distance) => {
      const cursor = {};
      spline.locate(distance, cursor);
      return spline.position(cursor, new Vector3());
    });
  const before = pointsOf();
  for (let i = 0; i < 300; i++) edit().getPointAt(0.3);
  expect(pointsOf()).toEqual(before);
  expect(path.getSpacedPoints(50)).toEqual(path.clone().getSpacedPoints(50));
});
