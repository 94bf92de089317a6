import {
  AnimationClip,
  AnimationMixer,
  Bone,
  LoopOnce,
  Quaternion,
  QuaternionKeyframeTrack,
  Scene,
  Vector3,
} from 'three';
import { describe, expect, it } from 'vitest';
import { DEGREE, expectPoint } from '../../support/geometry.js';
import { ball, bearing, child, FRAME, miss, run, sceneBore, tank } from './rigs.js';

const raised = (angle) => new Quaternion().setFromAxisAngle(new Vector3(-1, 0, 0), angle).toArray();

/** A turret of bones, with a clip that kicks one of them up by 0.2, holds it there and brings it back. */
function rigged(build, name) {
  const scene = new Scene();
  const base = child(scene, undefined, new Bone());
  const barrel = child(base, undefined, new Bone());
  const parts = { scene, base, barrel, muzzle: child(barrel) };
  parts[name].name = 'kicked';
  const track = new QuaternionKeyframeTrack('kicked.quaternion', [0, 0.1, 0.5, 0.6], [0, 0.2, 0.2, 0].flatMap(raised));
  const mixer = new AnimationMixer(scene);
  const recoil = mixer.clipAction(new AnimationClip('recoil', -1, [track])).setLoop(LoopOnce, 1);
  const rig = build({ parts, target: bearing(40, 20) });
  const play = (seconds, after) => run(rig.turret, seconds, { before: () => mixer.update(FRAME), after });
  return { ...rig, mixer, recoil, play };
}

describe.each([
  ['two motors', tank, 'barrel'],
  ['a ball mount', ball, 'base'],
])('%s on bones', (_, build, name) => {
  it('aims on top of a recoil, also while the mixer holds it and writes nothing', () => {
    const { turret, muzzle, recoil, play } = rigged(build, name);
    play(1);
    recoil.play();
    play(0.15);
    play(0.3, () => {
      expectPoint(sceneBore(muzzle).direction, bearing(40, 20 + 0.2 / DEGREE, 1), 1e-6);
      expectPoint(turret.getBore().direction, sceneBore(muzzle).direction, 1e-6);
      expect(turret.aimError).toBeCloseTo(0.2, 6);
      expect(turret.onTarget).toBe(false);
    });
  });

  it.each([
    ['reset', (recoil) => recoil.reset().play()],
    ['stopped', (recoil) => recoil.stop().play()],
  ])(
    'is back on target after each of many shots, though the mixer saved an old aim, when the action is %s',
    (_, fire) => {
      const { turret, muzzle, recoil, play } = rigged(build, name);
      for (let shot = 0; shot < 30; shot++) {
        turret.target = bearing(10 * shot, 50 - 3 * shot);
        play(0.1);
        fire(recoil);
        play(1);
        expect(turret.onTarget).toBe(true);
        expect(miss(muzzle, turret.target)).toBeLessThan(1e-5);
      }
    },
  );

  it("is back on target after an action that starts between the mixer's update and the turret's", () => {
    const { turret, muzzle, mixer, recoil, play } = rigged(build, name);
    play(0.05);
    mixer.update(FRAME);
    recoil.play();
    turret.update(FRAME);
    play(0.3);
    recoil.stop();
    play(0.1);
    expect(miss(muzzle, turret.target)).toBeLessThan(1e-5);
  });
});

it('overwrites the rotation of a part that is no bone', () => {
  const { turret, base, barrel, muzzle } = tank({ target: bearing(40, 20) });
  turret.update(10);
  base.rotation.x = 1;
  barrel.quaternion.set(0, 1, 0, 0);
  expect(turret.update(FRAME)).toBe(true);
  expect(miss(muzzle, turret.target)).toBeLessThan(1e-9);
});
