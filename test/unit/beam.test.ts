import { DirectionalLight, Object3D, PerspectiveCamera, Scene, SpotLight, Vector3 } from 'three';
import { PathFollower, TurretController, WaypointPath } from 'three-path-follower';
import { describe, expect, test } from 'vitest';
import { expectPoint } from '../support/geometry.js';

const turnTowardX = {
  follower: (light) =>
    new PathFollower(
      light,
      new WaypointPath([
        [0, 0, 0],
        [10, 0, 0],
      ]),
    ).update(1),
  turret: (light) => new TurretController({ object: light, target: [10, 0, 0] }).update(10),
};

const targets = {
  'a camera in no scene': () => new PerspectiveCamera(),
  'an empty object in no scene': () => new Object3D(),
  'the scene': (light) => light.parent,
  'a child of the light': (light) => light.add(new Object3D()).children[0],
};

describe.each(Object.keys(turnTowardX))('a %s that turns a light', (kind) => {
  test.each(Object.keys(targets))('leaves its old target alone: %s', (name) => {
    for (const light of [new SpotLight(), new DirectionalLight()]) {
      const scene = new Scene().add(light);
      light.position.set(0, 0, 0);
      const target = targets[name](light);
      const { parent } = target;
      light.target = target;
      turnTowardX[kind](light);
      scene.updateMatrixWorld();
      expect(target.parent).toBe(parent);
      expect(target.position.toArray()).toEqual([0, 0, 0]);
      expectPoint(light.target.getWorldPosition(new Vector3()).sub(light.position), [1, 0, 0]);
    }
  });

  test('adds one target, however often it is made', () => {
    const light = new SpotLight();
    for (let i = 0; i < 3; i++) turnTowardX[kind](light);
    expect(light.children).toEqual([light.target]);
  });
});
