import { CatmullRomCurve3, Quaternion, Vector3 } from 'three';
import * as exported from 'three-path-follower';
import { describe, expect, test } from 'vitest';
import { angleBetween, expectPoint, expectRotation, turnBetween, ypr } from '../support/geometry.js';
import { seeded } from '../support/random.js';

const api = { ...exported };
const { blendRotation, slerpRotation, slerpRotationCosine, slerpVector, stepRotation, stepVector } = api;
const { point, rotation, between } = seeded(4);
const negated = (q) => new Quaternion(-q.x, -q.y, -q.z, -q.w);

describe('vectors', () => {
  test.each([
    ['lerpVector', 'lerp', 2, [0.3]],
    ['lerpVectorCosine', 'lerpCosine', 2, [0.3]],
    ['bilerpVector', 'bilerp', 4, [0.3, 0.8]],
    ['trilerpVector', 'trilerp', 8, [0.3, 0.8, 0.1]],
    ['cubicVector', 'cubic', 4, [0.3]],
    ['catmullRomVector', 'catmullRom', 4, [0.3]],
    ['hermiteVector', 'hermite', 4, [0.3, 0.4, -0.6]],
  ])('%s is %s on each coordinate, with any input as its target', (vectorForm, numberForm, count, numbers) => {
    const inputs = Array.from({ length: count }, () => point(9));
    const expected = ['x', 'y', 'z'].map((axis) => api[numberForm](...inputs.map((input) => input[axis]), ...numbers));
    expectPoint(api[vectorForm](...inputs, ...numbers), expected, 1e-13);
    inputs.forEach((_, i) => {
      const copies = inputs.map((input) => input.clone());
      expect(api[vectorForm](...copies, ...numbers, copies[i])).toBe(copies[i]);
      expectPoint(copies[i], expected, 1e-13);
      expect(copies.toSpliced(i, 1)).toEqual(inputs.toSpliced(i, 1));
    });
  });

  test("our tension is 1 − 2 × three's", () => {
    const points = [point(), point(), point(), point()];
    expectPoint(
      api.hermiteVector(...points, 0.5, 1 - 2 * 0.2, 0),
      new CatmullRomCurve3(points, false, 'catmullrom', 0.2).getPoint(0.5),
    );
  });

  test('slerpVector turns at an even rate in one plane while its length goes by lerp', () => {
    for (let i = 0; i < 100; i++) {
      const [a, b, t] = [point(5), point(5), between(0, 1)];
      const result = slerpVector(a, b, t);
      expect(angleBetween(a, result)).toBeCloseTo(t * angleBetween(a, b), 10);
      expect(angleBetween(result, b)).toBeCloseTo((1 - t) * angleBetween(a, b), 10);
      expect(result.length()).toBeCloseTo(api.lerp(a.length(), b.length(), t), 10);
    }
  });

  test('slerpVector copes with parallel, opposite and zero vectors', () => {
    for (const a of [new Vector3(0, 2, 0), new Vector3(2, 0, 0), point(3)]) {
      expectPoint(slerpVector(a, a.clone().multiplyScalar(3), 0.5), a.clone().multiplyScalar(2));
      expectPoint(slerpVector(new Vector3(), a, 0.25), a.clone().multiplyScalar(0.25));
      const [early, late] = [0.25, 0.75].map((t) => slerpVector(a, a.clone().multiplyScalar(-3), t));
      expect(angleBetween(a, early)).toBeCloseTo(Math.PI / 4, 10);
      expect(angleBetween(early, late)).toBeCloseTo(Math.PI / 2, 10);
      expect(late.length()).toBeCloseTo(2.5 * a.length(), 10);
    }
    expectPoint(slerpVector(new Vector3(), new Vector3(), 0.5), [0, 0, 0], 0);
  });

  test('stepVector moves by at most its step and lands exactly', () => {
    const to = new Vector3(0.3, 0.4, 0);
    expectPoint(stepVector(new Vector3(), to, 0.25), [0.15, 0.2, 0]);
    expect(stepVector(point(), to, Infinity)).toEqual(to);
    expect(stepVector(to, to, 0)).toEqual(to);
    expect(() => stepVector(to, to, -1)).toThrow(/maxDistance is -1/);
  });
});

describe('rotations', () => {
  test("slerpRotation agrees with three's, for either sign and either input as its target", () => {
    for (let i = 0; i < 100; i++) {
      const [a, b, t] = [rotation(), rotation(), between(0, 1)];
      const expected = a.clone().slerp(b, t);
      const [copyA, copyB] = [a.clone(), negated(b)];
      expectRotation(slerpRotation(copyA, b, t, copyA), expected, 1e-7);
      expectRotation(slerpRotation(a, copyB, t, copyB), expected, 1e-7);
    }
  });

  test('slerpRotation extrapolates, resolves tiny angles, and turns exact half turns', () => {
    expectRotation(slerpRotation(ypr(10), ypr(30), 2.5), ypr(60));
    expectRotation(slerpRotation(ypr(10), ypr(30), -1), ypr(-10));
    expectRotation(slerpRotation(ypr(0), ypr(1e-8), 0.5), ypr(5e-9), 1e-20);
    expectRotation(slerpRotation(ypr(0), new Quaternion(0, 1, 0, 0), 0.5), ypr(90));
    expectRotation(slerpRotationCosine(ypr(0), ypr(80), 1 / 3), ypr(20));
  });

  test('blendRotation passes through b and c, and is the nested slerp between', () => {
    const [a, b, c, d] = [rotation(), rotation(), rotation(), rotation()];
    expectRotation(blendRotation(a, b, c, d, 0), b);
    expectRotation(blendRotation(a, b, c, d, 1), c);
    expectRotation(blendRotation(a, b, c, d, 0.3), b.clone().slerp(c, 0.3).slerp(a.clone().slerp(d, 0.3), 0.42), 1e-7);
  });

  test('stepRotation turns by its step the short way, then gives an exact copy', () => {
    const [from, to] = [rotation(), rotation()];
    const stepped = stepRotation(from, to, 0.1);
    expect(turnBetween(from, stepped)).toBeCloseTo(0.1, 12);
    expect(turnBetween(stepped, to)).toBeCloseTo(turnBetween(from, to) - 0.1, 12);
    expect(stepRotation(from, to, Infinity).toArray()).toEqual(to.toArray());
    const stored = new Quaternion(...to.toArray().map(Math.fround));
    expect(stepRotation(stored, negated(stored), 1e-12).toArray()).toEqual(negated(stored).toArray());
    expect(() => stepRotation(from, to, -0.1)).toThrow(RangeError);
    expect(() => stepRotation(from, to, Infinity * 0)).toThrow(/maxAngle is NaN/);
  });
});
