import { Group, Object3D, PerspectiveCamera, Vector3 } from 'three';
import { LookAround, PathFollower, WaypointPath } from 'three-path-follower';
import { describe, expect, test } from 'vitest';
import { anglesOf, DEGREE, turnBetween, ypr } from '../../support/angles.js';
import { drive, fly, missOf, play, record, tiltOf } from '../../support/follow.js';
import { axisOf, expectPoint } from '../../support/geometry.js';

const hall = [
  { position: [0, 0, 0], name: 'door' },
  { position: [10, 0, 0], hold: 5 },
  { position: [20, 0, 0], name: 'vase', hold: 5, userData: { floor: 2 } },
  { position: [40, 0, 0], name: 'bust' },
];
const circle = (radius, count = 12) =>
  Array.from({ length: count }, (_, i) => new Vector3(radius, 0, 0).applyQuaternion(ypr((360 * i) / count)));

/** Plays, and gives the velocity along x in each frame. */
function velocitiesOf(follower, seconds, hertz = 60) {
  const xs = [follower.object.position.x];
  play(follower, seconds, hertz, () => xs.push(follower.object.position.x));
  return xs.slice(1).map((x, i) => (x - xs[i]) * hertz);
}
const ratesOf = (values, hertz = 60) => values.slice(1).map((value, i) => (value - values[i]) * hertz);
const largest = (values) => Math.max(...values.map(Math.abs));
const outcomeOf = (promise) => Promise.race([promise, new Promise((resolve) => setTimeout(resolve, 0, 'pending'))]);

describe('goTo', () => {
  test('cruises past holds, within its acceleration and with no step in that, and fires each waypoint once', async () => {
    const follower = drive(hall, { speed: 4, acceleration: 2 });
    const events = record(follower);
    const trip = follower.goTo('bust');
    const first = velocitiesOf(follower, 6);
    expect([await outcomeOf(trip), follower.playing, follower.currentSpeed]).toEqual([
      'pending',
      false,
      expect.closeTo(4, 9),
    ]);
    const velocities = [0, ...first, ...velocitiesOf(follower, 8)];
    for (const velocity of velocities.slice(182, 598)) expect(velocity).toBeCloseTo(4, 4);
    expect(largest(ratesOf(velocities))).toBeCloseTo(2, 2);
    expect(largest(ratesOf(ratesOf(velocities)))).toBeLessThan(3);
    expect([await trip, follower.object.position.x, events, follower.update(1)]).toEqual([
      true,
      40,
      [0, 1, 2, 3],
      false,
    ]);
  });

  test.each([0.1, 2, 30])('takes a duration of %d s exactly, at any frame rate', async (duration) => {
    for (const hertz of [30, 150]) {
      const follower = drive(hall, { speed: 4 });
      play(follower, 1);
      const trip = follower.goTo(2, { duration });
      play(follower, duration - 1 / hertz, hertz);
      expect(await outcomeOf(trip)).toBe('pending');
      follower.update(1 / hertz);
      expect([await outcomeOf(trip), follower.time]).toEqual([true, follower.getWaypointTime('vase')]);
    }
  });

  test("with a duration of 0 it jumps at once, and fires the goal's event with its userData", async () => {
    const follower = drive(hall);
    const events = [];
    follower.addEventListener('waypoint', ({ name, userData }) => events.push([name, userData]));
    const trip = follower.goTo('vase', { duration: 0 });
    expect([follower.object.position.x, events]).toEqual([20, [['vase', { floor: 2 }]]]);
    expect([await trip, follower.update(1), events.length]).toEqual([true, false, 1]);
  });

  test('goes the shorter way round a closed path, over the seam and back', () => {
    const follower = drive(circle(10), { closed: true, speed: 9 });
    follower.goTo(1, { duration: 0 });
    const events = record(follower);
    for (const index of [10, 0, 1, 0]) {
      follower.goTo(index);
      play(follower, 4);
      expectPoint(follower.object.position, circle(10)[index]);
    }
    expect(events).toEqual(['back 0', 'loop', 'back 11', 'back 10', 11, 'loop', 0, 1, 'back 0']);
  });

  test.each(['once', 'repeat', 'pingpong', 'wait'])('reaches both ends of an open path with loop %s', (loop) => {
    const follower = drive(hall, { loop, speed: 20, easing: 'smoothstep' });
    for (const [index, x] of [
      [3, 40],
      [0, 0],
      [3, 40],
    ]) {
      follower.goTo(index);
      expect(largest(velocitiesOf(follower, 5))).toBeLessThan(20.01);
      expect(follower.object.position.x).toBeCloseTo(x, 8);
    }
  });

  test('stops for a turn on the spot, and keeps to the turn speed on a short leg', () => {
    const views = [0, 10, 10, 20, 20.1].map((x, i) => ({ position: [x, 0, 0], quaternion: ypr([0, 0, 90, 90, 0][i]) }));
    const follower = fly(views, { speed: 5, turnSpeed: 1 });
    const { position, quaternion } = follower.object;
    const last = quaternion.clone();
    follower.goTo(4);
    play(follower, 12, 60, () => {
      expect(60 * turnBetween(last, quaternion)).toBeLessThan(1.6);
      if (position.x < 15 && Math.abs(anglesOf(quaternion).yaw - 45) < 44) expect(position.x).toBeCloseTo(10, 9);
      last.copy(quaternion);
    });
    expectPoint(position, [20.1, 0, 0]);
  });

  test('ends on either side of a cut', async () => {
    const follower = drive([[0, 0, 0], [10, 0, 0], { position: [50, 0, 0], cut: true }, [60, 0, 0]], { speed: 10 });
    const events = record(follower);
    for (const index of [1, 2, 3, 1, 0, 2]) {
      const trip = follower.goTo(index);
      play(follower, 3);
      expect([await outcomeOf(trip), follower.object.position.x]).toEqual([
        true,
        expect.closeTo([0, 10, 50, 60][index], 8),
      ]);
    }
    expect(events.slice(0, 7)).toEqual([0, 1, 2, 3, 'back 2', 'back 1', 'back 0']);
  });

  test.each(
    Object.entries({
      pause: (follower) => follower.pause(),
      play: (follower) => follower.play(),
      seek: (follower) => follower.seek(0),
      drive: (follower) => follower.drive(1),
      scrubTo: (follower) => follower.scrubTo(0),
      release: (follower) => follower.release(),
      'another goTo': (follower) => follower.goTo(0),
      'removing the waypoint': (follower) => follower.path.removeWaypoint(3),
      'emptying the path': (follower) => Object.assign(follower, { path: new WaypointPath() }),
    }),
  )('gives false after %s', async (_, takeOver) => {
    const follower = drive(hall);
    const trip = follower.goTo('bust');
    play(follower, 0.5);
    takeOver(follower);
    follower.update(0.01);
    expect(await outcomeOf(trip)).toBe(false);
  });

  test('gives true when a listener at the goal sends it on, and false when one on the way pauses', async () => {
    const follower = drive(hall);
    const onward = [];
    follower.addEventListener('waypoint', ({ name }) => name === 'vase' && onward.push(follower.goTo('door')));
    follower.addEventListener('waypoint', ({ index, direction }) => index === 1 && direction < 0 && follower.pause());
    const trip = follower.goTo('vase');
    follower.update(100);
    follower.update(100);
    expect([await trip, await onward[0], follower.object.position.x]).toEqual([true, false, 10]);
  });

  test('fires its goal once, and gives true to a listener there, wherever the last frame falls', async () => {
    for (let hertz = 200; hertz < 5000; hertz *= 1.13) {
      const follower = drive(hall, { speed: 60 });
      const events = record(follower);
      const trips = [follower.goTo(1)];
      follower.addEventListener('waypoint', ({ index }) => index === 1 && trips.push(follower.goTo(3)));
      play(follower, 2.2, hertz);
      expect([await Promise.all(trips), events]).toEqual([
        [true, true],
        [0, 1, 2, 3],
      ]);
    }
  });

  test.each([1, 4])('called just short of its goal at speed %d, it stops there without passing it', (speed) => {
    const follower = drive(hall, { speed: 4 }).drive(speed);
    while (follower.distance < 10 - speed / 5) follower.update(0.01);
    const events = record(follower);
    follower.goTo(1);
    expect(Math.min(...velocitiesOf(follower, 2))).toBeGreaterThan(-1e-9);
    expect([follower.distance, events]).toEqual([expect.closeTo(10, 9), [1]]);
  });

  test('keeps its goal through edits, even one on every frame', async () => {
    const follower = drive(hall, { speed: 8 });
    const trip = follower.goTo('vase');
    play(follower, 1);
    follower.path.insertWaypoint(0, [-10, 0, 0]);
    const vase = new Vector3(20, 0, 0);
    play(follower, 2.5, 60, () => follower.path.setWaypoint(3, { position: vase.setX(vase.x + 0.002) }));
    play(follower, 0.6);
    expect([await outcomeOf(trip), follower.object.position.x]).toEqual([true, vase.x]);
  });

  test('refuses bad input, and carries on as it was', () => {
    const follower = drive(hall);
    expect(() => follower.goTo('urn')).toThrow(/"urn", but must be one of door, vase, bust/);
    expect(() => follower.goTo(4)).toThrow(RangeError);
    expect(() => follower.next({ duration: -1 })).toThrow(/duration/);
    expect(() => follower.drive(Number.NaN)).toThrow(/speed/);
    expect(() => follower.aimAt([0, Number.NaN, 0])).toThrow(/lookAt/);
    expect([follower.playing, follower.lookAt]).toEqual([true, undefined]);
  });
});

describe('next and previous', () => {
  test('go by the named waypoints, from between two as well, and no further than the last', async () => {
    const follower = drive(hall, { speed: 20 });
    follower.distance = 15;
    const places = [];
    for (const way of ['previous', 'previous', 'next', 'next', 'next', 'previous']) {
      const trip = follower[way]();
      play(follower, 3);
      places.push(`${follower.object.position.x} ${await trip}`);
    }
    expect(places).toEqual(['0 true', '0 false', '20 true', '40 true', '40 false', '20 true']);
  });

  test('keep going on round a closed path, however fast the clicks', () => {
    const follower = drive(circle(10, 4), { closed: true, speed: 30 });
    const events = record(follower);
    for (let click = 0; click < 5; click++) follower.next();
    play(follower, 5);
    expect(events).toEqual([0, 1, 2, 3, 'loop', 0, 1]);
  });
});

describe('drive', () => {
  test('reaches its speed at the acceleration, brakes, and reverses, past holds and times', () => {
    const timed = hall.map((waypoint, i) => ({ ...waypoint, time: 8 * i * i }));
    const follower = drive(timed, { acceleration: 2 });
    for (const [speed, seconds, x] of [
      [4, 7, 24],
      [0, 3, 28],
      [-2, 6, 17],
    ]) {
      play(follower.drive(speed), seconds, 60, () => follower.drive(speed));
      expect([follower.object.position.x, follower.currentSpeed]).toEqual(
        [x, Math.abs(speed)].map((value) => expect.closeTo(value, 4)),
      );
    }
  });

  test('brakes to stop on the end of a single pass, and finishes once', () => {
    const follower = drive(hall, { acceleration: 5 }).drive(10);
    const events = record(follower);
    expect(largest(ratesOf(velocitiesOf(follower, 8)))).toBeLessThan(5.001);
    expect([follower.object.position.x, events]).toEqual([40, [0, 1, 2, 3, 'finished']]);
  });

  test('banks by the real speed', () => {
    const follower = drive(circle(50, 48), { closed: true, speed: 2, bank: 1, acceleration: 50 }).drive(15);
    play(follower, 3);
    expect(Math.abs(tiltOf(follower.object))).toBeCloseTo(Math.atan(15 ** 2 / 50 / 9.81) / DEGREE, 0);
  });

  test('playing after it eases in, but after a pause starts at once', () => {
    const follower = drive(hall, { speed: 4 }).drive(0);
    follower.update(1);
    expect(largest(ratesOf([0, ...velocitiesOf(follower.play(), 1)]))).toBeLessThan(12.1);
    expect(velocitiesOf(follower.pause().play(), 0.1)[0]).toBeCloseTo(4, 4);
    follower.drive(1).update(0.3);
    expect(velocitiesOf(follower.pause().play(), 0.1)[0]).toBeCloseTo(4, 4);
  });
});

describe('the clock', () => {
  test('distance can be set, and turned into a time', () => {
    const follower = drive(hall, { speed: 2, acceleration: Infinity });
    expect([15, -1, 99].map((distance) => follower.getTimeAtDistance(distance))).toEqual(
      [12.5, 0, 30].map((time) => expect.closeTo(time, 9)),
    );
    follower.distance = 25;
    expect(follower.object.position.x).toBeCloseTo(25, 4);
  });

  test('a scrub that wraps goes on for ever, and the shorter way', () => {
    const follower = drive(circle(10), { closed: true, duration: 10 });
    for (let progress = 0; progress <= 3.25; progress += 0.25) play(follower.scrubTo(progress, { wrap: true }), 0.1);
    play(follower, 3);
    expect(follower.time).toBeCloseTo(32.5, 9);
    play(follower.scrubTo(-7.1, { wrap: true }), 3);
    expect(follower.time).toBeCloseTo(29, 9);
  });

  test('a scrub does not stop dead on a goal that is put in its way', () => {
    const follower = drive(hall.map(({ position }) => position)).scrubTo(1);
    const before = velocitiesOf(follower, 0.2, 1000);
    const after = velocitiesOf(follower.scrubTo(follower.progress + 0.001), 3, 1000);
    expect(largest(ratesOf([...before, ...after], 1))).toBeLessThan(3);
    expect(follower.update(1)).toBe(false);
  });

  test('the next path, assigned when one finishes, gets the rest of that update', () => {
    const line = (from) => new WaypointPath([from, from + 10].map((x) => [x, 0, 0]));
    const follower = new PathFollower(new Object3D(), line(0), { speed: 3 });
    follower.addEventListener('finished', () => {
      follower.path = line(follower.object.position.x);
      follower.play();
    });
    for (const velocity of velocitiesOf(follower, 12, 7)) expect(velocity).toBeCloseTo(3, 6);
  });
});

describe("loop: 'wait'", () => {
  const at = (time) => new Vector3(8 * time, 0, 3 * Math.sin(2 * time));

  test('catches up after a stall with no jump, at up to 1.25 times the pace', () => {
    const follower = drive(
      [0, 0.1, 0.2, 0.3].map((time) => ({ position: at(time), time })),
      { loop: 'wait' },
    );
    const events = record(follower);
    const velocities = [];
    for (let tick = 1, sent = 3; tick <= 80; tick++) {
      velocities.push(...velocitiesOf(follower, 0.1));
      while ((tick < 20 || tick > 23) && sent < tick + 3)
        follower.path.insertWaypoint(++sent, { position: at(sent / 10), time: sent / 10 });
    }
    expect(Math.min(...velocities)).toBeLessThan(0.5);
    expect(largest(velocities)).toBeLessThan(8 * 1.27);
    expect(largest(ratesOf(velocities, 1))).toBeLessThan(0.8);
    expectPoint(follower.object.position, at(8), 0.05);
    expect(events.slice(0, 80)).toEqual(Array.from({ length: 80 }, (_, i) => i));
    expect(follower.playing).toBe(true);
  });

  test('a waypoint that reshapes the leg that it is on does not move it', () => {
    const follower = drive(circle(10, 4).slice(0, 2), { loop: 'wait', speed: 3 });
    play(follower, 3);
    const before = follower.object.position.clone();
    follower.path.insertWaypoint(2, circle(10, 4)[2]);
    follower.update(1e-3);
    expect(follower.object.position.distanceTo(before)).toBeCloseTo(3e-3, 4);
    play(follower, 12);
    expectPoint(follower.object.position, circle(10, 4)[2]);
  });
});

describe('aiming', () => {
  test('aimAt eases to a moving target and back, and an aim that is cut short gives false', async () => {
    const follower = fly(hall, { speed: 1 });
    const bird = new Object3D().translateZ(9).translateY(4);
    const first = follower.aimAt([0, 0, -9]);
    play(follower, 0.5);
    const second = follower.aimAt(bird, { duration: 2 });
    play(follower, 2, 60, () => bird.translateX(0.05));
    follower.update(0);
    expect([await first, await outcomeOf(second), follower.lookAt]).toEqual([false, true, bird]);
    expect(missOf(follower.object, bird.position)).toBeLessThan(1e-6);
    follower.aimAt(null);
    play(follower, 1);
    expectPoint(axisOf(follower.object.quaternion, 0, 0, -1), [1, 0, 0]);
  });

  test('look turns a resting view about up and its own side, and never over the top', () => {
    const follower = fly([{ position: [0, 0, 0], quaternion: ypr(20, 30) }]).pause();
    follower.look = { yaw: 50 * DEGREE, pitch: -10 * DEGREE };
    expect(follower.update(0.1)).toBe(true);
    expect(turnBetween(follower.object.quaternion, ypr(70, 20))).toBeLessThan(1e-9);
    follower.look.pitch = 2;
    follower.update(0.1);
    expect(turnBetween(follower.object.quaternion, ypr(70, 90))).toBeLessThan(1e-9);
    follower.look.yaw = Number.NaN;
    expect(() => follower.update(0.1)).toThrow(/look.yaw/);
  });

  function hover(returnTime) {
    const bounds = { left: 100, top: 0, width: 400, height: 200 };
    const element = Object.assign(new EventTarget(), { style: {}, getBoundingClientRect: () => bounds });
    const send = (type) => element.dispatchEvent(Object.assign(new Event(type), { clientX: 500, clientY: 50 }));
    const follower = fly(hall);
    return { follower, send, look: new LookAround(follower, element, { mode: 'hover', yaw: 0.2, returnTime }) };
  }

  test('LookAround leans toward a hovering pointer, drifts back, and lets go of its element', () => {
    const { follower, look, send } = hover(1);
    send('pointermove');
    play(look, 3);
    expect(follower.look).toEqual({ yaw: expect.closeTo(-0.2, 9), pitch: expect.closeTo(0.025, 9) });
    send('pointerleave');
    play(look, 0.5);
    expect(follower.look.yaw).toBeCloseTo(-0.125, 1);
    play(look, 1.5);
    expect([follower.look, look.update(1)]).toEqual([{ yaw: 0, pitch: 0 }, false]);
    look.dispose();
    send('pointermove');
    expect(look.update(1)).toBe(false);
  });

  test('a new returnTime holds from that moment: the view neither snaps to centre nor springs back', () => {
    const { follower, look, send } = hover(Infinity);
    send('pointermove');
    send('pointerleave');
    play(look, 5);
    look.returnTime = 2;
    play(look, 0.2);
    expect(follower.look.yaw).toBeCloseTo(-0.2, 2);
    play(look, 3);
    look.returnTime = Infinity;
    play(look, 1);
    expect(follower.look.yaw).toBeCloseTo(0, 9);
  });
});

describe('the lens', () => {
  const zooms = [
    { position: [0, 0, 0], fov: 40, zoom: 1, values: { focus: 1 } },
    { position: [10, 0, 0], fov: 60, zoom: 4, values: { focus: 3 } },
  ];

  test("a rig's camera gets the fov and the zoom, and the rig faces as a camera does", () => {
    const camera = new PerspectiveCamera();
    const follower = fly(zooms, { camera }, new Group().add(camera)).seek(10);
    expect([camera.fov, camera.zoom, follower.forward.z]).toEqual([60, 4, -1]);
    expectPoint(camera.getWorldDirection(new Vector3()), [1, 0, 0]);
  });

  test('framedFor keeps the width on a screen that narrows while the follower rests', () => {
    const follower = fly(zooms, { framedFor: 2 }, new PerspectiveCamera(50, 2)).pause();
    const width = follower.object.projectionMatrix.elements[0];
    follower.object.aspect = 0.5;
    expect(follower.update(0.1)).toBe(true);
    expect(follower.object.projectionMatrix.elements[0]).toBeCloseTo(width, 9);
    follower.framedFor = null;
    follower.update(0.1);
    expect(follower.object.fov).toBe(40);
  });

  test('values are those of the place shown, and go when the path no longer has them', () => {
    const follower = fly(zooms);
    const pose = follower.getPoseAt(10);
    expect([follower.values, pose.values, pose.zoom]).toEqual([{ focus: 1 }, { focus: 3 }, 4]);
    follower.path = new WaypointPath(hall);
    follower.update(0);
    expect([follower.values, follower.getPoseAt(1, pose).values]).toEqual([{}, {}]);
  });
});

describe('a path that ends with a cut', () => {
  test.each([2, 3, 5, 7, 9, 11, 13])('is driven right to its end, past a timed wait (speed %i)', (speed) => {
    const views = [
      [-6, 4, -5],
      { position: [9, 4, 4], quaternion: ypr(40, -80) },
      { position: [-7, 6, 4], quaternion: ypr(speed, -40), time: 25 },
      { position: [-9, 9, -11], cut: true, time: 31 },
    ];
    for (let x = 0; x < 12; x++) {
      const follower = fly(views.with(0, [-x, 4, -5]), { speed }).drive(9);
      play(follower, 12, 10);
      expectPoint(follower.object.position, [-9, 9, -11]);
    }
  });

  test('counts as being at its last waypoint once it is there', async () => {
    const stops = [[0, 0, 0], [10, 0, 0], { position: [0, 0, 20], cut: true, hold: 2 }];
    const follower = fly(stops, { speed: 5 });
    follower.update(3);
    expect(await outcomeOf(follower.next())).toBe(false);
    follower.previous();
    play(follower, 10);
    expectPoint(follower.object.position, [10, 0, 0], 1e-6);
  });
});
