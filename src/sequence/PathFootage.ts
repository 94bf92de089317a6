import { type Object3D, Vector3 } from 'three';
import { STEEP_VIEW } from '../aim/LookAtSolver.js';
import { looksAhead } from '../aim/settings.js';
import type { Easing } from '../core/easings.js';
import { cutTimes, pastCuts } from '../follow/cutTimes.js';
import { PathFollower } from '../follow/PathFollower.js';
import type { PathFollowerOptions } from '../follow/settings.js';
import { outOfRange } from '../input/check.js';
import { Memo } from '../math/Memo.js';
import type { LiveAim } from '../modifiers/LiveAim.js';
import { UserModifiers } from '../modifiers/UserModifiers.js';
import type { PathInput } from '../path/WaypointPath.js';
import { refuseEmpty } from '../path/waypoint.js';
import { Crossings } from '../play/Crossings.js';
import { INERTIA } from '../play/Stage.js';
import { readPointIn } from '../scene/livePoint.js';
import type { ModifierFrame } from '../scene/Modifier.js';
import type { WorkingPose } from '../scene/Pose.js';
import { allowForPivot } from '../scene/spaces.js';
import { ROUNDING } from '../timing/PassClock.js';
import type { Arrival, Footage, Layer } from './Footage.js';
import type { OwnView } from './OwnView.js';

/** A shot is looked back on in this many steps. */
const STEPS = 128;

const sight = /* @__PURE__ */ new Vector3();

/** A shot along a path: one pass of a follower, or there and back, which is asked for its poses and writes none. */
export class PathFootage extends PathFollower implements Footage {
  declare readonly values: Record<string, number>;
  seconds = 0;
  at = 0;
  cuts: number[] = [];
  isPlain = false;
  isLive = false;
  // Fields that are set from the start give all footage one shape, which keeps a frame's lookups quick.
  held: Footage['held'] = undefined;
  plainAim: LiveAim | undefined = undefined;
  animate: ((at: number) => void) | undefined = undefined;
  /** By step: where a live `lookAt` was at the last step at which the view of it was not steep. */
  #anchors!: Memo<Vector3>;
  /** The time on the follower's clock at which it has all been shown. */
  #end = 0;
  #revision = 0;
  readonly #path = this.path;
  /** Whether it names a point to look at from start to end. */
  #watches = false;
  #lastFrame: number;
  /** Runs copies of its modifiers, so that planning leaves the state of the real ones alone. */
  #copies: UserModifiers | undefined;
  /** The world point that the modifiers or their copies aimed the last sample at, in place of its own. */
  #aimedAt: Vector3 | undefined;
  /** The same for the last sample that was shown, which planning leaves as it is. */
  #shownAim: Vector3 | undefined;
  #hasBeenAimed = false;
  readonly #own: OwnView;
  readonly #frame = this.createFrame(this.playhead.cursor, false);

  constructor(object: Object3D, path: PathInput, { modifiers, ...options }: PathFollowerOptions, own: OwnView) {
    // A shot does not start again, so only a closed path runs on into its next lap.
    super(object, path, options.loop === 'repeat' ? { ...options, loop: null } : options);
    // They join after its first seek, so that a shot which replaces the one on the screen does not reset them.
    this.set({ modifiers });
    if (this.timeScale === 0) outOfRange('timeScale', 0, 'other than 0, or the shot would never end');
    this.#own = own;
    this.#lastFrame = own.frames - 1;
    this.#plan();
  }

  get canRehearse(): boolean {
    return !!this.settings.modifiers?.some((modifier) => modifier.copyForPlanning);
  }

  override show(): boolean {
    return false;
  }

  /** A path that has been emptied keeps its last shot, as the sequence has nothing else to show there. */
  refresh(): boolean {
    if (this.#path.revision === this.#revision || !this.shot) return false;
    this.#plan();
    return true;
  }

  /** When it shows a time of the follower's first pass: once, or twice if it goes there and back. */
  timesOf(time: number): number[] {
    const times = this.loop === 'pingpong' ? [time, this.#end - time + 2 * this.#frame.shot.timing.clock.lead] : [time];
    return times.filter((each) => each <= this.#end).map((each) => this.#fromClock(each));
  }

  arrivals(direction: number): Arrival[] {
    const { timing } = this.#frame.shot;
    const crossings = new Crossings();
    const arrivals: Arrival[] = [];
    // Starting just beyond the end crosses the waypoint there.
    const from = direction * this.timeScale > 0 ? 0 : this.#end * (1 + 2 * ROUNDING);
    while (crossings.isDue(timing, from, from ? -from : this.#end)) {
      const time = this.#fromClock(Math.min(crossings.time, this.#end));
      const event = crossings.cross();
      if (event?.type === 'waypoint') arrivals.push({ time, event });
    }
    return direction > 0 ? arrivals : arrivals.reverse();
  }

  sample(pose: WorkingPose, shown?: ModifierFrame, under?: Layer): void {
    const frame = this.#frame;
    const { plainAim } = this;
    this.#wind();
    if (this.isPlain) {
      if (plainAim) this.#prepareAim(plainAim, shown, under?.plainAim);
      frame.shot.sample(frame.cursor, pose, this.values, !plainAim);
      plainAim?.apply(pose, frame);
    } else this.#sampleStages(pose, shown);
    this.#own.fillLens(pose);
  }

  readLookAt(target: Vector3): Vector3 | undefined {
    if (this.#aimedAt) return readPointIn(this.object.parent, this.#aimedAt, 'lookAt', target);
    if (!this.#watches) return;
    if (this.settings.space)
      return this.readSubject(target) && readPointIn(this.object.parent, target, 'lookAt', target);
    if (this.liveAim) return this.liveAim.subjectAfter();
    const { shot, cursor } = this.#frame;
    const point = (this.isPlain && cursor.subject) || shot.aim.subjectAt?.(cursor);
    return point && target.copy(point);
  }

  findSubject(target: Vector3, ease?: Easing): Vector3 | undefined {
    this.#wind();
    return this.#shownAim ? target.copy(this.#shownAim) : this.readSubject(target, ease);
  }

  aspectFor(usual: number, screen: number): number {
    return Math.max(this.framedFor ?? usual, screen);
  }

  #plan(): void {
    this.#revision = this.#path.revision;
    this.#frame.shot = this.catchUp() ?? refuseEmpty();
    const { timing, aim } = this.#frame.shot;
    const { geometry, clock } = timing;
    this.#end = clock.duration * (clock.loop === 'pingpong' ? 2 : 1);
    this.seconds = this.#end / Math.abs(this.timeScale);
    const { lookAt, space, shake, modifiers } = this.settings;
    this.#own.isLensNeeded ||= !!modifiers || geometry.hasAny('fov', 'zoom');
    this.isPlain = (aim.turns || !!lookAt) && !(space || shake || modifiers);
    this.plainAim = this.isPlain ? this.liveAim : undefined;
    this.isLive = !!lookAt || !this.isPlain;
    this.setStage(INERTIA, modifiers || !(aim.turns || lookAt) ? this.#own : undefined);
    this.#watches = !!lookAt || (aim.isKeyed && !geometry.hasAny('quaternion') && !looksAhead(geometry));
    this.#anchors = new Memo((step) => this.#findAnchor(step));
    this.cuts = cutTimes(this).flatMap((time) => this.timesOf(time));
  }

  #sampleStages(pose: WorkingPose, shown: ModifierFrame | undefined): void {
    this.#prepareStages(shown);
    // Its modifiers may have changed the values that it holds from other shots.
    Object.assign(this.values, this.held);
    this.pose(this.#frame, pose, this.values);
    const rehearses = this.#own.isRehearsing && this.canRehearse;
    if (rehearses) this.#rehearse(pose);
    this.#aimedAt = shown || rehearses ? this.output.aimedAt : undefined;
    if (shown) this.#shownAim = this.#aimedAt;
    if (shown && this.#aimedAt && !this.#hasBeenAimed && this.#copies) this.#own.isPlanStale = true;
    this.#hasBeenAimed ||= !!this.#aimedAt;
    // The sequence allows for the object's pivot once, after any blend, so the follower's own allowance is undone.
    allowForPivot(pose, this.object, -1);
  }

  /** Changes a pose as its modifiers would just after a seek. */
  #rehearse(pose: WorkingPose): void {
    this.#copies ??= Object.assign(new UserModifiers(this), {
      list: this.modifiers.flatMap((modifier) => modifier.copyForPlanning?.() ?? []),
    });
    this.#copies.reset();
    this.#copies.apply(pose, { ...this.#frame, delta: 0, isShown: true });
  }

  /** Reads the scene for all of its stages. */
  #prepareStages(shown: ModifierFrame | undefined): void {
    const { modifiers, shake } = this.settings;
    this.output.writer.framedFor = this.settings.framedFor ?? this.#own.framedFor;
    // With no way to look back, a pass overhead goes by where the frames before have seen the subject.
    const remembers = !!(modifiers || (this.liveAim && !this.animate));
    this.#frame.isShown = !!shown && (remembers || !!shake);
    if (shown && remembers) this.#followOn(shown);
    this.prepare(0);
    if (this.liveAim && this.animate) this.#lookBack();
  }

  /** Reads the scene for a shot whose only stage is its aim. Two shots that watch one thing read the scene only once. */
  #prepareAim(aim: LiveAim, shown: ModifierFrame | undefined, other: LiveAim | undefined): void {
    const { animate } = this;
    this.#frame.isShown = !!shown && !animate;
    if (shown && !animate) this.#followOn(shown);
    if (other?.lookAt === aim.lookAt) aim.subjectAfter().copy(other.subjectAfter());
    else aim.prepare();
    if (animate) this.#lookBack();
  }

  /** Tells the aim where its subject was before the view became steep, so that a pass overhead depends on the time alone. */
  #lookBack(): void {
    if (!this.#isSteep()) return;
    const { at } = this;
    this.liveAim?.anchorAt(this.#anchors.get(Math.floor((STEPS * at) / this.seconds)));
    this.#stageAt(at);
  }

  #findAnchor(step: number): Vector3 {
    const at = (this.seconds * step) / STEPS;
    this.#stageAt(at);
    return step > 0 && this.#isSteep() ? this.#anchors.get(step - 1) : this.#liveSubject.clone();
  }

  get #liveSubject(): Vector3 {
    return this.liveAim?.subjectAfter() as Vector3;
  }

  /** Puts the scene and the cursor at a time. */
  #stageAt(at: number): void {
    this.animate?.(at);
    this.prepare(0);
    this.at = at;
    this.#wind();
  }

  #isSteep(): boolean {
    const { shot, cursor } = this.#frame;
    sight.subVectors(this.#liveSubject, shot.aim.place(shot.locate(cursor)));
    return Math.abs(sight.dot(shot.aim.up)) > STEEP_VIEW * sight.length();
  }

  /** Resets the stages, unless it was on the screen in the frame before. */
  #followOn({ delta }: ModifierFrame): void {
    const { frames } = this.#own;
    const hasJumped = frames !== this.#lastFrame + 1;
    if (hasJumped) this.jump(this.#frame.time);
    this.#lastFrame = frames;
    this.#frame.delta = hasJumped ? 0 : delta;
  }

  /** Puts the cursor at `at`. */
  #wind(): void {
    const frame = this.#frame;
    const { timeScale } = this.settings;
    const run = pastCuts(this.at, this.seconds) * timeScale;
    frame.time = frame.cursor.time = timeScale > 0 ? Math.min(run, this.#end) : Math.max(this.#end + run, 0);
  }

  #fromClock(time: number): number {
    return (this.timeScale > 0 ? time : this.#end - time) / Math.abs(this.timeScale);
  }
}
