import { reactive, ref } from '@vue/reactivity';
import { BoxGeometry, InstancedMesh, Object3D } from 'three';
import {
  PathFollower,
  PathInstances,
  Shake,
  SmoothNoiseLoop,
  TurretController,
  WaypointPath,
} from 'three-path-follower';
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

  test('a path takes edits, and a follower and a crowd go along it', () => {
    const path = wrap(
      new WaypointPath([
        [0, 0, 0],
        [10, 0, 0],
      ]),
    );
    const follower = wrap(new PathFollower(new Object3D(), path));
    const crowd = wrap(new PathInstances(new InstancedMesh(new BoxGeometry(), undefined, 1), path, { speed: 3 }));
    path.setWaypoint(1, [20, 0, 0]).tension = 1;
    follower.speed = 2;
    for (const each of [follower, crowd]) each.update(1);
    expect([path.length, follower.distance, crowd.distances[0]]).toEqual([20, 2, 3].map((n) => expect.closeTo(n, 9)));
  });

  test('noise gives the same values', () => {
    expect(wrap(new SmoothNoiseLoop()).sample(0.3, 2)).toBe(new SmoothNoiseLoop().sample(0.3, 2));
  });
});
