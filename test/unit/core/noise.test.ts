import { quadraticLoop, SmoothNoiseLoop } from 'three-path-follower/core';
import { describe, expect, test } from 'vitest';
import { seeded } from '../../support/random.js';

/** How much the slope just after `x` differs from the slope just before it. A jump in value shows as a huge one. */
const kink = (f, x, h = 1e-7) => Math.abs(f(x + h) - 2 * f(x) + f(x - h)) / h;

describe('quadraticLoop', () => {
  test('passes through its values with no kink, at the seam either', () => {
    const values = [3, -1, 4, 1, -5, 9, 2];
    const loop = quadraticLoop(values);
    values.forEach((value, i) => {
      expect(loop(i / 7)).toBeCloseTo(value, 10);
      expect(loop(i / 7 - 3)).toBeCloseTo(value, 10);
      expect(kink(loop, i / 7)).toBeLessThan(1e-2);
    });
  });

  test('refuses an even count and values that are not numbers', () => {
    expect(() => quadraticLoop([1, 2, 3, 4])).toThrow(RangeError);
    expect(() => quadraticLoop([])).toThrow(/length is 0/);
    expect(() => quadraticLoop([1, NaN, 3])).toThrow(/values\[1\] is NaN/);
  });
});

describe('SmoothNoiseLoop', () => {
  test.each([3, 4, 17, 256])('with %i points it uses its range, stays within ±1 and has no bias', (points) => {
    const noise = new SmoothNoiseLoop({ points, seed: points });
    const { between } = seeded(3);
    const values = Array.from({ length: 20_000 }, () => noise.sample(between(-2, 2), between(-5000, 5000)));
    const peak = Math.max(...values.map(Math.abs));
    expect(peak).toBeLessThanOrEqual(1);
    expect(peak).toBeGreaterThan(0.6);
    expect(Math.abs(values.reduce((sum, value) => sum + value) / values.length)).toBeLessThan(0.02);
  });

  test('has no kink at any control point or change of ring', () => {
    const noise = new SmoothNoiseLoop({ points: 6, life: 0.5 });
    for (let i = -6; i <= 6; i++) {
      expect(kink((x) => noise.sample(x, 1.3), i / 6)).toBeLessThan(1e-3);
      expect(kink((time) => noise.sample(0.37, time), i / 2)).toBeLessThan(1e-3);
    }
  });

  test.each([4, 0.1, 7.77])('time repeats smoothly with a period of %f s', (period) => {
    const noise = new SmoothNoiseLoop({ life: 1 / 1.3, period });
    const at = (time) => noise.sample(0.2, time);
    for (const time of [0, 0.03, 1.9]) expect(at(time + period)).toBeCloseTo(at(time), 10);
    expect(kink(at, period) * period).toBeLessThan(1e-3);
    expect(at(period / 2)).not.toBeCloseTo(at(0), 3);
  });

  test('depends on its seed alone, not on the order of sampling', () => {
    const times = [900, 0, 4.5];
    const run = (seed, order) => {
      const noise = new SmoothNoiseLoop({ seed });
      return order.map((time) => noise.sample(0.4, time));
    };
    expect(run(0.1, times)).toEqual(run(0.1, times.toReversed()).reverse());
    expect(run(0.1, times)).not.toEqual(run(0.2, times));
  });

  test('names a bad option or argument', () => {
    expect(() => new SmoothNoiseLoop({ points: 2 })).toThrow(/points is 2/);
    expect(() => new SmoothNoiseLoop({ life: 0 })).toThrow(/life is 0/);
    expect(() => new SmoothNoiseLoop({ peroid: 1 })).toThrow(/peroid/);
    expect(() => new SmoothNoiseLoop().sample(0, NaN)).toThrow(/time is NaN/);
  });
});
