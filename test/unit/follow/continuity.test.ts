import { Object3D, PerspectiveCamera, Vector3 } from 'three';
import { PathFollower, WaypointPath } from 'three-path-follower';
import { expect, test } from 'vitest';
import { turnBetween, ypr } from '../../support/angles.js';
import { tiltOf } from '../../support/follow.js';
import { seeded } from '../../support/random.js';

const KINDS = ['along', 'keyed', 'subjects', 'timed'];

/** Rooms round a court, some with a hold or a turn on the spot. */
function makeRooms(kind, scale, { unit, between }) {
  const rooms = [];
  let time = 0;
  for (let i = 0; i < 7; i++) {
    const angle = (2 * Math.PI * (i + between(-0.2, 0.2))) / 7;
    const position = new Vector3(Math.cos(angle), between(0, 0.1), Math.sin(angle)).multiplyScalar(
      between(9, 11) * scale,
    );
    const view = () =>
      kind === 'along'
        ? {}
        : kind === 'subjects'
          ? { lookAt: [(i >> 1) * scale, 0, 0] }
          : { quaternion: ypr(between(-70, 70), between(-25, 25)) };
    const hold = unit() < 0.4 ? 0.7 : undefined;
    const timing = () => {
      if (kind !== 'timed') return {};
      time += between(2.2, 3.5);
      return { time };
    };
    rooms.push({ position, name: `room ${i}`, hold, ...view(), ...timing() });
    if (/keyed|timed/.test(kind) && unit() < 0.25) rooms.push({ position, ...view(), ...timing() });
  }
  return rooms;
}

/**
 * The worst step in a list of velocities, one for each frame, as a multiple of what is allowed. A step changes them within
 * two frames, where any smooth motion, however hard it accelerates, changes them as much in the frames beside those.
 */
function worstStep(velocities, floor) {
  const changes = velocities.slice(1).map((velocity, i) => velocity.distanceTo(velocities[i]));
  let worst = { size: 0, frame: 0 };
  for (let i = 3; i < changes.length - 3; i++) {
    const beside = Math.max(changes[i - 3], changes[i - 2], changes[i + 2], changes[i + 3]);
    const size = changes[i] / (floor + 4 * beside);
    if (!(size <= worst.size)) worst = { size, frame: i + 1 };
  }
  return worst;
}

function angularVelocity(from, to, seconds) {
  const { x, y, z, w } = to.clone().multiply(from.clone().invert());
  return new Vector3(x, y, z).setLength((Math.sign(w) * turnBetween(from, to)) / seconds);
}

/** Steers a camera at random for a while, and then sends it to a room. */
async function steerAtRandom(seed, hertz) {
  const random = seeded(seed);
  const { unit, between } = random;
  const pick = (list) => list[Math.floor(unit() * list.length)];
  const scale = pick([0.01, 1, 1000]);
  const kind = KINDS[seed % KINDS.length];
  const loop = pick(['once', 'repeat', 'pingpong']);
  const path = new WaypointPath(makeRooms(kind, scale, random), { closed: loop === 'repeat' });
  const camera = new PerspectiveCamera();
  // A pass that plays once ends at full speed unless it is given an acceleration.
  const options = { loop, acceleration: loop === 'once' ? 8 * scale : null, smoothing: 0.6 };
  const follower = new PathFollower(camera, path, kind === 'timed' ? options : { ...options, speed: 4 * scale });
  const [walker, statue] = [new Object3D(), new Object3D()];
  const log = [];
  const trips = [];
  const room = () => `room ${Math.floor(7 * unit())}`;
  const goTo = (name, options) => trips.push(follower.goTo(name, options));
  let isSteered = false;
  const calls = {
    goTo: () => goTo(room()),
    goToWithin: () => goTo(room(), { duration: between(15, 25) }),
    next: () => follower.next(),
    previous: () => follower.previous(),
    drive: () => follower.drive(pick([0, 1, 1]) * between(-5, 5) * scale),
    play: () => follower.progress < 1 && follower.play(),
    scrubTo: () => follower.scrubTo(follower.progress + between(-0.04, 0.04), { wrap: true }),
    track: () => {
      path.getPointAtDistance(follower.distance + between(-2, 2) * scale, walker.position);
      follower.track(walker.clone());
    },
    aimAt: () => follower.aimAt(pick([null, statue, [0, 3 * scale, scale]]), { duration: between(0.8, 2) }),
    edit: () => {
      if (!isSteered) return;
      const { position, name } = path.waypoints.find(({ name }) => name === 'room 3');
      const moved = random.point(0.3 * scale).add(position);
      for (const [i, waypoint] of [...path.waypoints.entries()])
        if (waypoint.position.equals(position)) path.setWaypoint(i, { ...waypoint, position: moved });
      log.push(name);
    },
  };
  const velocities = [];
  const turnRates = [];
  const call = (where) => {
    const name = pick(Object.keys(calls));
    log.push(`${name} ${where} frame ${velocities.length}`);
    calls[name]();
    if (/^(goTo|drive|play|scrub|track)/.test(name)) isSteered = /^(goTo|drive)/.test(name);
  };
  let listens = true;
  if (seed % 3) follower.addEventListener('waypoint', () => listens && unit() < 0.25 && call('in a listener at'));
  let tilt = 0;
  const run = (seconds) => {
    for (let frame = 0; frame < seconds * hertz; frame++) {
      const [position, quaternion] = [camera.position.clone(), camera.quaternion.clone()];
      statue.position.x = scale * Math.sin(velocities.length / hertz);
      follower.update(1 / hertz);
      velocities.push(position.sub(camera.position).multiplyScalar(hertz / scale));
      turnRates.push(angularVelocity(quaternion, camera.quaternion, 1 / hertz));
      tilt = Math.max(tilt, Math.abs(tiltOf(camera)));
    }
  };
  for (let i = 0; i < 12; i++) {
    run(pick([0, 0.2, 1, 2.5]) * unit());
    call('at');
  }

  listens = false;
  const name = room();
  follower.aimAt(null);
  const trip = follower.goTo(name, { duration: 12 });
  run(12.6);
  const arrived = await Promise.race([trip, 'still on its way']);
  expect(await Promise.all(trips)).toEqual(trips.map(() => expect.any(Boolean)));
  const story = `${kind}, ${loop}, scale ${scale}: ${log.join(', ')}`;
  const planned = follower.getPoseAt(follower.getWaypointTime(name));
  expect(arrived, story).toBe(true);
  expect(camera.position.distanceTo(path.waypoints.find((at) => at.name === name).position) / scale).toBeLessThan(1e-8);
  expect(turnBetween(camera.quaternion, planned.quaternion), story).toBeLessThan(1e-6);
  expect(tilt, story).toBeLessThan(1e-4);
  const [move, turn] = [worstStep(velocities, 40 / hertz), worstStep(turnRates, 20 / hertz)];
  expect(move.size, `velocity at frame ${move.frame} of ${story}`).toBeLessThan(1);
  expect(turn.size, `turn rate at frame ${turn.frame} of ${story}`).toBeLessThan(1);
}

const SEEDS = Array.from({ length: Number(process.env.SEEDS ?? 32) }, (_, seed) => seed);

test.each([30, 144, 900].flatMap((hertz) => SEEDS.map((seed) => [seed, hertz])))(
  'calls in any order keep the motion smooth and level, and end on the goal (seed %i, %i Hz)',
  steerAtRandom,
);

test('the measure of a step catches a pause', () => {
  const velocities = Array.from({ length: 20 }, (_, frame) => new Vector3(frame < 10 ? 4 : 0, 0, 0));
  expect(worstStep(velocities, 40 / 30).size).toBeGreaterThan(1);
});
