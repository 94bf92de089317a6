import { type Object3D, Vector3 } from 'three';
import { SmoothNoiseLoop } from '../core/SmoothNoiseLoop.js';
import { checkBetween, checkChoice, checkFinite, checkKeys, checkPositive, checkSigned } from '../input/check.js';
import { checkObject3D, type PointInput, readPoint } from '../input/points.js';
import { Quat } from '../math/Quat.js';
import { Jolts } from './Jolts.js';
import { PRESETS, type ShakePreset } from './presets.js';

/** Options of a `Shake`. Each is also a live property of it. */
export interface ShakeOptions {
  /** Gives `rotation`, `position` and `frequency` their defaults. Default `'handheld'`. */
  preset?: ShakePreset;
  /** The largest turn about each of the object's own axes, in radians: one number for all three, or a vector. */
  rotation?: number | PointInput;
  /** The largest shift along each of the object's own axes, in scene units: one number for all three, or a vector. */
  position?: number | PointInput;
  /** About how many times a second it sways to and fro. */
  frequency?: number;
  /** Equal seeds shake alike. Default 0. */
  seed?: number;
  /** Seconds after which it repeats exactly and smoothly. Default `Infinity`. */
  period?: number;
  /** Scales the steady shake, but not jolts. Default 1. */
  intensity?: number;
}

type ShakeSettings = Required<Omit<ShakeOptions, 'rotation' | 'position'>> & {
  rotation: number | Vector3;
  position: number | Vector3;
};

/** A position and an orientation. */
interface Placed {
  readonly position: Vector3;
  readonly quaternion: Quat;
}

/** Three of rotation, then three of position. Each reads the ring three points from the last, so they share none. */
const CHANNELS = 6;
const RING_PLACES = /* @__PURE__ */ new Float64Array([1 / 36, 7 / 36, 13 / 36, 19 / 36, 25 / 36, 31 / 36]);
/** A quicker tremor rides on the sway: its multiple of the frequency, and its share of the largest offset. */
const TREMOR_RATE = 3.1;
const TREMOR_SHARE = 0.2;

const offsets = /* @__PURE__ */ new Float64Array(CHANNELS);
const tremors = /* @__PURE__ */ new Float64Array(CHANNELS);
const shift = /* @__PURE__ */ new Vector3();
const turn = /* @__PURE__ */ new Quat();

/** What `apply` found and left on each object, and the first `count` of `by` are the shakes that are on it. */
const shakenObjects = /* @__PURE__ */ new WeakMap<
  Object3D,
  { before: Placed; after: Placed; by: Shake[]; count: number }
>();

function readReach(value: unknown, label: string): number | Vector3 {
  if (typeof value !== 'object' || value === null) return checkBetween(value, label, 0, 1e9);
  const reach = readPoint(value, label);
  for (const axis of ['x', 'y', 'z'] as const) checkBetween(reach[axis], `${label}.${axis}`, 0, 1e9);
  return Object.freeze(reach) as Vector3;
}

const newPlaced = (): Placed => ({ position: new Vector3(), quaternion: new Quat() });

/** Camera shake that is a pure function of time. Give it to a `PathFollower`, or `apply` and `revert` it yourself. */
export class Shake {
  readonly isShake = true;
  /** @internal The time to sample, in seconds. */
  time = 0;
  /** @internal */
  readonly jolts = new Jolts();
  #settings!: ShakeSettings;
  #sway!: SmoothNoiseLoop;
  #tremor!: SmoothNoiseLoop;
  readonly #reach = new Float64Array(CHANNELS);

  constructor(options: ShakeOptions = {}) {
    this.#configure(options);
  }

  /** Setting it also resets `rotation`, `position` and `frequency`. */
  get preset(): ShakePreset {
    return this.#settings.preset;
  }
  set preset(preset: ShakePreset) {
    const { seed, period, intensity } = this.#settings;
    this.#configure({ preset, seed, period, intensity });
  }

  /** The largest turn about each axis, in radians. */
  get rotation(): number | Vector3 {
    return this.#settings.rotation;
  }
  set rotation(rotation: number | PointInput) {
    this.#configure({ ...this.#settings, rotation });
  }

  /** The largest shift along each axis, in scene units. */
  get position(): number | Vector3 {
    return this.#settings.position;
  }
  set position(position: number | PointInput) {
    this.#configure({ ...this.#settings, position });
  }

  /** Sways a second. */
  get frequency(): number {
    return this.#settings.frequency;
  }
  set frequency(frequency: number) {
    this.#configure({ ...this.#settings, frequency });
  }

  /** Equal seeds shake alike. */
  get seed(): number {
    return this.#settings.seed;
  }
  set seed(seed: number) {
    this.#configure({ ...this.#settings, seed });
  }

  /** Seconds after which it repeats, or `Infinity`. */
  get period(): number {
    return this.#settings.period;
  }
  set period(period: number) {
    this.#configure({ ...this.#settings, period });
  }

  /** Scales the steady shake, but not jolts. It may be set every frame. */
  get intensity(): number {
    return this.#settings.intensity;
  }
  set intensity(intensity: number) {
    this.#settings.intensity = checkBetween(intensity, 'intensity', 0, 1e6);
  }

  /** Adds a jolt that dies away within a second. Strength 1, the default, peaks at three times the largest offset. */
  impulse(strength = 1): void {
    this.jolts.strike(checkBetween(strength, 'strength', -1e6, 1e6));
  }

  /** Shakes an object as at `time` seconds, on top of any other shake. Call it just before rendering, and `revert` just after. */
  apply(object: Object3D, time: number): void {
    checkSigned(time, 'time');
    let shaken = shakenObjects.get(checkObject3D(object, 'object'));
    if (!shaken) {
      shaken = { before: newPlaced(), after: newPlaced(), by: [], count: 0 };
      shakenObjects.set(object, shaken);
    }
    const { before, after, by } = shaken;
    const place = by.indexOf(this);
    const isAsLeft = object.position.equals(after.position) && after.quaternion.equals(object.quaternion);
    if (!isAsLeft || (place >= 0 && place < shaken.count)) this.revert(object);
    if (shaken.count === 0) copyPlaced(object, before);
    by[shaken.count++] = this;
    this.time = time;
    this.jolts.show(this);
    copyPlaced(object, after);
    this.addTo(after);
    copyPlaced(after, object);
    if (!object.matrixAutoUpdate) object.updateMatrix();
  }

  /** Takes all shake off again, exactly. A position or orientation that has been set since `apply` is left as set. */
  revert(object: Object3D): void {
    const shaken = shakenObjects.get(object);
    if (!shaken?.count) return;
    shaken.count = 0;
    if (object.position.equals(shaken.after.position)) object.position.copy(shaken.before.position);
    if (shaken.after.quaternion.equals(object.quaternion)) object.quaternion.copy(shaken.before.quaternion);
    if (!object.matrixAutoUpdate) object.updateMatrix();
  }

  /** The options as they stand, which `new Shake` takes back. Jolts are not part of them. */
  toJSON(): ShakeOptions {
    const { rotation, position, period, ...rest } = this.#settings;
    const plain = (reach: number | Vector3): number | number[] => (typeof reach === 'number' ? reach : reach.toArray());
    return { ...rest, rotation: plain(rotation), position: plain(position), ...(period < Infinity && { period }) };
  }

  /** @internal Adds the offsets at `time` to a pose, along and about its own axes. */
  addTo({ position, quaternion }: Placed): void {
    const reach = this.#reach;
    this.#sway.sampleMany(RING_PLACES, this, offsets);
    this.#tremor.sampleMany(RING_PLACES, this, tremors);
    const { intensity } = this.#settings;
    for (let i = 0; i < CHANNELS; i++)
      offsets[i] = intensity * ((1 - TREMOR_SHARE) * offsets[i] + TREMOR_SHARE * tremors[i]);
    this.jolts.addTo(offsets, this);
    for (let i = 0; i < CHANNELS; i++) offsets[i] *= reach[i];

    position.add(shift.fromArray(offsets, 3).applyQuaternion(quaternion));
    // Yaw, pitch and roll in turn. Half of each angle stands in for its tangent, which errs on the small side.
    const x = offsets[0] / 2;
    const y = offsets[1] / 2;
    const z = offsets[2] / 2;
    turn.x = x + y * z;
    turn.y = y - x * z;
    turn.z = z - x * y;
    turn.w = 1 + x * y * z;
    quaternion.setProduct(quaternion, turn.normalize());
  }

  #configure(options: ShakeOptions): void {
    checkKeys(options, 'the shake options', [
      'preset',
      'rotation',
      'position',
      'frequency',
      'seed',
      'period',
      'intensity',
    ]);
    const { preset = 'handheld', seed = 0, period = Infinity, intensity = 1 } = options;
    const defaults = PRESETS[checkChoice(preset, 'preset', Object.keys(PRESETS) as ShakePreset[])];
    const { rotation = defaults.rotation, position = defaults.position, frequency = defaults.frequency } = options;
    const settings = {
      preset,
      rotation: readReach(rotation, 'rotation'),
      position: readReach(position, 'position'),
      frequency: checkBetween(checkPositive(frequency, 'frequency'), 'frequency', 0, 1e6),
      seed: checkFinite(seed, 'seed'),
      period,
      intensity: checkBetween(intensity, 'intensity', 0, 1e6),
    };
    // One sway to and fro takes about 3.4 of the noise's lives.
    const noise = { points: 3 * CHANNELS, seed, period, life: 1 / (3.4 * frequency) };
    this.#sway = new SmoothNoiseLoop(noise);
    this.#tremor = new SmoothNoiseLoop({ ...noise, seed: seed + 0.3, life: noise.life / TREMOR_RATE });
    this.#settings = settings;
    this.#reach.set(
      [settings.rotation, settings.position].flatMap((reach) =>
        typeof reach === 'number' ? [reach, reach, reach] : reach.toArray(),
      ),
    );
  }
}

function copyPlaced(source: Placed | Object3D, target: Placed | Object3D): void {
  target.position.copy(source.position);
  target.quaternion.copy(source.quaternion);
}
