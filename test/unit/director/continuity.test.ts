import { Box3, Group, OrthographicCamera, PerspectiveCamera, Quaternion, Vector3 } from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import { Director, PathFollower, WaypointPath } from 'three-path-follower';
import { expect, test } from 'vitest';
import { axisOf, expectPoint, expectRotation } from '../../support/geometry.js';
import { MotionMeter } from '../../support/MotionMeter.js';
import { seeded } from '../../support/random.js';

// Moves here take 1 s or more, over up to about 40 units and a whole turn. An eased one peaks at six times that a
// second squared. A step in velocity does not shrink with the frame, so at the higher rates it would far exceed these.
const MOST_ACCELERATION = 400;
const MOST_TURN_ACCELERATION = 60;

/** A scene with moving sources, and the calls that a program might make in it. Each returns what to check on arrival. */
function makeScene(seed, scale) {
  const { between, point, unit } = seeded(seed);
  const up = seed % 3 === 1 ? new Vector3(0, 0, 1) : new Vector3(0, 1, 0);
  const upright = (object) => Object.assign(object, { up: up.clone() });
  const anywhere = () =>
    point(10).projectOnPlane(up).setLength(between(5, 12)).addScaledVector(up, between(-3, 6)).multiplyScalar(scale);
  const subjects = [0, 1].map(() => point(scale));
  const pick = (list) => list[Math.floor(unit() * list.length)];
  const aimed = (position, lookAt) => {
    const view = upright(new PerspectiveCamera(between(25, 80)));
    view.position.copy(position);
    view.lookAt(lookAt);
    return view;
  };

  const camera = upright(
    seed % 4 === 3
      ? new OrthographicCamera(-scale, scale, scale, -scale, 0, 2000 * scale)
      : new PerspectiveCamera(50, 1.5, scale / 10, 2000 * scale),
  );
  camera.position.copy(anywhere());
  if (seed % 5 === 2)
    new Group()
      .add(camera)
      .rotateOnAxis(up, 1)
      .position.copy(point(3 * scale));
  camera.lookAt(subjects[0]);
  const controls = seed % 2 ? undefined : Object.assign(new OrbitControls(camera), { enabled: false });
  camera.lookAt(subjects[0]);
  const director = new Director(camera, { controls });

  const followers = subjects.map((lookAt) => {
    const first = anywhere();
    const ring = [0, 1, 2, 3, 4, 5].map((i) => first.clone().applyAxisAngle(up, (i * Math.PI) / 3));
    const path = new WaypointPath(ring, { closed: true, up });
    return new PathFollower(upright(new PerspectiveCamera(35)), path, { speed: 6 * scale, lookAt });
  });
  const chase = aimed(anywhere(), subjects[1]);
  const shows = (source, seen) => [director.play(source, { blend: between(1, 3) }), () => seen];
  const flies = (view, seen) => [director.flyTo(view, unit() < 0.5 ? {} : { duration: between(1, 3) }), () => seen];
  const calls = [
    () => shows(chase, chase),
    () => {
      const follower = pick(followers);
      return shows(follower, follower.object);
    },
    () => {
      const view = { position: anywhere(), lookAt: pick(subjects), zoom: between(0.5, 2) };
      return flies(view, aimed(view.position, view.lookAt));
    },
    () => {
      const view = aimed(anywhere(), unit() < 0.5 ? pick(subjects) : anywhere());
      return flies(view, view);
    },
    () =>
      flies(
        { frame: new Box3().setFromCenterAndSize(pick(subjects), new Vector3(4, 4, 4).multiplyScalar(scale)) },
        undefined,
      ),
    () => [director.release(), () => undefined],
  ];
  const step = (delta) => {
    chase.position.applyAxisAngle(up, -0.7 * delta);
    chase.lookAt(subjects[1]);
    director.update(delta);
    if (controls?.enabled) controls.update();
  };
  return {
    camera,
    up,
    step,
    call: () => pick(calls)(),
    wait: () => (unit() < 0.7 ? between(0, 1) ** 2 : between(1, 4)),
  };
}

const CASES = [0.01, 1, 1000].flatMap((scale, i) => [
  ...[0, 1, 2, 3].flatMap((n) => [30, 144].map((hertz) => [4 * i + n, scale, hertz, 30])),
  [12 + i, scale, 1000, 12],
]);

test.each(CASES)(
  'random calls keep the motion smooth and level, and end on their goals (seed %i, scale %f, %i Hz)',
  async (seed, scale, hertz, seconds) => {
    const { camera, up, step, call, wait } = makeScene(seed, scale);
    const meter = new MotionMeter(camera);
    const tally = { calls: 0, arrived: 0, settled: 0, tilt: 0 };
    let latest = () => undefined;
    for (let frame = 0, next = 0; frame < seconds * hertz || tally.settled < tally.calls; frame++) {
      for (; frame / hertz >= next && next < seconds; next += wait()) {
        const [promise, goal] = call();
        tally.calls++;
        promise.then((arrived) => {
          tally.settled++;
          if (arrived) latest = goal;
          if (arrived) tally.arrived++;
        });
      }
      step(1 / hertz);
      meter.read(1 / hertz);
      tally.tilt = Math.max(tally.tilt, Math.abs(axisOf(meter.quaternion, 1, 0, 0).dot(up)));
      await undefined;
      const goal = latest();
      latest = () => undefined;
      if (!goal) continue;
      expectPoint(camera.getWorldPosition(new Vector3()), goal.position, 1e-9 * scale);
      expectRotation(camera.getWorldQuaternion(new Quaternion()), goal.quaternion, 1e-9);
    }
    expect(tally.arrived).toBeGreaterThan(0);
    expect(tally.arrived).toBeLessThan(tally.calls);
    expect(tally.tilt).toBeLessThan(1e-6);
    expect((meter.largest.velocityStep * hertz) / scale).toBeLessThan(MOST_ACCELERATION);
    expect(meter.largest.turnRateStep * hertz).toBeLessThan(MOST_TURN_ACCELERATION);
  },
);
