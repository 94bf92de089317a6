import type { Object3D } from 'three';
import { type Easing, type EasingName, easings } from '../core/easings.js';
import { checkChoice, checkFinite, checkNonNegative, checkPositive, checkRate, checkSigned } from '../input/check.js';
import type { OptionTable } from '../input/options.js';
import { isObject3D, type PointInput, readPoint } from '../input/points.js';
import type { PlaySettings } from '../play/Driver.js';
import { MODIFIERS_OPTION, type Modifier } from '../scene/Modifier.js';
import type { LoopMode, TimingSettings } from '../timing/settings.js';

/** Options of a `PathFollower` from either entry point. Each is also a live property of it, and `null` or `undefined` gives the default. */
export interface BaseFollowerOptions {
  /**
   * Cruise speed in units a second. Give this or `duration`. By default, untimed legs take their neighbours' pace, or
   * share 10 s.
   */
  speed?: number | null;
  /**
   * Seconds for one whole pass, holds included. Default: as `speed` and the waypoints make it. Throws a `RangeError` if
   * the holds and timed legs outlast it. The untimed legs hurry to meet it, and if all are timed the whole pass is
   * rescaled. If an edit of the path leaves too little time, the pass grows for as long as it must. Setting this
   * replaces `speed`, and both read back.
   */
  duration?: number | null;
  /**
   * What happens at the end of a pass: `'once'`, `'repeat'`, `'pingpong'`, or `'wait'` for more waypoints. Default
   * `'repeat'` on a closed path, else `'once'`.
   *
   * A ping-pong backs along the path without turning round, and its passes share a hold at either end. After waiting, a
   * follower hurries a little to catch up with the waypoints' times, but never on the last leg.
   */
  loop?: LoopMode | null;
  /** Warps the time of one pass, but for its holds: a name from `easings`, or a function. Default `'linear'`. */
  easing?: EasingName | Easing | null;
  /**
   * How fast it speeds up and brakes, in units a second squared. Default: cruise speed per half second, with no ramps
   * at the path's ends. `Infinity` gives no ramps at all.
   */
  acceleration?: number | null;
  /**
   * Radians a second. A sharper bend is eased, and an untimed leg takes longer if its keyed turn would average more.
   * Default π. An eased turn starts early and finishes late, or happens during a hold at the corner. `Infinity` snaps
   * round.
   */
  turnSpeed?: number | null;
  /**
   * A world point or an object to face, read at every update. Overrides `orientation`. Default none. Near the vertical
   * the horizon gives way so that the view does not flip, as it does between waypoints.
   */
  lookAt?: PointInput | Object3D | null;
  /** The aspect ratio that the shot was made for. On a narrower screen the view widens to keep its width. Default none. */
  framedFor?: number | null;
  /**
   * Seconds over which `scrubTo`, `track` and `release` ease. Default 0.25. A scrub covers most of the way in that
   * time, and arrives in under five times that.
   */
  smoothing?: number | null;
  /** Multiplies each delta; below 0 plays backwards. Default 1. */
  timeScale?: number | null;
  /** Stages of your own, which run in order on every update. The property is a live list. Default none. */
  modifiers?: readonly Modifier[] | null;
}

/** What each option reads back as. A default that depends on the path or the object is worked out. */
export interface BaseFollowerProperties {
  get speed(): number;
  set speed(value: BaseFollowerOptions['speed']);
  get duration(): number;
  set duration(value: BaseFollowerOptions['duration']);
  get loop(): LoopMode;
  set loop(value: BaseFollowerOptions['loop']);
  get easing(): EasingName | Easing;
  set easing(value: BaseFollowerOptions['easing']);
  get acceleration(): number | undefined;
  set acceleration(value: BaseFollowerOptions['acceleration']);
  get turnSpeed(): number;
  set turnSpeed(value: BaseFollowerOptions['turnSpeed']);
  get lookAt(): PointInput | Object3D | undefined;
  set lookAt(value: BaseFollowerOptions['lookAt']);
  get framedFor(): number | undefined;
  set framedFor(value: BaseFollowerOptions['framedFor']);
  get smoothing(): number;
  set smoothing(value: BaseFollowerOptions['smoothing']);
  get timeScale(): number;
  set timeScale(value: BaseFollowerOptions['timeScale']);
  get modifiers(): Modifier[];
  set modifiers(value: BaseFollowerOptions['modifiers']);
}

/** The checked options that a sequence has too. */
export interface PlaybackSettings extends PlaySettings {
  framedFor?: number;
  modifiers?: Modifier[];
}

/** The options, checked. One whose default depends on the path or the object stays undefined. */
export interface BaseSettings extends TimingSettings, PlaybackSettings {
  lookAt?: PointInput | Object3D;
}

function readEasing(given: unknown, label: string): EasingName | Easing {
  if (typeof given !== 'function') return checkChoice(given, label, Object.keys(easings) as EasingName[]);
  for (let t = 0; t <= 1; t += 1 / 32) checkFinite(given(t), `easing(${t})`);
  return given as Easing;
}

// Bundlers keep a table that reads properties, and all that it names, unless it comes from a pure call.
export const BASE_OPTIONS = /* @__PURE__ */ ((): OptionTable<Omit<BaseSettings, 'space'>> => ({
  speed: { read: checkPositive },
  duration: { read: checkPositive },
  loop: { read: (given, label) => checkChoice(given, label, ['once', 'repeat', 'pingpong', 'wait'] as const) },
  easing: { read: readEasing, default: 'linear' },
  acceleration: { read: checkRate },
  turnSpeed: { read: checkRate, default: Math.PI },
  lookAt: {
    read: (given, label) => (isObject3D(given) || readPoint(given, label)) && (given as PointInput | Object3D),
  },
  framedFor: { read: checkPositive },
  smoothing: { read: checkNonNegative, default: 0.25, direct: true },
  timeScale: { read: checkSigned, default: 1, direct: true },
  modifiers: MODIFIERS_OPTION,
}))();

/** A speed and a duration cannot be given together. */
export function checkOnePace({ speed, duration }: BaseFollowerOptions): void {
  if (speed != null && duration != null) throw new TypeError('speed and duration are both set; give one');
}
