import { Quaternion, Vector3 } from 'three';
import { WaypointPath } from 'three-path-follower';
import { worstSpeedError } from '../support/measure.js';
import { seeded } from '../support/random.js';
import { race, report } from './harness.js';
import { asArrays, evenerRoutes, interpolator, PATHS, randomShares, roughRoutes, threeCurve } from './inputs.js';

const CALLS = 16_384;
const shares = randomShares(CALLS);
const point = new Vector3();
const array = [0.5, 0.5, 0.5];
const percent = (error) => `${(100 * error).toPrecision(2)}%`;

function entrants(count, routesOf = roughRoutes) {
  const routes = routesOf(count);
  return {
    ours: routes.map((points) => new WaypointPath(points)),
    three: routes.map((points) => threeCurve(points)),
    other: routes.map((points) => interpolator(asArrays(points))),
  };
}

const SIZES = [
  [16, 6],
  [256, 6],
  [10_000, 3],
];
const WALKS = Object.entries({ rough: roughRoutes, 'legs of 2 to 40': evenerRoutes });

for (const [walk, routesOf, count, target] of WALKS.flatMap((walk) => SIZES.map((size) => [...walk, ...size]))) {
  const { ours, three, other } = entrants(count, routesOf);
  race(`getPointAt at random, ${count} waypoints, ${walk}`, {
    ours: () => {
      for (let i = 0; i < CALLS; i++) ours[i % PATHS].getPointAt(shares[i], point);
    },
    peers: {
      three: () => {
        for (let i = 0; i < CALLS; i++) three[i % PATHS].getPointAt(shares[i], point);
      },
      'curve-interpolator': () => {
        for (let i = 0; i < CALLS; i++) other[i % PATHS].getPointAt(shares[i], array);
      },
    },
    operations: CALLS,
    target,
  });
  const errorOf = (pointAt, length) => percent(worstSpeedError((d) => pointAt(d / length), length, 20_000, 1e-3));
  report(
    '  worst speed error',
    [
      `ours ${errorOf((u) => ours[0].getPointAt(u), ours[0].length)}`,
      `three ${errorOf((u) => three[0].getPointAt(u), three[0].getLength())}`,
      `curve-interpolator ${errorOf((u) => new Vector3(...other[0].getPointAt(u)), other[0].length)}`,
    ].join(' | '),
  );
}

{
  const { ours, three, other } = entrants(256);
  const frame = new Quaternion();
  race('getPoint, 256 waypoints', {
    ours: () => {
      for (let i = 0; i < CALLS; i++) ours[i % PATHS].getPoint(shares[i], point);
    },
    peers: {
      three: () => {
        for (let i = 0; i < CALLS; i++) three[i % PATHS].getPoint(shares[i], point);
      },
      'curve-interpolator': () => {
        for (let i = 0; i < CALLS; i++) other[i % PATHS].getPointAtTime(shares[i], array);
      },
    },
    operations: CALLS,
  });
  race('getTangentAt, 256 waypoints', {
    ours: () => {
      for (let i = 0; i < CALLS; i++) ours[i % PATHS].getTangentAt(shares[i], point);
    },
    peers: {
      three: () => {
        for (let i = 0; i < CALLS; i++) three[i % PATHS].getTangentAt(shares[i], point);
      },
      'curve-interpolator': () => {
        for (let i = 0; i < CALLS; i++) other[i % PATHS].getTangentAt(shares[i], array);
      },
    },
    operations: CALLS,
  });
  race('getCurvatureAtDistance, 256 waypoints', {
    ours: () => {
      for (let i = 0; i < CALLS; i++) array[0] = ours[i % PATHS].getCurvatureAtDistance(shares[i] * 2000);
    },
    peers: {
      'curve-interpolator': () => {
        for (let i = 0; i < CALLS; i++) array[0] = other[i % PATHS].getCurvatureAt(shares[i]).curvature;
      },
    },
    operations: CALLS,
  });
  race('getFrameAtDistance, 256 waypoints', {
    ours: () => {
      for (let i = 0; i < CALLS; i++) ours[i % PATHS].getFrameAtDistance(shares[i] * 2000, frame);
    },
    operations: CALLS,
  });
  race('computeFrenetFrames(1000), 256 waypoints', {
    ours: () => ours[0].computeFrenetFrames(1000),
    peers: { three: () => three[0].computeFrenetFrames(1000) },
  });

  const random = seeded(2);
  const queries = Array.from({ length: 64 }, (_, i) => ours[i % PATHS].getPointAt(random.unit()).add(random.point(20)));
  const queryArrays = asArrays(queries);
  race('getNearest, 256 waypoints', {
    ours: () => queries.map((query, i) => ours[i % PATHS].getNearest(query)),
    peers: { 'curve-interpolator': () => queryArrays.map((query, i) => other[i % PATHS].getNearestPosition(query)) },
    operations: queries.length,
    target: 10,
  });
  const dense = ours.map((path) => path.getPoints(255 * 400));
  const bruteForce = queries.map((query, i) =>
    Math.sqrt(dense[i % PATHS].reduce((best, p) => Math.min(best, p.distanceToSquared(query)), Infinity)),
  );
  const excess = (gapOf) => Math.max(0, ...bruteForce.map((gap, i) => gapOf(i) - gap)).toPrecision(2);
  report(
    '  worst gap beyond brute force',
    `ours ${excess((i) => ours[i % PATHS].getNearest(queries[i]).gap)} | curve-interpolator ${excess((i) => other[i % PATHS].getNearestPosition(queryArrays[i]).distance)}`,
  );
}

{
  const ring = new WaypointPath(
    Array.from({ length: 10_000 }, (_, i) => [
      100 * Math.cos((i * Math.PI) / 5000),
      0,
      100 * Math.sin((i * Math.PI) / 5000),
    ]),
    { closed: true },
  );
  race('getNearest from the centre of a 10,000-waypoint ring', { ours: () => ring.getNearest([0, 0, 0]) });
}

for (const count of [16, 256, 10_000]) {
  const [points] = roughRoutes(count);
  const arrays = asArrays(points);
  const samples = 4 * (count - 1);
  race(`build and sample each leg four times, ${count} waypoints`, {
    ours: () => {
      const path = new WaypointPath(points);
      for (let i = 0; i < samples; i++) path.getPointAt(i / samples, point);
    },
    peers: {
      'curve-interpolator': () => {
        const curve = interpolator(arrays);
        for (let i = 0; i < samples; i++) curve.getPointAt(i / samples, array);
      },
    },
    target: 2,
  });
}

{
  const [points] = roughRoutes(10_000);
  const arrays = asArrays(points);
  const [path, curve] = [new WaypointPath(points), interpolator(arrays)];
  const random = seeded(3);
  const anyMove = () => {
    const index = Math.floor(random.unit() * points.length);
    return [index, random.point(3).add(points[index]).toArray()];
  };
  race('move one waypoint of 10,000, then sample', {
    ours: () => path.setWaypoint(...anyMove()).getPointAt(0.5, point),
    peers: {
      'curve-interpolator': () => {
        const [index, position] = anyMove();
        arrays[index] = position;
        curve.points = arrays;
        curve.getPointAt(0.5, array);
      },
    },
    target: 20,
  });
}
