import { Group, Line3, Object3D, Ray, Scene, Vector3 } from 'three';
import { TurretController } from 'three-path-follower';
import { DEGREE } from '../../support/geometry.js';

export const FRAME = 1 / 60;
export const GRAVITY = new Vector3(0, -9.81, 0);

export function child(parent, position = [0, 0, 0], object = new Object3D()) {
  object.position.fromArray(position);
  parent.add(object);
  return object;
}

/** Scene, hull, base, barrel and muzzle, each under the last. */
export function tankParts({ barrelAt, muzzleAt } = {}) {
  const scene = new Scene();
  const hull = child(scene, undefined, new Group());
  const base = child(hull);
  const barrel = child(base, barrelAt);
  return { scene, hull, base, barrel, muzzle: child(barrel, muzzleAt) };
}

export function tank({ yaw, pitch, barrelAt, muzzleAt, parts = tankParts({ barrelAt, muzzleAt }), ...options } = {}) {
  const turret = new TurretController({
    yaw: { object: parts.base, ...yaw },
    pitch: { object: parts.barrel, ...pitch },
    muzzle: parts.muzzle,
    ...options,
  });
  return { ...parts, turret };
}

export function ball({ muzzleAt, parts = tankParts({ muzzleAt }), ...options } = {}) {
  return { ...parts, turret: new TurretController({ object: parts.base, muzzle: parts.muzzle, ...options }) };
}

/** Parts with any offsets and rest rotations, on any mount. Some are unevenly scaled or mirrored. */
export function randomParts(random) {
  const scene = new Scene();
  const link = (parent, reach) => {
    const object = child(parent, random.point(reach).toArray());
    const size = () => random.between(0.5, 2) * (random.unit() < 0.15 ? -1 : 1);
    object.quaternion.copy(random.rotation());
    if (random.unit() < 0.6) object.scale.set(size(), size(), size());
    return object;
  };
  const hull = link(link(scene, 20), 3);
  const base = link(hull, 1);
  const barrel = link(random.unit() < 0.5 ? link(base, 0.5) : base, 0.5);
  return { scene, hull, base, barrel, muzzle: link(barrel, 1) };
}

/** The point at a yaw and a pitch, in degrees, from the origin. */
export const bearing = (yaw, pitch = 0, range = 10) =>
  new Vector3().setFromSphericalCoords(range, (90 - pitch) * DEGREE, yaw * DEGREE);

/** The bore as three's own matrices give it. */
export function sceneBore(object, forward = new Vector3(0, 0, 1)) {
  const origin = object.getWorldPosition(new Vector3());
  return new Ray(origin, forward.clone().transformDirection(object.matrixWorld));
}

export const miss = (object, point, forward) => sceneBore(object, forward).distanceToPoint(point);

/** Runs frames, calling `before` with the time at which each ends, and `after` once it has. */
export function run(turret, seconds, { delta = FRAME, before, after } = {}) {
  for (let frame = 1; frame <= Math.round(seconds / delta); frame++) {
    before?.(frame * delta);
    turret.update(delta);
    after?.(frame * delta);
  }
}

export function timeToLock(turret, delta, before) {
  for (let time = delta; time < 60; time += delta) {
    before?.(time);
    turret.update(delta);
    if (turret.onTarget) return time;
  }
  throw new Error('never locked');
}

/** Flies a shell in small steps, and returns how near it comes to a target that moves steadily. */
export function shellMiss({ origin, direction }, speed, gravity, position, velocity) {
  const step = 1e-3;
  const gap = origin.clone().sub(position);
  const closing = direction.clone().multiplyScalar(speed).sub(velocity);
  const leg = new Vector3();
  let nearest = Infinity;
  for (let time = 0; time < 15; time += step) {
    leg
      .copy(closing)
      .addScaledVector(gravity, step / 2)
      .multiplyScalar(step);
    const share = Math.min(1, Math.max(0, -gap.dot(leg) / leg.lengthSq()));
    nearest = Math.min(nearest, gap.clone().addScaledVector(leg, share).length());
    gap.add(leg);
    closing.addScaledVector(gravity, step);
  }
  return nearest;
}

export function recordEvents(turret) {
  const events = [];
  for (const type of ['locked', 'lost']) turret.addEventListener(type, () => events.push(type));
  return events;
}

/**
 * Fires a shell from the muzzle on each frame that ends on target, and flies them all. Returns how near each one that
 * had time to get there came to `enemy`. `before` and `after` run either side of the turret's update.
 */
export function battle({ turret, muzzle }, enemy, seconds, options = {}) {
  const { before, after, nextDelta = () => FRAME, holdFire = 0 } = options;
  const track = [];
  const shells = [];
  for (let time = 0; time < seconds; ) {
    const delta = nextDelta();
    time += delta;
    before?.(time, delta);
    turret.update(delta);
    track.push({ time, position: enemy.getWorldPosition(new Vector3()) });
    if (turret.onTarget && time > holdFire && time + turret.timeToImpact < seconds - 0.2)
      shells.push({ frame: track.length - 1, bore: sceneBore(muzzle) });
    after?.(time, delta);
  }
  const { projectileSpeed, gravity } = turret;
  const [gap, lastGap, nearest, origin] = [new Vector3(), new Vector3(), new Vector3(), new Vector3()];
  const leg = new Line3(lastGap, gap);
  return shells.map(({ frame, bore }) => {
    let miss = Infinity;
    for (let i = frame; i < track.length; i++) {
      const age = track[i].time - track[frame].time;
      lastGap.copy(gap);
      bore
        .at(projectileSpeed * age, gap)
        .addScaledVector(gravity, age ** 2 / 2)
        .sub(track[i].position);
      if (i > frame) miss = Math.min(miss, leg.closestPointToPoint(origin, true, nearest).length());
    }
    return miss;
  });
}
