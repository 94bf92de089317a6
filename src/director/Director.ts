import { Matrix4, type Object3D, Vector3 } from 'three';
import { type HandOverControls, tiltsUp } from '../follow/handover/controls.js';
import { HandOver } from '../follow/handover/HandOver.js';
import type { PathFollower } from '../follow/PathFollower.js';
import { badNumber, checkBoolean, checkKeys, checkNonNegative, checkPositive, checkRecord } from '../input/check.js';
import { declareOptions, type OptionTable, readChanges, readOptions } from '../input/options.js';
import { checkObject3D, readDirection } from '../input/points.js';
import { readPointIn } from '../scene/livePoint.js';
import type { ViewAxes } from '../scene/Orbit.js';
import { WorkingPose } from '../scene/Pose.js';
import { PoseBlend } from '../scene/PoseBlend.js';
import { PoseHistory, SHORTEST_FRAME } from '../scene/PoseRate.js';
import { readWorldMatrix } from '../scene/sceneGraph.js';
import { Flight } from './Flight.js';
import type { Move } from './Move.js';
import { type FlightOptions, planFlight } from './planFlight.js';
import { readView, type ViewInput } from './readView.js';
import { Source } from './Source.js';
import { Take } from './Take.js';
import { WorldPose } from './WorldPose.js';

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
}

interface DirectorSettings {
  controls: HandOverControls | undefined;
  framedFor: number | undefined;
}

const OPTIONS: OptionTable<DirectorSettings> = {
  controls: {
    read(given, label) {
      checkBoolean(checkRecord(given, label).enabled, `${label}.enabled`);
      return given as HandOverControls;
    },
  },
  framedFor: { read: checkPositive },
};

/** Seconds in which a camera that is let go comes to rest. */
const GLIDE = 0.5;

const pose = /* @__PURE__ */ new WorkingPose();

export interface Director {
  get controls(): HandOverControls | undefined;
  set controls(value: DirectorOptions['controls']);
  get framedFor(): number | undefined;
  set framedFor(value: DirectorOptions['framedFor']);
}

/**
 * Cuts, blends and flies one camera between many sources and views, with no step in its velocity or turn rate. Each
 * move returns a promise of `true` on arrival, or `false` if another took over. Bad input throws and changes nothing.
 */
export class Director {
  /** @internal */
  static readonly options = /* @__PURE__ */ declareOptions(Director, OPTIONS);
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
  readonly #history = new PoseHistory();
  /** The camera's up, from before any controls tilted it. */
  #up: Vector3;
  #move: Move | undefined;
  /** The promise of the move that is under way. */
  #arrival = Promise.resolve(true);
  #settle: ((arrived: boolean) => void) | undefined;

  /** It leaves the camera and the controls alone until `play` or `flyTo`. */
  constructor(camera: Object3D, options: DirectorOptions = {}) {
    this.camera = checkObject3D(camera, 'camera');
    this.settings = readOptions(OPTIONS, options);
    this.#up = readDirection(camera.up, 'camera.up');
    this.#world = new WorldPose(camera);
    this.#world.writer.framedFor = this.settings.framedFor;
    this.#handOver = new HandOver(this.#world.writer);
    this.#halt();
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
    if (this.#handOver.blend) this.#letGo(undefined);
    else if (controls && this.#move) controls.enabled = false;
    return this;
  }

  /**
   * Shows what a source sees from now on, after `blend` seconds (0, a cut). A follower is restarted, and updated for as
   * long as it is seen; it must move a stand-in, not the camera. Any other object is read live, and faces as `lookAt` has it.
   */
  play(source: PathFollower | Object3D, options: { blend?: number | null } = {}): Promise<boolean> {
    checkKeys(options, 'options', ['blend']);
    const seconds = checkNonNegative(options.blend ?? 0, 'blend');
    const next = new Source(source, this.#world);
    const take = this.#move instanceof Take ? this.#move : undefined;
    const isSame = take?.source.object === next.object;
    if (isSame && seconds > 0 && !next.follower && !take.source.follower) return this.#arrival;
    // Anything but a lone source is carried on as it was going, so that interrupted blends never pile up.
    const outgoing = take?.blend.done && !isSame ? take.source : undefined;
    const axes = this.#axes();
    const blend = new PoseBlend(this.#world.read(), axes, seconds, outgoing ? undefined : this.#history.measure(axes));
    next.restart();
    return this.#begin(new Take(next, outgoing, blend, this.values));
  }

  /**
   * Flies to a view from wherever the camera is, comes to rest there, and lets go. With `avoid`, it throws a
   * `RangeError` if there is no way.
   */
  flyTo(view: ViewInput, options: FlightOptions = {}): Promise<boolean> {
    const [start, axes] = [this.#world.read(), this.#axes()];
    const goal = readView(view, start, this.#world, axes);
    const motion = this.#history.measure(axes);
    const departure = { pose: start, motion, axes, values: this.values, lens: this.#world.writer.lens };
    return this.#begin(planFlight(departure, goal, options));
  }

  /** Lets go of the camera. It glides to rest, and then the controls are enabled. */
  release(): Promise<boolean> {
    if (this.#handOver.blend && this.#settle) return this.#arrival;
    if (!this.directing && this.controls?.enabled !== false) return Promise.resolve(true);
    const subject = this.#move?.subject;
    const arrival = this.#promise();
    this.#letGo(subject);
    if (!this.directing) this.#finish(true);
    return arrival;
  }

  /** Moves on by `delta` seconds, and returns whether the camera moved. Call it on every frame, so that it sees how the camera is moving. */
  update(delta: number): boolean {
    if (!Number.isFinite(delta)) badNumber('delta', delta);
    const seconds = Math.max(delta, 0);
    const take = this.#move;
    // Their listeners may start another move.
    if (take instanceof Take) {
      take.outgoing?.follower?.update(seconds);
      const now = this.#move;
      if (now === take || (now instanceof Take && now.outgoing === take.source)) take.source.follower?.update(seconds);
    }
    const move = this.#move;
    if (move) move.blend.elapsed += seconds;
    const moved = move ? this.#show(move) : this.#handOver.easeOut(seconds);
    if (seconds > SHORTEST_FRAME) this.#world.read(this.#history.next(seconds));
    this.#handOver.watch(seconds);
    if (move ? move.blend.done : !this.directing) this.#arrive(move);
    return moved;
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
    if (move.blend.done) {
      this.#show(move);
      this.#halt();
      this.#arrive(move);
    }
    return arrival;
  }

  #show(move: Move): boolean {
    move.pose(pose);
    move.mixValues(this.values);
    return this.#world.write(pose);
  }

  #arrive(move: Move | undefined): void {
    this.#finish(true);
    if (!(move instanceof Flight)) return;
    this.#halt();
    this.#letGo(move.subject);
  }

  /** Takes the camera to be at rest where it is. */
  #halt(): void {
    this.#world.read(this.#history.next(0));
    this.#handOver.halt();
  }

  /** `subject` is the world point for the controls to orbit. The hand-over works in the coordinates of the camera's parent. */
  #letGo(subject: Vector3 | undefined): void {
    const { parent } = this.camera;
    const { up, nose } = this.#axes();
    const view = {
      nose,
      up: up.clone().transformDirection(readWorldMatrix(parent, new Matrix4()).invert()),
      subject: subject && readPointIn(parent, subject, 'subject', new Vector3()),
    };
    this.#move = undefined;
    this.#handOver.release(this.controls, view, GLIDE);
  }

  /** Tells whoever awaits the move under way that it is cut short, and makes the promise of the next. */
  #promise(): Promise<boolean> {
    this.#finish(false);
    this.#arrival = new Promise((resolve) => {
      this.#settle = resolve;
    });
    return this.#arrival;
  }

  #finish(arrived: boolean): void {
    this.#settle?.(arrived);
    this.#settle = undefined;
  }
}
