import { type Object3D, Vector3 } from 'three';
import { clamp } from '../core/range.js';
import type { PathFollower } from '../follow/PathFollower.js';
import type { Chase } from '../framing/Chase.js';
import { type HandOverControls, tiltsUp } from '../handover/controls.js';
import { HandOver, viewInParent } from '../handover/HandOver.js';
import { badNumber, checkBoolean, checkKeys, checkNonNegative, checkPositive, checkRecord } from '../input/check.js';
import { declareOptions, type OptionTable, readChanges, readOptions } from '../input/options.js';
import { checkObject3D, readDirection } from '../input/points.js';
import { Arrival } from '../scene/Arrival.js';
import { liveModifiers, MODIFIERS_OPTION, type Modifier, NO_MODIFIERS } from '../scene/Modifier.js';
import type { ViewAxes } from '../scene/Orbit.js';
import { WorkingPose } from '../scene/Pose.js';
import { PoseBlend } from '../scene/PoseBlend.js';
import { PoseHistory, SHORTEST_FRAME } from '../scene/PoseHistory.js';
import { measureMotion, type PoseRate } from '../scene/PoseRate.js';
import { WorldPose } from '../scene/WorldPose.js';
import type { Sequence } from '../sequence/Sequence.js';
import { Flight, GLIDE } from './Flight.js';
import { Floor } from './Floor.js';
import type { Departure } from './Goal.js';
import { type Move, motionOf } from './Move.js';
import { Overlay } from './Overlay.js';
import { type FlightOptions, planFlight } from './planFlight.js';
import type { ViewInput } from './readView.js';
import { Source } from './Source.js';
import { SourceBlend } from './SourceBlend.js';

/** The options of a `Director`. Each is also a live property, and `null` removes it. */
export interface DirectorOptions {
  /**
   * OrbitControls or the like. They are off while it directs, and take over after `flyTo` or `release`. Default none.
   */
  controls?: HandOverControls | null;
  /**
   * The aspect ratio that the views were made for. On a narrower screen they widen to keep the same width. Default
   * none.
   */
  framedFor?: number | null;
  /**
   * Stages of your own, which run in order on every update. The property is a live list. Default none. They stay on
   * after a flight, until something else moves the camera.
   */
  modifiers?: readonly Modifier[] | null;
}

interface DirectorSettings {
  controls: HandOverControls | undefined;
  framedFor: number | undefined;
  modifiers: Modifier[] | undefined;
}

const OPTIONS: OptionTable<DirectorSettings> = {
  controls: {
    read(given, label) {
      checkBoolean(checkRecord(given, label).enabled, `${label}.enabled`);
      return given as HandOverControls;
    },
  },
  framedFor: { read: checkPositive },
  modifiers: MODIFIERS_OPTION,
};

/** How many sources may be played within one update, as listeners start one after another. */
const MOST_SOURCES = 64;
/** A glide that is cut short above a floor still lasts this many seconds, as it also eases into the controls' limits. */
const SHORTEST_GLIDE = 0.15;

const pose = /* @__PURE__ */ new WorkingPose();

export interface Director {
  get controls(): HandOverControls | undefined;
  set controls(value: DirectorOptions['controls']);
  get framedFor(): number | undefined;
  set framedFor(value: DirectorOptions['framedFor']);
  get modifiers(): Modifier[];
  set modifiers(value: DirectorOptions['modifiers']);
}

/**
 * Cuts, blends and flies one camera between many sources and views, with no step in its velocity or turn rate. Each
 * move returns a promise of `true` on arrival, or `false` if another took over. Bad input throws and changes nothing.
 *
 * It works in world coordinates, and keeps views level about `camera.up`. A move that interrupts another starts from
 * where the camera is, as fast as it is going. A drag or a key that is held when the controls are turned off is
 * dropped.
 */
export class Director {
  static readonly #options = /* @__PURE__ */ declareOptions(Director, OPTIONS, {
    modifiers: liveModifiers,
  });
  /** @internal Keeps Vue from wrapping it in a proxy. */
  readonly __v_skip = true;
  /** The camera that is moved. */
  readonly camera: Object3D;
  /** The named numbers of the sources and views, blended. Each stays as it is until another source or view names it. */
  readonly values: Record<string, number> = {};
  /** @internal */
  readonly settings: DirectorSettings;
  readonly #world: WorldPose;
  readonly #handOver: HandOver;
  /** How the camera is moving in the world, and in its parent, where controls work. */
  readonly #history = new PoseHistory();
  readonly #localHistory = new PoseHistory();
  /** The camera's up, from before any controls tilted it. */
  #up: Vector3;
  #move: Move | undefined;
  readonly #floor = new Floor();
  /** The promise of the move that is under way, until it is settled. */
  #arrival: Arrival | undefined;
  readonly #overlay: Overlay;
  /** Whether the modifiers run: from a move until controls or others have the camera. */
  #modifies = false;
  /** Whether there has ever been a modifier. Until then, their stage is skipped. */
  #hasModified = false;
  /** The point that the camera was last looking at, if any. */
  #subject: Vector3 | undefined;
  readonly #subjectPoint = new Vector3();
  /** The source whose follower is being updated, and the seconds of this update that have yet to be shown. */
  #playing: Source | undefined;
  #secondsLeft = 0;

  /** It leaves the camera and the controls alone until `play` or `flyTo`. */
  constructor(camera: Object3D, options: DirectorOptions = {}) {
    this.camera = checkObject3D(camera, 'camera');
    this.settings = readOptions(Director.#options, options);
    this.#up = readDirection(camera.up, 'camera.up');
    this.#world = new WorldPose(camera);
    this.#world.writer.framedFor = this.settings.framedFor;
    this.#handOver = new HandOver(this.#world.writer, this.#localHistory);
    this.#overlay = new Overlay(this.#world, this.values);
    this.#record(0);
  }

  /** Whether it has the camera: from `play` or `flyTo` until the camera is let go and at rest. */
  get directing(): boolean {
    return this.#move !== undefined || this.#handOver.blend !== undefined;
  }

  /** Changes several options at once, all or none. */
  set(options: DirectorOptions): this {
    const changes = readChanges(OPTIONS, this.settings, options) ?? {};
    const { controls, framedFor } = Object.assign(this.settings, changes);
    this.#world.writer.framedFor = framedFor;
    if (!('controls' in changes)) return this;
    this.#handOver.controls = undefined;
    if (this.#handOver.blend) this.#letGo();
    else if (controls && this.#move) controls.enabled = false;
    return this;
  }

  /**
   * Shows what a source sees from now on, after `blend` seconds (0, a cut). A follower, a sequence or a chase is
   * restarted, and updated for as long as it is seen; it must move a stand-in, not the camera. Any other object is read
   * live, and faces as `lookAt` has it.
   *
   * A blend between sources that watch one thing goes round that thing, and keeps it on the screen. One of them must have
   * a `lookAt`, and the other is taken to watch it if it faces it.
   */
  play(source: PathFollower | Sequence | Chase | Object3D, options: { blend?: number | null } = {}): Promise<boolean> {
    checkKeys(options, 'options', ['blend']);
    const seconds = checkNonNegative(options.blend ?? 0, 'blend');
    const axes = this.#axes();
    const next = new Source(source, this.#world, axes);
    const last = this.#move instanceof SourceBlend ? this.#move : undefined;
    const isSame = last?.source.object === next.object;
    if (isSame && seconds > 0 && !next.follower && !last.source.follower)
      return this.#arrival?.promise ?? Promise.resolve(true);
    const { blend, outgoing } = this.#plan(axes, (start, motion) => {
      // Anything but a lone source is carried on as it was going, so that interrupted blends never pile up.
      const source = last?.blend.done && !isSame ? last.source : undefined;
      return {
        blend: new PoseBlend(start, axes, seconds, source ? undefined : motion),
        outgoing: { source, lookAt: this.#move?.readSubject(new Vector3()), values: { ...this.values } },
      };
    });
    next.restart();
    const move = new SourceBlend(next, outgoing, blend, axes.nose);
    // A follower that is restarted from its own listener plays the rest of the update by itself.
    if (this.#playing && next.follower !== this.#playing.follower) next.owed = this.#secondsLeft;
    return this.#begin(move);
  }

  /**
   * Flies to a view from wherever the camera is, comes to rest there, and lets go. With `avoid`, it throws a
   * `RangeError` if there is no way.
   *
   * Between two views of one subject it arcs round that, and on a long way it rises if it looks down. The ground is at
   * the height of the `lookAt` or the `frame`, or for steep views with neither at 0. Otherwise it goes straight. A view outside the
   * controls' limits is reached, and then the camera eases inside them.
   *
   * With `avoid`, a clear flight stays as it is, and a long way round faces ahead. A camera that starts too near a wall
   * moves away first, and one that is heading for a wall brakes as hard as it must. With `Floors` it walks, and a view
   * with no aim ends facing the way that it was going.
   *
   * If a framed subject teleports, or moves so far that the way is no longer clear, the rest is planned again, and may
   * then end late. While there is no way, it goes on to the last view that had one.
   */
  flyTo(view: ViewInput, options: FlightOptions = {}): Promise<boolean> {
    return this.#begin(this.#planFlight((from) => planFlight(from, view, this.#world, options)));
  }

  /** Lets go of the camera. It glides to rest, and then the controls are enabled. */
  release(): Promise<boolean> {
    if (this.#handOver.blend && this.#arrival) return this.#arrival.promise;
    if (!this.directing && this.controls?.enabled !== false) return Promise.resolve(true);
    this.#showEvent();
    const arrival = this.#promise();
    this.#letGo(new Vector3(), clamp(this.#motion(this.#axes()).untilRest ?? GLIDE, SHORTEST_GLIDE, GLIDE));
    if (!this.directing) this.#finish(true);
    return arrival;
  }

  /** Moves on by `delta` seconds, and returns whether the camera moved. Call it on every frame, so that it sees how the camera is moving. */
  update(delta: number): boolean {
    if (!Number.isFinite(delta)) badNumber('delta', delta);
    const move = this.#move;
    this.#secondsLeft = Math.max(delta, 0);
    if (move instanceof SourceBlend) move.owe(this.#secondsLeft);
    for (let played = 0; played < MOST_SOURCES && this.#move?.unplayed; played++) {
      this.#playing = this.#move.unplayed;
      this.#playing.play();
    }
    this.#playing = undefined;
    const next = this.#move;
    if (next instanceof Flight && next.pursue(this.#secondsLeft))
      this.#move = this.#planFlight((from) => next.replan(from));
    return this.#show(this.#secondsLeft) || (!!this.#move && move !== this.#move);
  }

  /** Lets some seconds of this update pass, and puts the camera where they lead. A cut takes none. */
  #show(seconds: number, isCut = false): boolean {
    const move = this.#move;
    this.#secondsLeft -= seconds;
    if (!this.#overlay.takeOff() && !move) this.#modifies = false;
    move?.advance(seconds);
    move?.mixValues(this.values);
    let moved = move ? this.#world.write(move.pose(pose)) : this.#handOver.easeOut(seconds);
    if (seconds > SHORTEST_FRAME || isCut) this.#record(seconds, move && pose);
    const modifiers = this.settings.modifiers ?? NO_MODIFIERS;
    this.#hasModified ||= modifiers.length > 0;
    if (this.#modifies && this.#hasModified) {
      if (move) this.#subject = move.readSubject(this.#subjectPoint);
      const isFlying = move instanceof Flight && !move.blend.done;
      moved = this.#overlay.putOn(modifiers, seconds, this.#subject, isCut || !!move?.hasJumped, isFlying);
    }
    if (move ? move.blend.done : !this.directing) this.#arrive(move);
    return moved;
  }

  /** In a listener of a source, brings the camera to the instant of the event. So what starts there does at any frame rate. */
  #showEvent(): void {
    const follower = this.#playing?.follower;
    if (follower) this.#show(Math.max(this.#secondsLeft - (follower.secondsLeft ?? this.#secondsLeft), 0));
  }

  /** Plans a move from where the camera is and how it is moving, but for its modifiers. */
  #plan<Plan>(axes: ViewAxes, plan: (start: WorkingPose, motion: PoseRate) => Plan): Plan {
    this.#showEvent();
    const motion = this.#motion(axes);
    return this.#overlay.without(() => {
      const start = this.#world.read();
      return plan(this.settings.modifiers?.length ? this.#overlay.unkeep(start) : start, motion);
    });
  }

  /** How the camera is moving, for whatever is to cut the present move short. */
  #motion(axes: ViewAxes): PoseRate {
    const motion = this.#move ? motionOf(this.#move, axes) : measureMotion(this.#history, axes);
    motion.untilRest = this.#floor.interrupt(this.#move, motion.velocity, axes.up);
    return motion;
  }

  /** A flight starts from where any modifier that rests in flight has put the camera. */
  #planFlight(plan: (from: Departure) => Flight): Flight {
    const axes = this.#axes();
    this.#showEvent();
    const dropped = this.#overlay.measureDrop(this.settings.modifiers ?? NO_MODIFIERS);
    return this.#plan(axes, (start, motion) => {
      start.position.add(dropped);
      return plan({ pose: start, motion, axes, values: this.values, lens: this.#world.writer.lens });
    });
  }

  #axes(): ViewAxes {
    if (!tiltsUp(this.controls)) this.#up = readDirection(this.camera.up, 'camera.up');
    return { up: this.#up, nose: this.#world.nose };
  }

  #begin(move: Move): Promise<boolean> {
    const arrival = this.#promise();
    this.#handOver.take();
    if (this.controls) this.controls.enabled = false;
    this.#move = move;
    this.#modifies = true;
    if (move.blend.done) this.#show(0, true);
    return arrival;
  }

  #arrive(move: Move | undefined): void {
    this.#finish(true);
    if (!(move instanceof Flight)) return;
    // The glide starts from the recorded motion, so record that of the goal, which is most often at rest.
    this.#overlay.without(() => {
      for (const seconds of [0, GLIDE]) {
        this.#world.write(move.pose(pose, seconds - GLIDE));
        this.#record(seconds);
      }
    });
    this.#letGo(move.velocity);
  }

  /** Notes where a frame of some seconds has left the camera. With 0, it is at rest there. `shown` is its world pose, if known. */
  #record(seconds: number, shown?: WorkingPose): void {
    if (shown) this.#history.draft.copy(shown);
    else this.#world.read(this.#history.draft);
    this.#world.writer.read(this.#localHistory.draft);
    this.#history.commit(seconds);
    this.#localHistory.commit(seconds);
  }

  /** Ends the move, and starts a glide to rest over some seconds. `velocity` is that of what the camera is looking at. */
  #letGo(velocity = new Vector3(), seconds = GLIDE): void {
    const { up, nose } = this.#axes();
    // Controls need one point to orbit, so between two it is the nearer.
    const point = this.#overlay.aimedAt?.clone() ?? this.#move?.readSubject(new Vector3(), Math.round);
    const subject = point?.addScaledVector(velocity, GLIDE / 2);
    const view = viewInParent(this.camera, up.clone(), nose, subject);
    this.#move = undefined;
    this.#modifies &&= !this.controls;
    if (this.controls) this.#overlay.keep();
    this.#overlay.without(() => this.#handOver.release(this.controls, view, seconds));
  }

  /** Tells whoever awaits the move under way that it is cut short, and makes the promise of the next. */
  #promise(): Promise<boolean> {
    this.#finish(false);
    this.#arrival = new Arrival();
    return this.#arrival.promise;
  }

  #finish(arrived: boolean): void {
    this.#arrival?.settle(arrived);
    this.#arrival = undefined;
  }
}
