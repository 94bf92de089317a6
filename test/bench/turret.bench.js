import { Group, MathUtils, Matrix4, Object3D, Quaternion, Scene, Vector3 } from 'three';
import { PathFollower, TurretController, WaypointPath } from 'three-path-follower';
import { seeded } from '../support/random.js';
import { allocation, race } from './harness.js';

const COUNT = 1000;
const DELTA = 1 / 60;
/** Radians a second. The target circles at about 0.5, so one speed keeps up and the other never does. */
const TRACKING = 3;
const SLEWING = 0.05;

/** Turrets on tilted hulls, under a target that circles them. `build` returns one turret's work for a frame. */
function battery(build, makeTarget = () => new Vector3()) {
  const random = seeded(1);
  const scene = new Scene();
  const target = makeTarget(scene);
  const position = target.position ?? target;
  const updates = Array.from({ length: COUNT }, () => {
    const hull = new Group();
    hull.position.copy(random.point(30)).setY(0);
    hull.rotation.set(random.between(-0.2, 0.2), random.between(-3, 3), random.between(-0.2, 0.2));
    scene.add(hull);
    return build(hull, target);
  });
  let time = 0;
  return () => {
    time += DELTA;
    position.set(100 * Math.sin(time / 2), 40 + 10 * Math.sin(time), 100 * Math.cos(time / 2));
    for (let i = 0; i < COUNT; i++) updates[i].update(DELTA);
  };
}

function child(parent, x, y, z) {
  const object = new Object3D();
  object.position.set(x, y, z);
  parent.add(object);
  return object;
}

const ball = (options) => (hull, target) => new TurretController({ object: child(hull, 0, 1, 0), target, ...options });

const motors = (yaw, pitch, options) => (hull, target) => {
  const base = child(hull, 0, 1, 0);
  const barrel = child(base, 0.2, 0.5, 0.3);
  const muzzle = options?.projectileSpeed ? child(barrel, 0, 0.1, 2) : undefined;
  return new TurretController({
    yaw: { object: base, ...yaw },
    pitch: { object: barrel, ...pitch },
    muzzle,
    target,
    ...options,
  });
};

/** A turret with a listener must measure its error on every update, and not only when asked. */
const heard = (build) => (hull, target) => {
  const turret = build(hull, target);
  turret.addEventListener('locked', () => {});
  return turret;
};

const TURN = 2 * Math.PI;
const before = new Quaternion();
const goal = new Quaternion();
const matrix = new Matrix4();
const local = new Vector3();

/** The usual recipe, on one object. */
class LookAt {
  constructor(hull, target, speed) {
    this.object = child(hull, 0, 1, 0);
    this.target = target;
    this.speed = speed;
  }

  update(delta) {
    const { object } = this;
    before.copy(object.quaternion);
    object.lookAt(this.target);
    object.quaternion.copy(before.rotateTowards(object.quaternion, this.speed * delta));
  }
}

/** The leanest that three allows: the goal is built in scratch values, and the object is written once. */
class MatrixLookAt extends LookAt {
  update(delta) {
    const { object } = this;
    object.parent.worldToLocal(local.copy(this.target));
    goal.setFromRotationMatrix(matrix.lookAt(local, object.position, object.up));
    object.quaternion.rotateTowards(goal, this.speed * delta);
  }
}

/** Two motors as people write them: `worldToLocal`, two `atan2` and clamped steps, with no offsets or limits. */
class MotorsByHand extends LookAt {
  barrel = child(this.object, 0, 0.5, 0);

  update(delta) {
    const { object, barrel } = this;
    const most = this.speed * delta;
    const { x, y, z } = object.parent.worldToLocal(local.copy(this.target)).sub(object.position);
    const yawGap = Math.atan2(x, z) - object.rotation.y;
    const pitchGap = -Math.atan2(y - barrel.position.y, Math.sqrt(x * x + z * z)) - barrel.rotation.x;
    object.rotation.y += MathUtils.clamp(yawGap - TURN * Math.round(yawGap / TURN), -most, most);
    barrel.rotation.x += MathUtils.clamp(pitchGap, -most, most);
  }
}

for (const [state, speed] of Object.entries({ tracking: TRACKING, slewing: SLEWING })) {
  const peer = (Peer) => battery((hull, target) => new Peer(hull, target, speed));
  const run = (title, build, peers, target) =>
    race(`1,000 turrets, ${state}: ${title}`, { ours: battery(build), peers, operations: COUNT, target });
  run('ball mount', ball({ speed }), { 'Object3D.lookAt': peer(LookAt) }, 2);
  run('ball mount, leanest peer', ball({ speed }), { 'Matrix4.lookAt': peer(MatrixLookAt) });
  run('two motors', motors({ speed }, { speed }), { 'by hand': peer(MotorsByHand) }, 1);
  run('ball mount, listener', heard(ball({ speed })), { 'Object3D.lookAt': peer(LookAt) });
  run('two motors, listener', heard(motors({ speed }, { speed })), { 'by hand': peer(MotorsByHand) });
}

/** Each of 40 turrets asks about each of 300 candidates, which `makeCandidate` makes from an object. */
function survey(options, makeCandidate = (object) => object) {
  const random = seeded(2);
  const scene = new Scene();
  const build = motors({}, { min: -0.2, max: 1.2 }, options);
  const turrets = Array.from({ length: 40 }, () => build(child(scene, ...random.point(30).setY(0)), null));
  const candidates = Array.from({ length: 300 }, () =>
    makeCandidate(child(scene, ...random.point(100).setY(0)), random),
  );
  const result = turrets[0].solve(candidates[0]);
  return () => {
    for (const turret of turrets) for (const candidate of candidates) turret.solve(candidate, result);
  };
}

const road = new WaypointPath(Array.from({ length: 16 }, (_, i) => [15 * i - 120, 0, 60 + 12 * (i % 2)]));
const onRoad = (object, random) => new PathFollower(object, road, { speed: 8 }).seek(random.between(0, 30));

const shells = { projectileSpeed: 70, gravity: [0, -9.81, 0] };
const heavy = { speed: 1, acceleration: 2 };
const tank = motors({ ...heavy, min: -2.6, max: 2.6 }, { ...heavy, min: -0.1, max: 1.2 }, shells);
race('1,000 tanks with limits, acceleration and lead', { ours: battery(tank), operations: COUNT });
race('solve, 40 turrets by 300 objects', { ours: survey() });
race('solve, 40 turrets by 300 followers, with lead', { ours: survey(shells, onRoad) });

const kinds = {
  'ball mount': battery(ball({ speed: TRACKING })),
  'ball mount, slewing': battery(ball({ speed: SLEWING })),
  'ball mount with a cone and lead': battery(ball({ speed: 1, coneAngle: 2, ...shells })),
  'two motors': battery(motors({ speed: TRACKING }, { speed: TRACKING })),
  'two motors, slewing': battery(motors({ speed: SLEWING }, { speed: SLEWING })),
  'tank aiming at an object': battery(tank, (scene) => child(scene, 0, 0, 0)),
  'tank with a given velocity': battery(motors(heavy, heavy, { ...shells, targetVelocity: [1.5, 0, 2.5] })),
  'yaw alone': battery((hull, target) => new TurretController({ yaw: { object: child(hull, 0, 1, 0) }, target })),
  'tank out of range': battery(motors(heavy, heavy, { ...shells, projectileSpeed: 10 })),
};
for (const [kind, run] of Object.entries(kinds)) allocation(`update: ${kind}`, run, COUNT);
allocation('solve', survey(), 40 * 300);
