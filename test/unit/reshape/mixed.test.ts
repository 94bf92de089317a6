import { Object3D, Vector3 } from 'three';
import { arcAround, fitWaypoints, PathFollower, roundCorners, WaypointPath } from 'three-path-follower';
import { expect, test } from 'vitest';
import { seeded } from '../../support/random.js';

/** Waypoints as people make them: few or many, with repeats, corners, noise, cuts and a mix of fields. */
function mixedInput(seed) {
  const { unit, between, point, rotation } = seeded(seed);
  const pick = (...choices) => choices[Math.floor(unit() * choices.length)];
  const [count, timing, noise] = [
    pick(1, 2, 3, 5, 14, 60),
    pick('none', 'time', 'duration', 'some'),
    pick(0, 0, 0.1, 3),
  ];
  const [repeats, turns, keyed, tension] = [pick(0, 0.2, 0.9), pick(0, 0.2, 1), pick(0, 0.2, 1), pick(0, 1)];
  const closed = unit() < 0.4;
  const [at, step] = [point(9), point()];
  let time = between(0, 100);
  const waypoints = Array.from({ length: count }, (_, index) => {
    if (unit() < turns) step.copy(point(10 ** unit()));
    if (unit() >= repeats) at.add(step).add(point(noise));
    const waypoint = { position: at.clone(), tension };
    const duration = between(0.2, 3);
    time += duration;
    if (index > 0 && unit() < 0.03) waypoint.cut = true;
    else if (timing === 'duration' && (index > 0 || closed)) waypoint.duration = duration;
    if (timing === 'time' || (timing === 'some' && unit() < 0.4)) waypoint.time = time;
    if (unit() < 0.1) waypoint.name = `stop ${index}`;
    if (unit() < 0.1) waypoint.hold = 2;
    if (unit() < keyed) Object.assign(waypoint, { quaternion: rotation(), fov: between(20, 90) });
    time += waypoint.hold ?? 0;
    return waypoint;
  });
  if (closed && count > 1 && unit() < 0.5)
    waypoints.push({ position: waypoints[0].position, time: timing === 'time' ? time + 1 : undefined });
  return { waypoints, closed, isTimed: timing === 'time' || timing === 'duration' };
}

/** When each named waypoint is reached. */
function arrivals(waypoints, closed) {
  const follower = new PathFollower(new Object3D(), new WaypointPath(waypoints, { closed }));
  expect(follower.getPoseAt(0.4 * follower.duration).position.length()).toBeLessThan(1000);
  return waypoints.flatMap(({ name }, index) => (name ? [[name, follower.getWaypointTime(index)]] : []));
}

test.each([
  ['fitWaypoints', (waypoints, closed) => fitWaypoints(waypoints, { closed })],
  ['a loose fitWaypoints', (waypoints, closed) => fitWaypoints(waypoints, { closed, tolerance: 2 })],
  ['roundCorners', (waypoints, closed) => roundCorners(waypoints, 1, { closed })],
  ['arcAround', (waypoints, closed) => arcAround(waypoints, new Vector3(), { closed, upright: true })],
])('%s gives a path that plays, with every name reached at its time', (_, reshape) => {
  for (let seed = 0; seed < 120; seed++) {
    const { waypoints, closed, isTimed } = mixedInput(seed);
    const expected = arrivals(waypoints, closed).map(([name, time]) => [
      name,
      isTimed ? expect.closeTo(time, 6) : expect.any(Number),
    ]);
    expect(arrivals(reshape(waypoints, closed), closed), `seed ${seed}`).toEqual(expected);
  }
});
