import { jointLimit, type Pace, type Segment, type Stretch } from './Stretch.js';

/** The most speed at the start of each stretch from which it can still brake for what follows. */
const joints = [0.5];

/**
 * The stretches of some legs in a row. An edit replaces only the sections that it touches, and the others remember
 * what they last took, so pacing a pass again costs a few sums for each.
 */
export class Section {
  readonly stretches: readonly Stretch[];
  readonly legCount: number;
  /** The waypoints' `speed` that it takes over from earlier legs, or 0. */
  readonly speedAtStart: number;
  /** Whether it read nothing far beyond its own legs, and so outlasts an edit elsewhere. */
  readonly isLocal: boolean;
  /** The length that is travelled at the follower's speed, and the time that stretches take at a speed of their own. */
  readonly cruiseLength: number = 0;
  readonly ownSeconds: number = 0;
  /** The time that the waypoints give, holds included, and whether that is all the time there is. */
  readonly givenSeconds: number = 0;
  readonly isTimed: boolean;
  /** The length and time of its timed runs, the length of the others, and the time of its turns on the spot. */
  readonly timedLength: number = 0;
  readonly timedSeconds: number = 0;
  readonly untimedLength: number = 0;
  readonly turnSeconds: number = 0;
  /** The most speed at its end and at its start, whatever lies beyond, and its stretches' `gain`. As of `setPace`. */
  exitLimit = 0;
  entryLimit = 0;
  gain = 0;
  /** Below this cruise speed no limit bites, and the fewer stretches of `#unlimited` do. */
  readonly #slowestLimit: number = Infinity;
  readonly #unlimited: Stretch[] = [];
  #pace: Pace = { speed: 0, speedUp: 0, acceleration: 0 };
  /** The last answer of `seconds`, and the speeds that it was for. */
  #seconds = 0;
  #entry = -1;
  #exit = -1;

  /** There must be a stretch. */
  constructor(stretches: readonly Stretch[], legCount: number, speedAtStart: number, isLocal: boolean) {
    const unlimited = this.#unlimited;
    for (const stretch of stretches) {
      const last = unlimited[unlimited.length - 1];
      const isFree = stretch.cruises && !stretch.ownSpeed;
      this.givenSeconds += stretch.given;
      if (stretch.cruises) this.untimedLength += stretch.length;
      else if (stretch.length > 0) this.timedSeconds += stretch.given;
      else if (!stretch.isHold) this.turnSeconds += stretch.given || stretch.turning;
      if (stretch.given) this.timedLength += stretch.length;
      if (stretch.cruises && !isFree) this.ownSeconds += stretch.length / stretch.ownSpeed;
      if (isFree) this.cruiseLength += stretch.length;
      if (isFree) this.#slowestLimit = Math.min(this.#slowestLimit, stretch.limit);
      if (isFree && last?.cruises && !last.ownSpeed && !stretch.afterCorner) last.absorb(stretch);
      else unlimited.push(isFree ? stretch.clone() : stretch);
    }
    this.stretches = stretches;
    this.legCount = legCount;
    this.speedAtStart = speedAtStart;
    this.isLocal = isLocal;
    this.isTimed = stretches.every(({ given, turning, isCut }) => given > 0 || (isCut && !turning));
  }

  get first(): Stretch {
    return this.stretches[0];
  }

  get last(): Stretch {
    return this.stretches[this.stretches.length - 1];
  }

  /** The fewest stretches that do at a pace. */
  stretchesAt(pace: Pace): readonly Stretch[] {
    return pace.speed <= this.#slowestLimit ? this.#unlimited : this.stretches;
  }

  /** Works out its limits and its gain at a pace. */
  setPace(pace: Pace): void {
    const old = this.#pace;
    const isSame = this.isTimed ? old.speedUp > 0 : pace.speed === old.speed && pace.speedUp === old.speedUp;
    if (isSame && pace.acceleration === old.acceleration) return;
    const stretches = this.stretchesAt(pace);
    // In squares of speeds, which ramps change evenly with distance.
    let exit = Infinity;
    let entry = Infinity;
    let gain = 0;
    for (let i = 0; i < stretches.length; i++) {
      const limit = i > 0 ? jointLimit(stretches[i - 1], stretches[i], pace) ** 2 : Infinity;
      const own = stretches[i].gain(pace);
      entry = Math.min(entry, limit + gain);
      exit = Math.min(exit, limit) + own;
      gain += own;
    }
    this.exitLimit = Math.sqrt(exit);
    this.entryLimit = Math.sqrt(entry);
    this.gain = gain;
    this.#pace = pace;
    this.#entry = -1;
  }

  /** The time that it takes between two speeds, at the pace that was last set. */
  seconds(entry: number, exit: number): number {
    if (this.isTimed) return this.givenSeconds;
    if (entry !== this.#entry || exit !== this.#exit) this.#seconds = this.pace(this.#pace, entry, exit);
    this.#entry = entry;
    this.#exit = exit;
    return this.#seconds;
  }

  /** Gives each stretch the quickest speeds that it allows, and returns the time. `segments` gets a list for each. */
  pace(pace: Pace, entry: number, exit: number, segments?: Segment[][]): number {
    const stretches = this.stretchesAt(pace);
    const count = stretches.length;
    while (joints.length <= count) joints.push(0);
    joints[count] = exit;
    for (let i = count - 1; i > 0; i--) {
      const braking = Math.sqrt(joints[i + 1] ** 2 + stretches[i].gain(pace));
      joints[i] = Math.min(jointLimit(stretches[i - 1], stretches[i], pace), braking);
    }
    let total = 0;
    for (let i = 0, speed = entry; i < count; i++) {
      const next = i + 1 === count ? exit : Math.min(joints[i + 1], Math.sqrt(speed * speed + stretches[i].gain(pace)));
      segments?.push([]);
      total += stretches[i].seconds(pace, speed, next, segments?.[i]);
      speed = next;
    }
    return total;
  }
}
