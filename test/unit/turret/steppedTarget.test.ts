import { Object3D, Vector3 } from 'three';
import { TurretController } from 'three-path-follower';
import { expect, it } from 'vitest';

const VELOCITY = new Vector3(6, 0, -8);

function watch() {
  const target = new Vector3(0, 0, 100);
  return { target, turret: new TurretController({ object: new Object3D(), target, projectileSpeed: 70 }) };
}

it.each([
  [60, 120, 1e-9],
  [10, 60, 1e-9],
  [60, 144, 0.02],
  [60, 90, 0.02],
  [50, 60, 0.03],
])('a target that steps at %i Hz under %i Hz frames is led, and seen to stop', (steps, frames, within) => {
  const { target, turret } = watch();
  for (let frame = 1; frame <= 4 * frames; frame++) {
    target.set(0, 0, 100).addScaledVector(VELOCITY, Math.floor((frame * steps) / frames) / steps);
    turret.update(1 / frames);
    if (frame > 3 * frames) expect(turret.targetVelocity.distanceTo(VELOCITY) / 10).toBeLessThan(within);
  }
  for (let frame = 0; frame < 0.3 * frames; frame++) turret.update(1 / frames);
  expect(turret.targetVelocity.length()).toBe(0);
});

it('one hop soon after a rest is no motion', () => {
  const { target, turret } = watch();
  for (let frame = 0; frame < 30; frame++) {
    if (frame === 5) target.x = 40;
    turret.update(1 / 60);
    expect(turret.targetVelocity.length()).toBe(0);
  }
});
