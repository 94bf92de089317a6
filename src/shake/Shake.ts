import { type Object3D, Vector3 } from 'three';
import { SmoothNoiseLoop } from '../core/SmoothNoiseLoop.js';
import { checkBetween, checkChoice, checkFinite, checkPositive, checkRate, checkSigned } from '../input/check.js';
import {
  declareOptions,
  type Option,
  type OptionTable,
  POINT_OPTION,
  readChanges,
  readOptions,
  saveOptions,
} from '../input/options.js';
import { checkObject3D, type PointInput } from '../input/points.js';
import { Quat } from '../math/Quat.js';
import type { Modifier, ModifierFrame } from '../scene/Modifier.js';
import { type Pose, WorkingPose } from '../scene/Pose.js';
import { PRESETS, type ShakePreset } from './presets.js';
import { type Impulse, JOLT_LIFE, type Jolt, ShakeState } from './ShakeState.js';

/** Options of a `Shake`. Each is also a live property of it. */
export interface ShakeOptions {
  /**
   * Gives `rotation`, `position` and `frequency` their defaults, and resets them when it changes. Default `'handheld'`.
   * The presets take a unit to be a metre.
   */
  preset?: ShakePreset;
  /**
   * The largest turn about each of the object's own axes, in radians: one number for all three, or a vector. Default:
   * the preset's.
   */
  rotation?: number | PointInput;
  /**
   * The largest shift along each of the object's own axes, in scene units: one number for all three, or a vector.
   * Default: the preset's.
   */
  position?: number | PointInput;
  /** About how many times a second it sways to and fro. Default: the preset's. */
  frequency?: number;
  /** Equal seeds shake alike. Default 0. */
  seed?: number;
  /** Seconds after which it repeats exactly and smoothly. Default `Infinity`. */
  period?: number;
  /** Scales the steady shake, but not jolts. Default 1. */
  intensity?: number;
}

type ShakeSettings = Required<Omit<ShakeOptions, 'rotation' | 'position'>> &
  Record<'rotation' | 'position', number | Vector3>;

const AMPLITUDE_OPTION: Option<number | Vector3> = {
  read(given, label) {
    if (typeof given !== 'object') return checkBetween(given, label, 0, 1e9);
    const amplitude = POINT_OPTION.read(given, label);
    for (const axis of ['x', 'y', 'z'] as const) checkBetween(amplitude[axis], `${label}.${axis}`, 0, 1e9);
    return amplitude;
  },
  equals: (kept, given, label) =>
    typeof kept === 'object' && typeof given === 'object' && !!POINT_OPTION.equals?.(kept, given, label),
};

const OPTIONS: OptionTable<ShakeSettings> = {
  preset: {
    default: 'handheld',
    read: (given, label) => checkChoice(given, label, Object.keys(PRESETS) as ShakePreset[]),
  },
  rotation: AMPLITUDE_OPTION,
  position: AMPLITUDE_OPTION,
  frequency: { read: (given, label) => checkBetween(checkPositive(given, label), label, 0, 1e6) },
  seed: { default: 0, read: checkFinite },
  period: {
    default: Infinity,
    read: checkRate,
    save: (period) => (period < Infinity ? period : undefined),
  },
  intensity: { default: 1, read: (given, label) => checkBetween(given, label, 0, 1e6), direct: true },
};

/** A position and an orientation. */
interface Placement {
  readonly position: Vector3;
  readonly quaternion: Quat;
}

/** What `apply` found and left on an object. The first `count` of `by` are the shakes that are on it. */
interface ShakenObject {
  readonly before: Placement;
  readonly after: Placement;
  readonly by: Shake[];
  count: number;
}

/** Three of rotation, then three of position. Each reads the ring three points from the last, so they share none. */
const CHANNELS = 6;
const RING_PLACES = /* @__PURE__ */ new Float64Array([1 / 36, 7 / 36, 13 / 36, 19 / 36, 25 / 36, 31 / 36]);
/** A quicker tremor rides on the sway: its multiple of the frequency, and its share of the largest offset. */
const TREMOR_RATE = 3.1;
const TREMOR_SHARE = 0.2;
/** A jolt of strength 1 peaks after this many seconds, at this many times the steady shake's largest offset. */
const JOLT_RISE = 0.08;
const JOLT_SIZE = 3;
/** Impulses that nobody shows never die away, so their number is bounded. */
const MOST_IMPULSES = 1000;

const offsets = /* @__PURE__ */ new Float64Array(CHANNELS);
const tremors = /* @__PURE__ */ new Float64Array(CHANNELS);
const shift = /* @__PURE__ */ new Vector3();
const turn = /* @__PURE__ */ new Quat();
const scratch = /* @__PURE__ */ new WorkingPose();
const shakenObjects = /* @__PURE__ */ new WeakMap<Object3D, ShakenObject>();

export interface Shake extends Required<Omit<ShakeOptions, 'rotation' | 'position'>> {
  /** The largest turn about each axis, in radians. */
  get rotation(): number | Vector3;
  set rotation(value: number | PointInput);
  /** The largest shift along each axis, in scene units. */
  get position(): number | Vector3;
  set position(value: number | PointInput);
}

/**
 * Camera shake that is a pure function of time. Give it to a `PathFollower`, add it to any `modifiers`, or `apply` and
 * `revert` it yourself. Under a follower with `orientation: 'none'`, an object that you turn yourself gets only the
 * shift.
 */
export class Shake implements Modifier {
  static readonly #options = /* @__PURE__ */ declareOptions(Shake, OPTIONS);
  /** Tells it from other objects, as three's own flags do. */
  readonly isShake = true;
  /** @internal */
  readonly __v_skip = true;
  /** @internal */
  readonly settings: ShakeSettings;
  /** @internal The recent impulses, oldest first. */
  impulses: readonly Impulse[] = [];
  /** @internal How many there have ever been. */
  impulseCount = 0;
  /** @internal The time at which any of its users last showed it. */
  shownTime = 0;
  #sway!: SmoothNoiseLoop;
  #tremor!: SmoothNoiseLoop;
  readonly #amplitudes = new Float64Array(CHANNELS);
  readonly #states = new WeakMap<Object3D, ShakeState>();

  constructor(options: ShakeOptions = {}) {
    this.settings = readOptions(Shake.#options, options);
    this.#rebuild();
  }

  /** Sets several options, or throws and sets none. Another `preset` resets those of its three that are not given. */
  set(options: { [Name in keyof ShakeOptions]: ShakeOptions[Name] | null }): this {
    const changes = readChanges(OPTIONS, this.settings, options);
    if (!changes) return this;
    for (const name of changes.preset ? (['rotation', 'position', 'frequency'] as const) : [])
      if (options[name] === undefined) changes[name] = undefined;
    Object.assign(this.settings, changes);
    this.#rebuild();
    return this;
  }

  /**
   * Adds a jolt that dies away within a second. Strength 1, the default, peaks at three times the largest offset. Jolts
   * add up, and strike all that share this shake. One starts at the time last shown, and is forgotten when time goes
   * back past it.
   */
  impulse(strength = 1): void {
    checkBetween(strength, 'strength', -1e6, 1e6);
    const recent = this.impulses.filter(({ age }) => age < JOLT_LIFE).slice(1 - MOST_IMPULSES);
    this.impulses = [...recent, { serial: ++this.impulseCount, strength, time: this.shownTime, age: 0 }];
  }

  /** Shakes an object as at `time` seconds, on top of any other shake. Call it just before rendering, and `revert` just after. */
  apply(object: Object3D, time: number): void;
  /** Shakes a pose, as one of the `modifiers` of a follower or a director. */
  apply(pose: Pose, frame: ModifierFrame): void;
  apply(target: Object3D | Pose, frame: number | ModifierFrame): void {
    if (typeof frame === 'object' && frame) this.#shake(target, frame.object, frame.time, frame.delta, scratch);
    else this.#shakeObject(checkObject3D(target, 'object'), checkSigned(frame, 'time'));
  }

  #shakeObject(object: Object3D, time: number): void {
    const shaken = shakenObjects.get(object) ?? {
      before: new WorkingPose(),
      after: new WorkingPose(),
      by: [] as Shake[],
      count: 0,
    };
    shakenObjects.set(object, shaken);
    const { before, after, by } = shaken;
    const place = by.indexOf(this);
    const isAsLeft = object.position.equals(after.position) && after.quaternion.equals(object.quaternion);
    if (!isAsLeft || (place >= 0 && place < shaken.count)) this.revert(object);
    if (shaken.count === 0) copyPlacement(object, before);
    by[shaken.count++] = this;

    this.#shake(object, object, time, 0, after);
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
    return saveOptions(OPTIONS, this.settings);
  }

  /** @internal Adds the steady shake and the jolts at `time` to a pose, along and about its own axes. */
  addTo({ position, quaternion }: Placement, time: number, jolts: readonly Jolt[]): void {
    this.#sway.sampleMany(RING_PLACES, time, offsets);
    this.#tremor.sampleMany(RING_PLACES, time, tremors);
    const { intensity } = this.settings;
    for (let i = 0; i < CHANNELS; i++)
      offsets[i] = intensity * ((1 - TREMOR_SHARE) * offsets[i] + TREMOR_SHARE * tremors[i]);
    for (let k = 0; k < jolts.length; k++) {
      const age = time - jolts[k].start;
      if (age <= 0 || age >= JOLT_LIFE) continue;
      const size = JOLT_SIZE * jolts[k].impulse.strength * (age / JOLT_RISE) * Math.exp(1 - age / JOLT_RISE);
      // Each axis rings at its own pitch, so that a jolt is a rattle and not a nod.
      for (let i = 0; i < CHANNELS; i++) offsets[i] += size * Math.sin(age * (37 + 4.3 * i) + 2 * i);
    }
    for (let i = 0; i < CHANNELS; i++) offsets[i] *= this.#amplitudes[i];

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

  /** Shakes a target as `object` feels it at a time, and leaves the result in `placement` too. */
  #shake(target: Object3D | Pose, object: Object3D, time: number, delta: number, placement: Placement): void {
    const state = this.#states.get(object) ?? new ShakeState();
    this.#states.set(object, state);
    if (time === state.shownTime) state.age(delta);
    state.show(this, time);
    copyPlacement(target, placement);
    state.addTo(this, time, placement);
    copyPlacement(placement, target);
  }

  /** Fills in what the preset gives, and prepares the noise. */
  #rebuild(): void {
    const { settings } = this;
    const preset = PRESETS[settings.preset];
    settings.rotation ??= AMPLITUDE_OPTION.read(preset.rotation, 'rotation');
    settings.position ??= AMPLITUDE_OPTION.read(preset.position, 'position');
    settings.frequency ??= preset.frequency;
    const { rotation, position, frequency, seed, period } = settings;
    // One sway to and fro takes about 3.4 of the noise's lives.
    const noise = { points: 3 * CHANNELS, seed, period, life: 1 / (3.4 * frequency) };
    this.#sway = new SmoothNoiseLoop(noise);
    this.#tremor = new SmoothNoiseLoop({ ...noise, seed: seed + 0.3, life: noise.life / TREMOR_RATE });
    this.#amplitudes.set(
      [rotation, position].flatMap((size) => (typeof size === 'number' ? [size, size, size] : [...size])),
    );
  }
}

function copyPlacement(source: Placement | Object3D | Pose, target: Placement | Object3D | Pose): void {
  target.position.copy(source.position);
  target.quaternion.copy(source.quaternion);
}
