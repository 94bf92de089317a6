import { BoxGeometry, ExtrudeGeometry, Group, Mesh, Object3D, Raycaster, Shape, Vector2, Vector3 } from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import { PathFollower, WaypointPath } from 'three-path-follower';
import { Obstacles } from 'three-path-follower/obstacles';
import { describe, expect, test } from 'vitest';
import { slab, terrain } from '../../support/floorPlans.js';
import { seeded } from '../../support/random.js';

const DOWN = new Vector3(0, -1, 0);

function topUnder(model, point) {
  model.updateMatrixWorld();
  return new Raycaster(point.clone().setY(100), DOWN).intersectObject(model)[0];
}

const heightsOf = (model, path, count = 400) =>
  path.getSpacedPoints(count).map((point) => point.y - topUnder(model, point).point.y);

function block(x, y, z, ...size) {
  const mesh = new Mesh(new BoxGeometry(...size));
  mesh.position.set(x, y, z);
  return mesh;
}

describe.each([
  [1, {}],
  [2, { natural: true, closed: true }],
  [3, { tension: 1 }],
])('on rough terrain %i with %j', (seed, options) => {
  const model = terrain(seed, { segments: 24, roughness: 3 });
  const obstacles = new Obstacles(model);
  const random = seeded(seed);
  const given = Array.from({ length: 4 }, () => random.point(35).setY(3));

  test('it holds its tolerance, and its shape from above', () => {
    const path = new WaypointPath(obstacles.drape(given, { height: 1, tolerance: 0.05, ...options }), options);
    expect(Math.max(...heightsOf(model, path).map((height) => Math.abs(height - 1)))).toBeLessThan(0.05);
    const plan = new WaypointPath(given, options);
    for (const point of path.getSpacedPoints(200)) expect(plan.getNearest(point.setY(3)).gap).toBeLessThan(0.06);
  });

  test('atLeast is never too low, with few waypoints', () => {
    const path = new WaypointPath(obstacles.drape(given, { height: 3, atLeast: true, ...options }), options);
    expect(Math.min(...heightsOf(model, path))).toBeGreaterThanOrEqual(3);
    expect(path.waypoints.length).toBeLessThan(4 + path.length / 6);
  });

  test('tilt gives the normals', () => {
    for (const { position, up } of obstacles.drape(given, { tolerance: 1, tilt: true, ...options }))
      expect(up.distanceTo(topUnder(model, position).face.normal)).toBeLessThan(1e-6);
  });
});

/** A solid 20 deep whose outline is some pairs of x and y. */
const extruded = (outline) =>
  new Mesh(
    new ExtrudeGeometry(new Shape(outline.map((pair) => new Vector2(...pair))), { depth: 20, bevelEnabled: false }),
  );
const road = (...profile) => extruded([[-20, -2], [-20, profile[0][1]], ...profile, [20, profile.at(-1)[1]], [20, -2]]);
const merged = (...meshes) =>
  new Mesh(mergeGeometries(meshes.map(({ geometry, position }) => geometry.clone().translate(...position))));
const flight = Array.from({ length: 20 }, (_, i) => [0.3 * (i >> 1), 0.18 * ((i + 1) >> 1)]);

describe.each([
  ['a kerb', () => road([0, 0], [0, 0.15]), 20, 0.15],
  ['a bevelled kerb', () => road([0, 0], [0.03, 0.15]), 20, 0.15],
  ['a kerb beside a waypoint', () => road([-9.9, 0], [-9.9, 0.15]), 20, 0.15],
  ['a kerb behind a gutter', () => road([-0.2, 0], [-0.2, -0.05], [0, -0.05], [0, 0.15]), 20, 0.2],
  ['a plank', () => new Group().add(road([0, 0]), block(0, 0.055, 10, 0.2, 0.11, 20)), 20, 0.11],
  ['a high step', () => road([0, 0], [0, 0.9]), 20, 0.9],
  ['a pothole', () => road([0, 0], [0, -0.3], [0.5, -0.3], [0.5, 0]), 1, 0.3],
  ['stairs', () => road(...flight), 42, 0.18],
])('over %s', (_, build, steepest, rise) => {
  test.each([
    [1, {}],
    [1, { natural: true, tilt: true }],
    [0.001, { natural: true }],
    [1000, { closed: true }],
  ])('there is a ramp each way that is never too low, at scale %d with %j', (scale, { tilt, ...options }) => {
    const model = build();
    model.scale.setScalar(scale);
    const ends = [new Vector3(-10, 0, 9), new Vector3(10, 0, 10)];
    if (options.closed) ends.push(new Vector3(10, 0, 15), new Vector3(-10, 0, 14));
    for (const end of ends) end.multiplyScalar(scale);
    model.updateMatrixWorld();
    for (const given of [ends, ends.toReversed()]) {
      const waypoints = new Obstacles(model).drape(given, { height: 0.5 * scale, tilt, ...options });
      const points = new WaypointPath(waypoints, options).getSpacedPoints(600);
      const heights = points.map(
        (point) => new Raycaster(point, DOWN).intersectObject(model)[0].distance / scale - 0.5,
      );
      const pitches = points
        .slice(1)
        .map((point, i) => Math.abs(point.clone().sub(points[i]).angleTo(DOWN) - Math.PI / 2));
      expect(Math.min(...heights)).toBeGreaterThan(-0.05);
      expect(Math.max(...heights)).toBeLessThan(rise + 0.05);
      expect((Math.max(...pitches) * 180) / Math.PI).toBeLessThan(steepest);
      if (tilt) for (const { up } of waypoints) expect(up.y).toBeCloseTo(1);
    }
  });
});

describe('in a building that is one mesh', () => {
  const floor = () => new Mesh(slab(20).geometry.toNonIndexed());

  test.each([
    [
      'a sharp-edged arch',
      () =>
        merged(
          floor(),
          extruded([
            [5, 4],
            [12, 4.3],
            [8, 6],
          ]),
        ),
    ],
    [
      'a vault, over an upturned scrap',
      () =>
        merged(
          slab(20),
          new Mesh(slab(4).geometry.rotateX(Math.PI).translate(8, 0.001, 12)),
          block(10, 5, 10, 20, 1, 20),
        ),
    ],
    ['a single-sided gallery', () => merged(slab(20), slab(10, 4))],
    ['single-sided storeys', () => merged(slab(20, -4), slab(20), slab(20, 4))],
  ])('a path stays level under %s', (_, build) => {
    const obstacles = new Obstacles(build());
    const random = seeded(1);
    for (let i = 0; i < 60; i++) {
      const given = [0, 1].map(() =>
        random
          .point(9)
          .addScalar(10)
          .setY(i % 3),
      );
      const options = { height: 1.6, natural: i % 2 > 0, atLeast: i % 3 === 2 };
      for (const { position } of obstacles.drape(given, options))
        expect(position.y).toBeCloseTo(options.atLeast ? 2 : 1.6);
    }
  });

  test('a crack in the floor is crossed, and a hole is not a way to the roof', () => {
    const across = (gap, ...others) => {
      const model = merged(slab(10), slab(10).translateX(10 + gap), block(10, 5, 5, 20, 1, 10), ...others);
      return new Obstacles(model).drape(
        [
          [1, 1, 5],
          [19, 1, 5],
        ],
        { height: 1, natural: true },
      );
    };
    for (const waypoints of [across(1e-5), across(0.3, slab(20, -4))])
      for (const { position } of waypoints) expect(position.y).toBeCloseTo(1);
    expect(() => across(0.3)).toThrow('there is no ground below');
  });

  test('a path still climbs a solid that it is buried in', () => {
    const obstacles = new Obstacles(merged(slab(20), block(10, 1.5, 10, 4, 3, 4), slab(20, 8)));
    expect(obstacles.drape([[10, 1, 10]], { height: 1 })[0].position.y).toBeCloseTo(4);
  });
});

test('a path that leaves its floor does not leap onto a bridge', () => {
  const obstacles = new Obstacles([slab(10), slab(10).translateX(12), block(11, 8, 5, 4, 1, 10)]);
  expect(() =>
    obstacles.drape(
      [
        [1, 1, 5],
        [19, 1, 5],
      ],
      { height: 1 },
    ),
  ).toThrow('there is no ground below (10, 1, 5)');
});

describe('which surface is the ground', () => {
  const across = (y) => [
    [1, y, 10],
    [19, y, 10],
  ];
  const topOf = (objects, given, options) =>
    new WaypointPath(new Obstacles(objects).drape(given, options)).getBounds().max.y;

  test('a path stays under a bridge or a ceiling, or on it if it is given above', () => {
    expect(topOf([slab(20), block(10, 5, 10, 4, 1, 20), slab(20, 8)], across(1))).toBeCloseTo(0);
    expect(topOf([slab(20), slab(20, 8)], across(9))).toBeCloseTo(8);
  });

  test('it climbs what it is buried in, however thin', () => {
    expect(topOf([slab(20), block(10.123, 1, 10, 0.01, 2, 20)], across(0.5), { tolerance: 0.005 })).toBeCloseTo(2, 1);
    expect(
      topOf([slab(20), block(10.123, 2, 10, 0.01, 4, 20)], across(2), { height: 1, atLeast: true }),
    ).toBeGreaterThan(5);
  });

  test('hills rise from a sea, also in a mirror', () => {
    const model = new Group().add(terrain(1, { segments: 12 }), slab(50));
    model.scale.x = -1;
    const path = new WaypointPath(
      new Obstacles(model).drape(
        [
          [-1, 0, 3],
          [-48, 0, 5],
        ],
        { height: 1 },
      ),
    );
    expect(Math.max(...heightsOf(model, path, 100).map((height) => Math.abs(height - 1)))).toBeLessThan(0.1);
  });

  test('down is against `up`', () => {
    const [{ position }] = new Obstacles(slab(20).rotateX(Math.PI / 2)).drape([[5, -5, 9]], {
      height: 2,
      up: [0, 0, 1],
    });
    expect(position.distanceTo(new Vector3(5, -5, 2))).toBeLessThan(1e-9);
  });
});

test('atLeast leaves alone a path that is high enough, and the waypoints that are', () => {
  const obstacles = new Obstacles([slab(60), block(10, 2, 10, 2, 4, 20)]);
  const high = [{ position: [1, 9, 10], handleOut: [3, 1, 0] }, [90, 9, 10]];
  expect(obstacles.drape(high, { height: 2, atLeast: true })).toEqual(new WaypointPath(high).waypoints);
  const low = [1, 16, 40, 59].map((x) => ({ position: new Vector3(x, 2, 10), name: `${x}` }));
  const lifted = obstacles.drape(low, { height: 2, atLeast: true });
  expect(lifted.filter(({ name }) => name)).toEqual(low);
  expect(Math.min(...heightsOf(slab(60), new WaypointPath(lifted)))).toBeGreaterThan(2 - 0.05);
  expect(new WaypointPath(lifted).getBounds().max.y).toBeGreaterThan(6);
});

test.each([false, true])('atLeast lifts part of a path with handles, and leaves no corner (closed: %s)', (closed) => {
  const model = new Group().add(slab(60), block(30, 1.5, 10, 1, 3, 4));
  const given = [
    [4, 2, 8],
    [28, 8, 1],
    [32, 1, 8],
    [56, 8, 2],
  ].map(([x, back, on], time) => ({ position: [x, 2, 10], handleIn: [-back, 0, 0], handleOut: [on, 0, 0], time }));
  if (closed) given.push({ position: [30, 2, 40], time: 9 });
  const path = new WaypointPath(new Obstacles(model).drape(given, { height: 1, atLeast: true, closed }), { closed });
  expect(Math.min(...heightsOf(model, path))).toBeGreaterThan(1 - 0.025);
  expect(path.waypoints.length).toBeLessThan(60);
  for (const index of path.waypoints.keys()) {
    const [before, after] = [-1e-6, 1e-6].map((step) =>
      path.getTangentAtDistance(path.getWaypointDistance(index) + step),
    );
    expect(before.angleTo(after)).toBeLessThan(0.01);
  }
});

test('fields, times and cuts are carried over', () => {
  const given = [
    { position: [-40, 0, 0], hold: 1 },
    { position: [0, 0, 9], duration: 6, name: 'ford' },
    { position: [9, 0, 30], cut: true },
    { position: [40, 0, 30], duration: 2 },
  ];
  const waypoints = new Obstacles(terrain(1, { segments: 12 })).drape(given, { height: 1 });
  const ford = waypoints.findIndex(({ name }) => name === 'ford');
  const follower = new PathFollower(new Object3D(), new WaypointPath(waypoints));
  expect([follower.getWaypointTime(ford), follower.duration]).toEqual([expect.closeTo(7), expect.closeTo(9)]);
  expect(waypoints[ford + 1].cut).toBe(true);
});

test('errors name the place with no ground, however narrow, and bad options', () => {
  const obstacles = new Obstacles([slab(10), slab(10).translateX(10.01)]);
  expect(() =>
    obstacles.drape([
      [1, 1, 5],
      [18, 1, 5],
    ]),
  ).toThrow('waypoints 0 and 1: there is no ground below (10, 1, 5)');
  expect(() => obstacles.drape([[1, 1, 5], { position: [1, 1, 15], name: 'pier' }])).toThrow(
    'waypoint 1 ("pier"): there is no ground',
  );
  expect(() => obstacles.drape([], { height: -1 })).toThrow(/height is -1/);
  expect(() => obstacles.drape([], { atleast: true })).toThrow(/"atleast"/);
});

const steepestOf = (path) =>
  Math.max(...Array.from({ length: 2000 }, (_, i) => Math.abs(path.getTangentAt(i / 1999).y)));

test.each([
  [0.08, 1],
  [0.15, 1],
  [0.3, 1],
  [0.03, 60],
])('a kerb whose face is %d wide, crossed over %d of its length, becomes a ramp', (face, along) => {
  const section = new Shape().moveTo(0, 0).lineTo(40, 0).lineTo(40, 0.15).lineTo(face, 0.15);
  const pavement = new Mesh(new ExtrudeGeometry(section, { depth: 80, bevelEnabled: false })).translateZ(-40);
  const model = new Group().add(block(0, -0.5, 0, 100, 1, 100), pavement);
  const ends = [-1, 1].map((side) => [10 * side, 0, (side * along) / 2]);
  const path = new WaypointPath(new Obstacles(model).drape(ends, { height: 0.5 }));
  expect(steepestOf(path)).toBeLessThan(Math.sin(Math.PI / 9));
  expect(Math.min(...heightsOf(model, path))).toBeGreaterThan(0.45);
});

describe('a path from the ground to a deck', () => {
  const deck = [block(5, -0.5, 0, 110, 1, 18), block(35, 2.9, 0, 30, 0.2, 6)];
  const ramp = block(10, 1.4, 0, Math.hypot(20, 3), 0.2, 6).rotateZ(Math.atan2(3, 20));
  const ends = [
    [-10, 0.5, 0],
    [40, 3.5, 0],
  ];

  test.each([[ends], [[...ends].reverse()]])('keeps to the ramp, though the given line runs under it', (given) => {
    const obstacles = new Obstacles([...deck, ramp]);
    const path = new WaypointPath(obstacles.drape(given, { height: 0.5 }));
    expect(obstacles.getClearance(path).gap).toBeGreaterThan(0.4);
    expect(steepestOf(path)).toBeLessThan(0.2);
  });

  test('is refused if the deck lies over both ends', () => {
    const storeys = [deck[0], block(5, 2.9, 0, 110, 0.2, 18)];
    expect(() => new Obstacles(storeys).drape(ends, { height: 0.5 })).toThrow(/waypoints 0 and 1: .* through a floor/);
  });
});

describe('a closed path whose first point is repeated at the end', () => {
  const lap = [
    { position: [4, 1, 4], handleIn: [0, 0, 6], handleOut: [0, 0, -6] },
    { position: [16, 1, 4] },
    { position: [4, 1, 16] },
  ];

  test.each([
    ['beside a cliff', block(4, 4, 6, 2, 8, 2), { height: 0.5 }],
    ['beside a kerb', block(4, 0.1, 5.2, 2, 0.2, 2), { height: 0.5 }],
    ['lifted, with handles', block(4, 1, 12, 4, 2, 1), { height: 0.5, atLeast: true }],
  ])('is draped as it is without the repeat, %s', (_, obstacle, options) => {
    const obstacles = new Obstacles([block(10, -0.5, 10, 60, 1, 60), obstacle]);
    const [plain, repeated] = [lap, [...lap, lap[0]]].map((given) =>
      obstacles.drape(given, { closed: true, ...options }),
    );
    expect(repeated.slice(0, -1)).toEqual(plain);
    expect(repeated.at(-1).position).toEqual(plain[0].position);
  });

  test('keeps the duration that the repeat gives to the closing leg', () => {
    const given = [...lap, lap[0]].map((waypoint, index) => ({ ...waypoint, duration: index ? 3 : undefined }));
    const waypoints = new Obstacles(terrain(1, { segments: 12 })).drape(given, { height: 1, closed: true });
    expect(new PathFollower(new Object3D(), new WaypointPath(waypoints, { closed: true })).duration).toBeCloseTo(9);
  });
});
