import { Quaternion, Vector3 } from 'three';
import { ImprovedNoise } from 'three/addons/math/ImprovedNoise.js';
import { lerpVector, SmoothNoiseLoop, slerpRotation, stepRotation } from 'three-path-follower';
import { seeded } from '../support/random.js';
import { race } from './harness.js';
import { randomShares } from './inputs.js';

const CALLS = 4096;
const random = seeded(1);
const shares = randomShares(CALLS);
const points = Array.from({ length: 257 }, () => random.point(9));
const turns = Array.from({ length: 257 }, random.rotation);
const [point, turn] = [new Vector3(), new Quaternion()];
const values = new Float64Array(CALLS);

// Each entrant has a loop of its own, so that the engine can inline the one call in it.
const versus = (title, ours, three) => race(title, { ours, peers: { three }, operations: CALLS, target: 1 });

versus(
  'lerpVector',
  () => {
    for (let i = 0; i < CALLS; i++) lerpVector(points[i & 255], points[(i & 255) + 1], shares[i], point);
  },
  () => {
    for (let i = 0; i < CALLS; i++) point.lerpVectors(points[i & 255], points[(i & 255) + 1], shares[i]);
  },
);

versus(
  'slerpRotation',
  () => {
    for (let i = 0; i < CALLS; i++) slerpRotation(turns[i & 255], turns[(i & 255) + 1], shares[i], turn);
  },
  () => {
    for (let i = 0; i < CALLS; i++) turn.slerpQuaternions(turns[i & 255], turns[(i & 255) + 1], shares[i]);
  },
);

versus(
  'stepRotation',
  () => {
    for (let i = 0; i < CALLS; i++) stepRotation(turns[i & 255], turns[(i & 255) + 1], shares[i], turn);
  },
  () => {
    for (let i = 0; i < CALLS; i++) turn.copy(turns[i & 255]).rotateTowards(turns[(i & 255) + 1], shares[i]);
  },
);

const [loop, improved] = [new SmoothNoiseLoop(), new ImprovedNoise()];
versus(
  'SmoothNoiseLoop, beside ImprovedNoise',
  () => {
    for (let i = 0; i < CALLS; i++) values[i] = loop.sample(shares[i], i / 60);
  },
  () => {
    for (let i = 0; i < CALLS; i++) values[i] = improved.noise(17 * shares[i], i / 60, 0.5);
  },
);
