import { Quaternion, Vector3 } from 'three';
import { clamp } from '../core/range.js';
import { checkBetween, checkBoolean, checkChoice, checkNonNegative, wrongType } from '../input/check.js';
import { declareOptions, type OptionTable, readChanges, readOptions } from '../input/options.js';
import { normalize } from '../math/direction.js';
import { Frame, frameOf } from '../math/Frame.js';
import { falloff } from '../math/falloff.js';
import type { Modifier, ModifierFrame } from '../scene/Modifier.js';
import type { Pose } from '../scene/Pose.js';
import { findLens, type Margins, Viewport } from '../scene/Viewport.js';
import { Bounds, checkLiveSubject } from './Bounds.js';
import { Composer, type Composition } from './Composer.js';
import { Fitter, type Fitting } from './Fitter.js';
import { StepFilter } from './StepFilter.js';
import { type Padding, readPadding, type Subject } from './subject.js';

/** Options of a `Framing`. Each is also a live property of it, and `null` or `undefined` gives the default. */
export interface FramingOptions {
  /**
   * Where on the screen the subject goes, as x and y from −1 to 1, with y upward. Default [0, 0], or with a `fit` the
   * middle of what the `padding` leaves. A zoom that grows very wide draws it toward the centre, to keep it in view.
   */
  screen?: readonly number[] | { x: number; y: number } | null;
  /**
   * How far from there it may move without turning the camera, in the same units: one number, or x and y. With a `fit`,
   * that is at most half way to the `padding`. Default 0.
   */
  deadZone?: number | readonly number[] | { x: number; y: number } | null;
  /**
   * Seconds by which the camera's aim trails it, or fewer where that would let it off the screen. A camera that travels
   * with it has nothing to trail. Default 0.3.
   */
  damping?: number | null;
  /**
   * Turns the camera to the subject. An orthographic one that has a `lookAt` already, as in a chase, slides instead.
   * With `false`, only `fit` is left. Default true.
   */
  aim?: boolean | null;
  /** Keeps all of it in view: `'dolly'` backs away, and `'zoom'` widens the lens. An orthographic camera zooms for both. Default none. */
  fit?: 'dolly' | 'zoom' | null;
  /** The share of the screen that `fit` keeps clear at every edge, or at each of `left`, `right`, `top` and `bottom`. Default 0.05. */
  padding?: Padding | null;
}

/** The options in force. As they are kept, `screen` is undefined unless it was given. */
type Rules = Composition & Fitting;
type FramingSettings = Omit<Rules, 'screen'> & { readonly screen: Rules['screen'] | undefined };

function readPair(given: unknown, label: string, least: number): readonly number[] {
  const { x, y } = given as { x: number; y: number };
  const pair =
    Array.isArray(given) && given.length === 2 ? given : x === undefined ? wrongType(label, given, '[x, y]') : [x, y];
  return Object.freeze(pair.map((part, i) => checkBetween(part, `${label}[${i}]`, least, 1)));
}

const OPTIONS = /* @__PURE__ */ ((): OptionTable<FramingSettings> => ({
  screen: { read: (given, label) => readPair(given, label, -1) },
  deadZone: {
    read: (given, label) =>
      readPair(typeof given === 'object' ? given : [checkBetween(given, label, 0, 1), given], label, 0),
    default: readPair([0, 0], '', 0),
  },
  damping: { read: checkNonNegative, default: 0.3 },
  aim: { read: checkBoolean, default: true },
  fit: { read: (given, label) => checkChoice(given, label, ['dolly', 'zoom'] as const) },
  padding: { read: readPadding, default: readPadding(undefined) },
}))();

/** The sines of 55°, 70° and 78°. A view has no horizon to keep level once its pose is sheer, and its line of sight steep. */
const SLOPING = 0.82;
const STEEP = 0.94;
const SHEER = 0.978;
/** With a fit, a dead zone reaches no more than this share of the way to the padding. */
const FITTED_ZONE = 0.5;
/** It stands in for the lens of an object that has none. */
const NO_LENS = /* @__PURE__ */ new Viewport();

const viewport = /* @__PURE__ */ new Viewport();
const rotation = /* @__PURE__ */ new Quaternion();
const HALF_TURN = /* @__PURE__ */ new Quaternion(0, 1, 0, 0);
const up = /* @__PURE__ */ new Vector3();
const away = /* @__PURE__ */ new Vector3();
const axes = /* @__PURE__ */ new Frame();

/**
 * All that a framing carries from frame to frame. It goes by the bounds of each mesh or of its bones, and an object
 * that draws nothing counts as a point.
 */
class FramingState {
  readonly bounds = new Bounds();
  readonly steps = new StepFilter();
  readonly composer = new Composer(this.steps.lead);
  readonly fitter = new Fitter(this.bounds, this.steps);
  readonly lookAt = new Vector3();
  isFound = false;
  isFresh = true;
}

export interface Framing {
  get screen(): readonly number[];
  set screen(value: FramingOptions['screen']);
  get deadZone(): readonly number[];
  set deadZone(value: FramingOptions['deadZone']);
  get damping(): number;
  set damping(value: FramingOptions['damping']);
  get aim(): boolean;
  set aim(value: FramingOptions['aim']);
  get fit(): 'dolly' | 'zoom' | undefined;
  set fit(value: FramingOptions['fit']);
  get padding(): Margins;
  set padding(value: FramingOptions['padding']);
}

/** A modifier that keeps a live subject at one place on the screen, and if asked, all of it in view. Each camera needs its own. */
export class Framing implements Modifier {
  static readonly #options = /* @__PURE__ */ declareOptions<FramingSettings, Framing>(Framing, OPTIONS, {
    screen: (framing) => framing.#rules.screen,
  });
  /** @internal Keeps Vue from wrapping it in a proxy. */
  readonly __v_skip = true;
  /** @internal */
  readonly settings: FramingSettings;
  #rules: Rules;
  #subject: Subject;
  #state = new FramingState();

  /** Throws a `RangeError` if all of the subject is hidden, or if the padding leaves no room. */
  constructor(subject: Subject, options: FramingOptions = {}) {
    this.#subject = checkLiveSubject(subject, 'subject');
    this.settings = readOptions(Framing.#options, options);
    this.#rules = rulesOf(this.settings);
  }

  /** What it keeps in view, which is read on every update. While that is nowhere, it stays where it last was. */
  get subject(): Subject {
    return this.#subject;
  }

  set subject(subject: Subject) {
    this.#subject = checkLiveSubject(subject, 'subject');
  }

  /** Changes several options at once, all or none. */
  set(options: FramingOptions): this {
    const changes = readChanges(OPTIONS, this.settings, options);
    if (!changes) return this;
    if ('aim' in changes) this.reset();
    this.#rules = rulesOf(Object.assign(this.settings, changes));
    return this;
  }

  /** Drops the lag, so that the next update is right on the subject. */
  reset(): void {
    this.#state.isFresh = true;
  }

  /** Another with the same subject and options, which starts afresh. */
  copyForPlanning(): Framing {
    const copy = new Framing([0, 0, 0], this.settings);
    // It has been checked, and may have been emptied since.
    copy.#subject = this.#subject;
    return copy;
  }

  /** @internal Goes on from where another has got to. */
  inherit(earlier: Framing): void {
    this.#state = earlier.#state;
  }

  /** Turns and fits a pose, as one of some `modifiers`. If it aims, the subject becomes the pose's `lookAt`. */
  apply(pose: Pose, { delta, object, framedFor }: ModifierFrame): void {
    const state = this.#state;
    const { bounds, steps, composer, fitter, isFresh } = state;
    const rules = this.#rules;
    const { aim } = rules;
    if (bounds.read(this.#subject)) {
      if (isFresh) steps.jump(bounds.centre);
      steps.follow(bounds.centre, delta, bounds.radius, rules.damping);
      bounds.shift(steps.correction);
      state.isFound = true;
    }
    if (!state.isFound) return;
    const lens = findLens(object);
    const seconds = isFresh ? Infinity : delta;
    const facesBack = !lens && !('isLight' in object);
    rotation.copy(pose.quaternion);
    if (facesBack) rotation.multiply(HALF_TURN);
    if (isFresh) composer.jump(bounds.centre, pose.position, rotation);
    if (aim) findUp(object.up, away.subVectors(bounds.centre, pose.position));
    const view = lens ? viewport.readShown(lens, pose.fov, pose.zoom, framedFor) : NO_LENS;
    if (aim) this.#aim(view, pose, seconds);
    if (lens) fitter.apply(pose, rotation, up, view, rules, seconds);
    state.isFresh = false;
    if (!aim) return;
    pose.quaternion.copy(facesBack ? rotation.multiply(HALF_TURN) : rotation);
    pose.lookAt = state.lookAt.subVectors(bounds.centre, steps.lead);
  }

  #aim(view: Viewport, { position, lookAt }: Pose, seconds: number): void {
    const { bounds, composer, isFresh } = this.#state;
    if (view.isFlat && lookAt) {
      composer.rotation.copy(rotation);
      composer.slide(bounds, position, view, this.#rules, isFresh ? 0 : seconds);
    } else composer.follow(bounds, position, up, view, this.#rules, seconds);
    rotation.copy(composer.rotation);
  }
}

function rulesOf(settings: FramingSettings): Rules {
  const { left, right, bottom, top } = settings.padding;
  const middle = settings.fit ? [left - right, bottom - top] : [0, 0];
  const screen = settings.screen ?? Object.freeze(middle);
  // Backing away does not bring in a subject whose middle has strayed into the padding.
  const padded = [1 - left - right, 1 - bottom - top];
  const deadZone = settings.deadZone.map((reach, axis) =>
    settings.fit ? clamp(FITTED_ZONE * (padded[axis] - Math.abs(screen[axis] - middle[axis])), 0, reach) : reach,
  );
  return { ...settings, screen, deadZone };
}

/**
 * Sets `up`, which the view stays level about. It leans as far as `rotation` is rolled. If both that and
 * `sight` are steep, it is the top of the screen, or a view from above would spin as the subject moved.
 */
function findUp(upright: Vector3, sight: Vector3): void {
  frameOf(rotation, axes);
  normalize(up.copy(upright));
  const ofPose = falloff(Math.abs(axes.forward.dot(up)), SHEER, STEEP);
  const ofSight = falloff(Math.abs(normalize(sight).dot(up)), STEEP, SLOPING);
  normalize(up.projectOnPlane(axes.left)).lerp(axes.up, ofPose * ofSight);
  if (!normalize(up).lengthSq()) up.copy(axes.up);
}
