import { reactive, ref } from '@vue/reactivity';
import { Object3D } from 'three';
import { Shake, SmoothNoiseLoop, TurretController } from 'three-path-follower';
import { describe, expect, test } from 'vitest';

describe.each([
  ['ref', (value) => ref(value).value],
  ['reactive', (value) => reactive({ value }).value],
])("in Vue's %s", (_, wrap) => {
  test('a turret aims, and its motors take settings', () => {
    const turret = wrap(new TurretController({ yaw: { object: new Object3D() } }));
    wrap(turret.yaw).speed = 0.5;
    turret.target = [10, 0, 0];
    turret.update(1);
    expect(turret.yawAngle).toBe(0.5);
  });

  test('a shake shakes as it does outside', () => {
    const [shake, inside, outside] = [wrap(new Shake()), new Object3D(), new Object3D()];
    shake.seed = 3;
    shake.apply(inside, 2);
    new Shake({ seed: 3 }).apply(outside, 2);
    expect(inside.position).toEqual(outside.position);
  });

  test('noise gives the same values', () => {
    expect(wrap(new SmoothNoiseLoop()).sample(0.3, 2)).toBe(new SmoothNoiseLoop().sample(0.3, 2));
  });
});
