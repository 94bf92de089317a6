import { BoxGeometry, Line3, Mesh, Object3D, PlaneGeometry, Vector3 } from 'three';
import { flyOver, PathFollower, WaypointPath } from 'three-path-follower';
import { Obstacles } from 'three-path-follower/obstacles';
import { describe, expect, onTestFinished, test } from 'vitest';
import { judgeFilm, playFilm, simulateTrack } from '../support/films.js';
import { expectPoint } from '../support/geometry.js';

function expectCalm(film) {
  const { turn, offCentre, lean, still } = judgeFilm(film);
  expect(turn).toBeLessThan(30);
  expect(offCentre).toBeLessThan(0.5);
  expect(lean).toBeLessThan(30);
  expect(still).toBeLessThan(0.1);
}

function distanceToTrack(point, track) {
  const legs = track.slice(1).map(({ position }, index) => new Line3(track[index].position, position));
  return Math.min(...legs.map((leg) => leg.closestPointToPoint(point, true, new Vector3()).distanceTo(point)));
}

/** A recording along +X with a fix every second, at `speeds`. */
function along(speeds) {
  let x = 0;
  return [0, ...speeds].map((speed, time) => {
    x += speed;
    return { position: new Vector3(x, 0, 0), time };
  });
}
const repeat = (count, value) => Array(count).fill(value);
const riderAt = (film, time) => new PathFollower(new Object3D(), film.rider).getPoseAt(time).position;
const cutsOf = (waypoints) => waypoints.filter(({ cut }) => cut).map(({ time }) => time);

describe('the film is calm, with the rider upright, central and moving', () => {
  const shapes = [
    {},
    { shape: 'laps' },
    { shape: 'laps', repeats: 25 },
    { shape: 'shuttle' },
    { shape: 'shuttle', repeats: 12 },
  ];
  const faults = [
    {},
    { stops: 0.8, noise: 3 },
    { stops: 0.6, noise: 3, memory: 0.97, gaps: 3, timed: false },
    { gaps: 40 },
  ];
  const tracks = [50, 5000, 1e6]
    .flatMap((length) => shapes.flatMap((shape) => faults.map((fault) => ({ length, ...shape, ...fault }))))
    .map((options, seed) => ({ seed, ...options }));
  test.each(tracks)('on %j', (options) => expectCalm(flyOver(simulateTrack(options))));

  test.each([
    ['a stop indoors', { length: 50_000, stops: 0.9, noise: 10, count: 5000 }],
    ['ten laps a second', { length: 240_000, shape: 'laps', repeats: 600, count: 24_001 }],
  ])('with %s', (_, options) => expectCalm(flyOver(simulateTrack(options))));

  test('on a climb straight up', () => expectCalm(flyOver([new Vector3(), new Vector3(0, 50, 0)])));

  test.each([{ duration: 5 }, { duration: 200 }, { fov: 10 }, { fov: 120 }, { pace: 'recorded' }])(
    'with %j',
    (options) => expectCalm(flyOver(simulateTrack({ stops: 0.5, noise: 2 }), options)),
  );

  test('in a world whose up is Z', () => {
    Object3D.DEFAULT_UP.set(0, 0, 1);
    onTestFinished(() => void Object3D.DEFAULT_UP.set(0, 1, 0));
    const film = flyOver(simulateTrack().map(({ position: { x, y, z } }) => [x, -z, y]));
    expectCalm(film);
    expect(playFilm(film, { rate: 1 }).every(({ camera, rider }) => camera.z > rider.z)).toBe(true);
  });
});

describe('the rider', () => {
  test('goes from end to end in the duration, near the track and facing along it, with the camera behind', () => {
    const track = simulateTrack({ count: 300 });
    const film = flyOver(track, { duration: 45, fov: 35 });
    expect([film.rider.at(-1).time, film.camera.at(-1).time, film.camera[0].fov]).toEqual([45, 45, 35]);
    expectPoint(film.rider[0].position, track[0].position.toArray());
    expectPoint(film.rider.at(-1).position, track.at(-1).position.toArray());
    for (const { rider, camera } of playFilm(film, { rate: 3 }))
      expect(distanceToTrack(rider, track)).toBeLessThan(camera.distanceTo(rider) / 50);
    for (const { rider, riderQuaternion, camera } of playFilm(flyOver(along([100])), { rate: 1 })) {
      expectPoint(new Vector3(0, 0, 1).applyQuaternion(riderQuaternion), [1, 0, 0], 1e-6);
      expect([camera.x < rider.x, camera.y > rider.y]).toEqual([true, true]);
    }
  });

  test('rides the last leg of a closed track', () => {
    const square = [
      [0, 0, 0],
      [90, 0, 0],
      [90, 0, 90],
      [0, 0, 90],
    ];
    expectPoint(riderAt(flyOver(square, { closed: true }), 52.5), [0, 0, 45], 0.01);
  });

  test('keeps the small orbits of a longer flight, which are no tangle', () => {
    const orbits = simulateTrack({ shape: 'laps', repeats: 4, length: 250, count: 250, timed: false });
    const { rider } = flyOver([[-200, 0, 0], ...orbits, [200, 0, 0]]);
    expect(new WaypointPath(rider).length).toBeCloseTo(650, -1);
  });

  test.each([0, 300])('passes over a stray fix at %i, but rides a drawn spur', (index) => {
    const track = along(repeat(600, 5));
    track[index].position.z = 50_000;
    const reach = (waypoints) => Math.max(...flyOver(waypoints).rider.map(({ position }) => position.z));
    expect(reach(track)).toBeLessThan(1);
    expect(reach(track.map(({ position }) => position))).toBeGreaterThan(49_000);
  });
});

describe('the pace', () => {
  const track = along([...repeat(200, 2), ...repeat(100, 4)]);

  test('is even, unless it is to be as recorded', () => {
    expect(riderAt(flyOver(track), 40).x).toBeCloseTo((800 * 2) / 3, 1);
    expect(riderAt(flyOver(track, { pace: 'recorded' }), 20).x).toBeCloseTo(200, 1);
  });

  test('cuts an hour at rest to a moment', () => {
    const film = flyOver(along([...repeat(200, 2), ...repeat(3600, 0), ...repeat(200, 2)]), { pace: 'recorded' });
    const waiting = playFilm(film).filter(({ rider }) => Math.abs(rider.x - 400) < 0.5).length / 30;
    expect(waiting).toBeGreaterThan(0.2);
    expect(waiting).toBeLessThan(1);
  });

  test('is even where times are missing or run backwards', () => {
    for (const timeAt of [() => undefined, () => 7, (index) => -index]) {
      const film = flyOver(
        track.map(({ position }, index) => ({ position, time: timeAt(index) })),
        { pace: 'recorded' },
      );
      expect(riderAt(film, 30).x).toBeCloseTo(400, 1);
    }
  });
});

describe('both cut at once', () => {
  const broken = along([...repeat(100, 3), 20_000, ...repeat(200, 3)]);

  test('where a recording breaks off and goes on far away', () => {
    const { rider, camera } = flyOver(broken);
    expect([cutsOf(rider), cutsOf(camera)]).toEqual([[20], [20]]);
  });

  test('on a drawn track only where it says so', () => {
    const drawn = broken.map(({ position }) => ({ position }));
    expect(cutsOf(flyOver(drawn).rider)).toEqual([]);
    drawn[101].cut = true;
    expect(cutsOf(flyOver(drawn).camera)).toEqual([20]);
  });
});

describe('with a ground', () => {
  const heightAt = (x, z) => 200 * Math.sin(x / 150) * Math.cos(z / 120);
  const geometry = new PlaneGeometry(5000, 5000, 150, 150).rotateX(-Math.PI / 2);
  const { position } = geometry.attributes;
  for (let index = 0; index < position.count; index++)
    position.setY(index, heightAt(position.getX(index), position.getZ(index)));
  const hills = new Obstacles(new Mesh(geometry));

  test.each(['winding', 'laps', 'shuttle'])('a %s track under steep hills is ridden on them, and in sight', (shape) => {
    const track = simulateTrack({ shape, length: 3000 });
    for (const { position } of track) position.y = heightAt(position.x, position.z) - 10;
    const film = flyOver(track, { ground: hills });
    expectCalm(film);
    for (const { rider, camera } of playFilm(film, { rate: 13 })) {
      expect(hills.cast(rider, rider.clone().setY(1000))).toBe(Infinity);
      expect(hills.getGap(rider)).toBeLessThan(2);
      expect(hills.cast(rider, camera)).toBe(Infinity);
    }
  });

  test('the rider keeps to a floor that the track is on, under a bridge', () => {
    const floor = new Mesh(new PlaneGeometry(500, 500).rotateX(-Math.PI / 2));
    const ground = new Obstacles([floor, new Mesh(new BoxGeometry(8, 1, 50).translate(50, 6, 0))]);
    for (const { position } of flyOver(along([100]), { ground }).rider) {
      expect(position.y).toBeGreaterThan(0);
      expect(position.y).toBeLessThan(0.1);
    }
  });

  test('that is empty, the film is as without one', () => {
    expect(flyOver(along([100]), { ground: new Obstacles([]) })).toEqual(flyOver(along([100])));
  });
});

test.each([
  [[], {}, /never leaves one place/],
  [along([0, 0]), {}, /never leaves one place/],
  [
    [
      [0, 0, 0],
      [1, Number.NaN, 0],
    ],
    {},
    /waypoint/,
  ],
  [along([9]), { duration: 0 }, /duration/],
  [along([9]), { pace: 'fast' }, /pace/],
  [along([9]), { ground: new Mesh() }, /ground.*an Obstacles/],
  [along([9]), { speed: 3 }, /speed/],
])('bad input is refused by its cause (%#)', (track, options, message) => {
  expect(() => flyOver(track, options)).toThrow(message);
});
