import { Matrix4, type Object3D, Vector3 } from 'three';
import { clamp, wrapAngle } from '../core/range.js';
import { checkBoolean, checkFinite, checkNonNegative, checkRate } from '../input/check.js';
import { declareOptions, type OptionTable, POINT_OPTION, readChanges, readOptions } from '../input/options.js';
import { checkObject3D, isObject3D, type PointInput, readDirection } from '../input/points.js';
import { Compass } from '../math/Compass.js';
import { Damper } from '../math/Damper.js';
import { normalize } from '../math/direction.js';
import { Frame, STEEP } from '../math/Frame.js';
import { checkLook, type Look } from '../modifiers/Look.js';
import { attachBeam, defaultForward } from '../scene/facing.js';
import {
  liveModifiers,
  MODIFIERS_OPTION,
  type Modifier,
  ModifierChain,
  type ModifierFrame,
  NO_MODIFIERS,
} from '../scene/Modifier.js';
import { WorkingPose } from '../scene/Pose.js';
import { readWorldMatrix } from '../scene/sceneGraph.js';
import { findLens, type Lens, Viewport } from '../scene/Viewport.js';
import { WorldPose } from '../scene/WorldPose.js';
import { Bounds, checkLiveSubject } from './Bounds.js';
import { StepFilter } from './StepFilter.js';
import { isRef, type Subject } from './subject.js';
import { Teleports } from './Teleports.js';

/** Options of a `Chase`. Each is also a live property of it, and `null` or `undefined` gives the default. */
export interface ChaseOptions {
  /** Where the camera is from the subject: x to its left, y up and z ahead of it. Default: behind and above, to suit its size. */
  offset?: PointInput | null;
  /** Seconds by which the camera trails it, or fewer where that would let it off the screen. Default 0.3. */
  damping?: number | null;
  /** The most radians a second at which the camera swings round behind it. Default π. */
  turnSpeed?: number | null;
  /**
   * With `false`, the camera does not swing round as the subject turns. For `offset`, ahead is then the world's +Z, or
   * where that is up, its −Y. Default true.
   */
  behind?: boolean | null;
  /** Stages of your own, which run in order on every update. The property is a live list. Default none. */
  modifiers?: readonly Modifier[] | null;
}

interface ChaseSettings {
  offset: Vector3 | undefined;
  damping: number;
  turnSpeed: number;
  behind: boolean;
  modifiers: Modifier[] | undefined;
}

const OPTIONS: OptionTable<ChaseSettings> = {
  offset: POINT_OPTION,
  damping: { read: checkNonNegative, default: 0.3, direct: true },
  turnSpeed: { read: checkRate, default: Math.PI, direct: true },
  behind: { read: checkBoolean, default: true },
  modifiers: MODIFIERS_OPTION,
};

/** By default the camera is this many of the subject's radii behind its middle, and this many above. */
const BEHIND = 5;
const ABOVE = 1.8;
/** The radius that a subject with no size counts as having. */
const USUAL_RADIUS = 1.6;
/** A subject that grows by more than this factor, in this many seconds after it appears, is popping in, and is measured again. */
const GROWTH = 1.3;
const POPPING_IN = 1;
/** A look stops this many radians short of straight up or down. */
const SHORT_OF_VERTICAL = 0.05;

const matrix = /* @__PURE__ */ new Matrix4();
const viewport = /* @__PURE__ */ new Viewport();
/** It stands in for the lens of an object that has none. */
const NO_VIEWPORT = /* @__PURE__ */ new Viewport();
const frame = /* @__PURE__ */ new Frame();
const pose = /* @__PURE__ */ new WorkingPose();
const goal = /* @__PURE__ */ new Vector3();
const place = /* @__PURE__ */ new Vector3();
const arm = /* @__PURE__ */ new Vector3();

export interface Chase {
  get offset(): Vector3;
  set offset(value: ChaseOptions['offset']);
  get damping(): number;
  set damping(value: ChaseOptions['damping']);
  get turnSpeed(): number;
  set turnSpeed(value: ChaseOptions['turnSpeed']);
  get behind(): boolean;
  set behind(value: ChaseOptions['behind']);
  get modifiers(): Modifier[];
  set modifiers(value: ChaseOptions['modifiers']);
}

/**
 * A camera that follows something that is on no path, and looks at it, level. It puts the camera in place at once. It
 * goes by the bounds of each mesh or of its bones, and smooths over the steps of a physics engine. If the subject is
 * taken out of its scene, or its position goes `NaN`, it stays on where that last was.
 */
export class Chase {
  static readonly #options = /* @__PURE__ */ declareOptions(Chase, OPTIONS, {
    offset: (chase) => chase.settings.offset ?? Object.freeze(chase.#usualOffset.clone()),
    modifiers: liveModifiers,
  });
  /** @internal Keeps Vue from wrapping it in a proxy. */
  readonly __v_skip = true;
  /** The camera, or the rig, that is moved. */
  readonly object: Object3D;
  /** The named numbers that its modifiers have set. */
  readonly values: Record<string, number> = {};
  /** @internal */
  readonly settings: ChaseSettings;
  /** @internal The camera that the object is, or carries. */
  readonly camera: Lens | undefined;
  /** @internal The axis along which that camera looks. */
  readonly forward: Vector3;
  /** @internal Counts its cuts, so that a director can tell when it has jumped. */
  take = 0;
  readonly #world: WorldPose;
  readonly #chain = new ModifierChain();
  readonly #frame: ModifierFrame;
  readonly #compass: Compass;
  readonly #look: Look = { yaw: 0, pitch: 0 };
  #subject: Subject;
  readonly #bounds = new Bounds();
  readonly #steps = new StepFilter();
  readonly #turns = new StepFilter();
  #teleports = new Teleports();
  /** Where the subject last was, and in x its heading, which counts whole turns. */
  readonly #place = new Vector3();
  readonly #heading = new Vector3();
  /** Set for good once its +Z has had a heading. Until then it is taken for a model with Z up, whose front is −Y. */
  #hasNose = false;
  readonly #usualOffset = new Vector3();
  /** The radius that the usual offset suits, or 0 until the subject has had one, and the seconds for which that may grow. */
  #size = 0;
  #growsFor = POPPING_IN;
  #isFound = false;
  /** What the camera goes by: the subject's place, the way from there to its middle, the offset, and in x the heading. */
  readonly #anchor = new Damper();
  readonly #middle = new Damper();
  readonly #offset = new Damper();
  readonly #swing = new Damper();
  readonly #lookAt = new Vector3();

  /** Throws a `RangeError` if all of the subject is hidden. */
  constructor(camera: Object3D, subject: Subject, options: ChaseOptions = {}) {
    this.object = checkObject3D(camera, 'camera');
    this.#subject = checkLiveSubject(subject, 'subject');
    this.settings = readOptions(Chase.#options, options);
    this.camera = findLens(camera);
    this.forward = defaultForward(this.camera ?? camera);
    this.#world = new WorldPose(camera, this.forward, this.camera);
    this.#frame = { delta: 0, time: 0, object: camera };
    this.#compass = new Compass(readDirection(camera.up, 'camera.up'));
    this.#chain.pose.values = this.values;
    attachBeam(camera, this.forward);
    this.reset();
  }

  /** What it follows. Only a single object has a heading to get behind. Another one that is far off is cut to. */
  get subject(): Subject {
    return this.#subject;
  }

  set subject(subject: Subject) {
    this.#subject = checkLiveSubject(subject, 'subject');
    this.#size = 0;
    this.#growsFor = POPPING_IN;
    this.#hasNose = false;
    this.#teleports = new Teleports();
  }

  /** A swing round the subject, in radians, which shows at the next update. Write to its angles, or assign both. */
  get look(): Look {
    return this.#look;
  }

  set look(look: Look) {
    this.#look.yaw = checkLook(look).yaw;
    this.#look.pitch = look.pitch;
  }

  /** Changes several options at once, all or none. The camera eases to a new `offset`. */
  set(options: ChaseOptions): this {
    Object.assign(this.settings, readChanges(OPTIONS, this.settings, options));
    return this;
  }

  /** Cuts to its place behind the subject. A teleport does this by itself. */
  reset(): this {
    this.#show(0, true);
    return this;
  }

  /** Moves on by `delta` seconds, and returns whether the camera moved. Call it after the subject has moved. */
  update(delta: number): boolean {
    return this.#show(Math.max(checkFinite(delta, 'delta'), 0), false);
  }

  /** @internal The world point that it is looking at. */
  readSubject(target: Vector3): Vector3 {
    return target.subVectors(this.#bounds.centre, this.#steps.lead);
  }

  #show(delta: number, isReset: boolean): boolean {
    checkLook(this.#look);
    const isCut = this.#readSubject(delta) || isReset;
    if (isCut) this.take++;
    this.#follow(delta, isCut);
    this.#aim();
    const chain = this.#chain;
    chain.hasJumped ||= isCut;
    chain.pose.lookAt = this.readSubject(this.#lookAt);
    this.#frame.delta = delta;
    this.#frame.time += delta;
    chain.startLens(pose, this.#world.writer);
    chain.apply(this.settings.modifiers ?? NO_MODIFIERS, pose, this.#frame);
    return this.#world.write(pose);
  }

  /** Notes where the subject is, unless it is nowhere, and returns whether it has teleported or only just appeared. */
  #readSubject(delta: number): boolean {
    const subject = isRef(this.#subject) ? this.#subject.current : this.#subject;
    const bounds = this.#bounds;
    const isFirst = !this.#isFound;
    if (!(subject && bounds.read(subject))) return false;
    this.#isFound = true;
    goal.copy(bounds.centre);
    if (isObject3D(subject)) {
      goal.setFromMatrixPosition(readWorldMatrix(subject, matrix));
      this.#readHeading(subject, matrix);
    }
    if (this.#size) this.#growsFor -= delta;
    if (!this.#size || (this.#growsFor > 0 && bounds.radius > GROWTH * this.#size)) {
      this.#size = this.#size ? bounds.radius / GROWTH : bounds.radius;
      const radius = this.#size || USUAL_RADIUS;
      const height = arm.subVectors(bounds.centre, goal).dot(this.#compass.zero.up);
      this.#usualOffset.set(0, height + ABOVE * radius, -BEHIND * radius);
    }
    const range = (this.settings.offset ?? this.#usualOffset).length();
    const isCut = isFirst || this.#teleports.note(this.#place, goal, delta, this.#anchor.velocity.length(), range);
    this.#place.copy(goal);
    if (isCut) {
      this.#steps.jump(goal);
      this.#turns.jump(this.#heading);
    }
    this.#turns.follow(this.#heading, delta, Infinity, this.settings.damping);
    this.#steps.follow(goal, delta, bounds.radius, this.settings.damping);
    bounds.shift(this.#steps.correction);
    return isCut;
  }

  /** A nose that points nearly straight up or down has no heading to speak of. */
  #readHeading(subject: Object3D, toWorld: Matrix4): void {
    const { up } = this.#compass.zero;
    arm.set(0, 0, 'isCamera' in subject || 'isLight' in subject ? -1 : 1).transformDirection(toWorld);
    this.#hasNose ||= Math.abs(arm.dot(up)) < STEEP;
    if (!this.#hasNose) arm.set(0, -1, 0).transformDirection(toWorld);
    if (Math.abs(arm.dot(up)) < STEEP)
      this.#heading.x += wrapAngle(this.#compass.headingOf(arm) - this.#heading.x) || 0;
  }

  #follow(delta: number, isCut: boolean): void {
    const { offset = this.#usualOffset, damping, turnSpeed, behind } = this.settings;
    const swing = this.#swing;
    // It swings the shorter way, however often the subject has spun meanwhile.
    const heading = behind ? this.#heading.x + this.#turns.correction.x : 0;
    goal.set(heading + 2 * Math.PI * Math.round((swing.value.x - heading) / (2 * Math.PI)), 0, 0);
    arm.subVectors(this.#bounds.centre, place.addVectors(this.#place, this.#steps.correction));
    if (isCut) {
      swing.jump(goal);
      this.#anchor.jump(place);
      this.#middle.jump(arm);
      this.#offset.jump(offset);
    }
    swing.follow(goal, delta, damping, Infinity, turnSpeed);
    this.#middle.follow(arm, delta, damping);
    this.#anchor.follow(place, delta, damping, this.#room(this.#offset.follow(offset, delta, damping).length()));
  }

  /** How far the subject may be from where the camera looks, and still be on the screen. */
  #room(range: number): number {
    const { halfSpan: half, isFlat } = this.camera ? viewport.readShown(this.camera) : NO_VIEWPORT;
    const edge = isFlat ? half : (range * half) / Math.sqrt(1 + half * half);
    return 0.9 * Math.max(edge - this.#bounds.radius, edge / 2);
  }

  /** Puts `pose` at the end of the arm, as the look has swung that, and facing back along it. */
  #aim(): void {
    const { left, up, forward } = this.#compass.zero;
    const { x, y, z } = this.#offset.value;
    const middle = this.#middle.value;
    const heading = this.#swing.value.x;
    const { yaw, pitch } = this.#look;
    arm
      .copy(left)
      .multiplyScalar(x)
      .addScaledVector(up, y)
      .addScaledVector(forward, z)
      .applyAxisAngle(up, heading)
      .sub(middle);
    goal.copy(forward).applyAxisAngle(up, heading + yaw);
    arm.applyAxisAngle(up, yaw);
    // Straight above the subject, the way that it is heading is at the top.
    if (!normalize(frame.forward.copy(arm).negate()).lengthSq()) frame.forward.copy(goal);
    frame.level(goal.multiplyScalar(1e-9).add(up));
    const rise = Math.asin(clamp(frame.forward.dot(up), -1, 1));
    const limit = Math.max(Math.PI / 2 - SHORT_OF_VERTICAL, Math.abs(rise));
    const tilt = clamp(pitch, -limit - rise, limit - rise);
    arm.applyAxisAngle(frame.left, -tilt);
    frame.up.crossVectors(frame.forward.applyAxisAngle(frame.left, -tilt), frame.left);
    pose.position.addVectors(this.#anchor.value, middle).add(arm);
    this.#world.nose.align(frame, pose.quaternion);
    pose.fov = pose.zoom = 0;
  }
}
