import { Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import { runSample } from '../../support/docs.js';
import { child, GRAVITY, run, sceneBore, shellMiss, tankParts } from '../turret/rigs.js';

describe('the tank recipe', () => {
  it('fires once, and hits a target that drives past 180 units away', async () => {
    const { scene, hull, base, barrel, muzzle } = tankParts({ barrelAt: [0.3, 1, 0.5], muzzleAt: [0, 0.1, 3] });
    hull.rotation.set(0.1, 0.5, -0.05);
    const enemy = child(scene, [150, 0, -100]);
    const velocity = new Vector3(5, 0, 9);
    const misses = [];
    const fire = (bore) => {
      expect(bore.origin.distanceTo(sceneBore(muzzle).origin)).toBeLessThan(1e-9);
      misses.push(shellMiss(bore, 70, GRAVITY, enemy.position, velocity));
    };
    const { animate } = await runSample('docs/turret.md', 'A tank', { base, barrel, muzzle, enemy, fire });
    run({ update: animate }, 6, { before: () => enemy.position.addScaledVector(velocity, 1 / 60) });
    expect(misses).toHaveLength(1);
    expect(misses[0]).toBeLessThan(0.05);
  });
});
