import {
  bilerp,
  catmullRom,
  cubic,
  easings,
  hermite,
  lerp,
  lerpCosine,
  rescale,
  rescaleClamped,
  targetStep,
  trilerp,
} from 'three-path-follower/core';
import { describe, expect, test } from 'vitest';
import { seeded } from '../../support/random.js';

describe('lerp', () => {
  test('is exactly a at 0 and b at 1', () => {
    const { between } = seeded(1);
    for (let i = 0; i < 200; i++) {
      const [a, b] = [between(-1e9, 1e9), between(-1e-9, 1e-9)];
      expect([lerp(a, b, 0), lerp(a, b, 1), lerpCosine(a, b, 0), lerpCosine(a, b, 1)]).toEqual([a, b, a, b]);
    }
  });

  test('extrapolates, where its cosine form folds back', () => {
    expect(lerp(2, 4, 1.5)).toBe(5);
    expect(lerpCosine(2, 4, 1 / 3)).toBeCloseTo(2.5, 12);
    expect(lerpCosine(2, 4, 1.25)).toBeCloseTo(lerpCosine(2, 4, 0.75), 12);
  });

  test('bilerp and trilerp reproduce a function that is linear on each axis', () => {
    const f = (u, v, w = 0) => 1 + 2 * u - 3 * v + 5 * w + 7 * u * v - u * v * w;
    expect(bilerp(f(0, 0), f(1, 0), f(0, 1), f(1, 1), 0.3, 1.7)).toBeCloseTo(f(0.3, 1.7), 12);
    const corners = [0, 1, 2, 3, 4, 5, 6, 7].map((bits) => f(bits & 1, (bits >> 1) & 1, bits >> 2));
    expect(trilerp(...corners, 0.3, 0.6, -0.2)).toBeCloseTo(f(0.3, 0.6, -0.2), 12);
  });
});

describe('four-point curves', () => {
  const basis = (b, c, m0, m1, t) =>
    (2 * t ** 3 - 3 * t ** 2 + 1) * b +
    (t ** 3 - 2 * t ** 2 + t) * m0 +
    (t ** 3 - t ** 2) * m1 +
    (3 * t ** 2 - 2 * t ** 3) * c;

  test('each is the Hermite basis with its own slopes, and is exact at both ends', () => {
    const { between } = seeded(2);
    for (let i = 0; i < 200; i++) {
      const [a, b, c, d, t, tension, bias] = Array.from({ length: 7 }, () => between(-2, 2));
      const slope = (p, q, r) => ((1 - tension) * ((1 + bias) * (q - p) + (1 - bias) * (r - q))) / 2;
      expect(cubic(a, b, c, d, t)).toBeCloseTo(basis(b, c, c - a, d - b, t), 10);
      expect(catmullRom(a, b, c, d, t)).toBeCloseTo(basis(b, c, (c - a) / 2, (d - b) / 2, t), 10);
      expect(hermite(a, b, c, d, t, tension, bias)).toBeCloseTo(basis(b, c, slope(a, b, c), slope(b, c, d), t), 10);
      expect([hermite(a, b, c, d, 0, tension, bias), hermite(a, b, c, d, 1, tension, bias)]).toEqual([b, c]);
    }
  });
});

describe('rescale', () => {
  test('takes ranges that run backwards, and extrapolates', () => {
    expect(rescale(0, 10, 1, 0, 2.5)).toBe(0.75);
    expect(rescale(10, 0, 0, 1, 20)).toBe(-1);
  });

  test('its clamped form stays in the target range whichever way that runs', () => {
    expect([-5, 2.5, 50, Infinity].map((value) => rescaleClamped(0, 10, 1, 0, value))).toEqual([1, 0.75, 0, 0]);
    expect([-5, 50].map((value) => rescaleClamped(10, 0, 2, 4, value))).toEqual([4, 2]);
  });

  test('refuses an empty source range', () => {
    expect(() => rescale(3, 3, 0, 1, 3)).toThrow(RangeError);
    expect(() => rescaleClamped(3, 3, 0, 1, 3)).toThrow(/source range is empty/);
  });
});

describe('targetStep', () => {
  test('moves by at most the step, lands exactly, and stays inside its limits', () => {
    expect(targetStep(0, 1, -9, 9, 0.25)).toBe(0.25);
    expect(targetStep(0, -1, -9, 9, 0.25)).toBe(-0.25);
    expect(targetStep(0.1, 0.3, -9, 9, 0.7)).toBe(0.3);
    expect(targetStep(0, 100, -9, 9, Infinity)).toBe(9);
    expect(targetStep(20, 20, -9, 9, 0)).toBe(9);
  });

  test('refuses a negative step and crossed limits', () => {
    expect(() => targetStep(0, 1, 0, 1, -1)).toThrow(/step is -1/);
    expect(() => targetStep(0, 1, 2, 1, 1)).toThrow(/min is 2/);
  });
});

test('easings run from 0 to 1 through their known values at a quarter', () => {
  const quarter = {
    linear: 0.25,
    cosine: (2 - Math.SQRT2) / 4,
    quadIn: 1 / 16,
    quadOut: 7 / 16,
    smoothstep: 5 / 32,
    smootherstep: 53 / 512,
  };
  expect(Object.keys(easings)).toEqual(Object.keys(quarter));
  for (const [name, ease] of Object.entries(easings)) {
    expect([ease(0), ease(1)]).toEqual([0, 1]);
    expect(ease(0.25)).toBeCloseTo(quarter[name], 12);
  }
});
