import { Vector3 } from 'three';
import { expect, test } from 'vitest';
import { greatest, sweep } from '../../support/measure.js';
import { seeded } from '../../support/random.js';
import { block, makeCamera, onScreen } from '../subject/stage.js';
import { direct, land } from './stage.js';

test.each(sweep(12, 12, Math.round))(
  'a flight to the far side of a subject that is in view keeps it in view (seed %i)',
  (seed) => {
    const { between } = seeded(seed);
    const { camera, director } = direct(makeCamera(0, 2, 0));
    const statue = block(0.6, 1.8, 0.6, between(7, 12), 0.9, -20);
    const from = new Vector3().setFromCylindricalCoords(1, between(1.8, 3), 0.2);
    const shares: number[] = [];
    director.flyTo({ frame: statue, from });
    land(director, () => {
      const { x, y, z } = onScreen(camera, statue.position);
      shares.push(Math.max(Math.abs(x), Math.abs(y), z));
    });
    expect(greatest(shares)).toBeLessThan(1);
  },
);
