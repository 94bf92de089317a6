import { Vector3 } from 'three';

/** Seconds over which velocity is averaged. While a target is new, it is a share of the time for which it has been seen. */
const WINDOW = 0.1;
const YOUNG_WINDOW = 0.2;
/** Seconds for which a new target is watched before a change in its motion counts as one. */
const SETTLING = 0.2;
/** An acceleration is believed once this many in a row were foretold by those before, to within this share. */
const STEADY_RUN = 3;
const TOLERANCE = 0.05;
/** An acceleration that changes the velocity by less than this share in a second is rounding. */
const NEGLIGIBLE = 1e-6;
/** Radians a second. A slower turn is taken to be this fast, about no axis, which saves dividing by 0. */
const SLOWEST_TURN = 1e-6;

const measured = /* @__PURE__ */ new Vector3();
const foretold = /* @__PURE__ */ new Vector3();

/**
 * A target's steady turning and acceleration, as an acceleration of constant size that turns at a constant rate. That
 * is exact for a circle, a helix, a thrown object and a straight run-up. Differences of positions magnify noise, so
 * it counts only while it keeps foretelling the next measurement, which noise does not do.
 */
export class Manoeuvre {
  /** The acceleration now, and as it will be a quarter turn later. */
  readonly acceleration = new Vector3();
  readonly #quarterOn = new Vector3();
  #turnRate = SLOWEST_TURN;
  /** How many accelerations in a row have been foretold. */
  #run = 0;
  /** Seconds for which the target has been seen moving, and how many of them were before this manoeuvre. */
  #age = 0;
  #began = 0;
  #wasSeenToBegin = false;

  /** The displacement in the present window, and its seconds so far. */
  readonly #travel = new Vector3();
  #elapsed = 0;
  /** Of the last window: its mean velocity and seconds, the acceleration measured at its end, and how old that was. */
  readonly #lastVelocity = new Vector3();
  #lastElapsed = 0;
  readonly #lastMeasured = new Vector3();
  #lastLag = 0;

  get isSteady(): boolean {
    return this.#run >= STEADY_RUN;
  }

  /** Forgets the past, for a new target or for one that `hasStopped`. */
  reset(hasStopped = false): void {
    this.#wasSeenToBegin = hasStopped && (this.#wasSeenToBegin || this.#age > SETTLING);
    this.#run = this.#age = this.#began = this.#elapsed = this.#lastElapsed = 0;
    this.#travel.set(0, 0, 0);
    this.#lastMeasured.set(0, 0, 0);
    this.acceleration.set(0, 0, 0);
    this.#quarterOn.set(0, 0, 0);
  }

  /** Takes in the mean velocity of the last `seconds`. */
  update(velocity: Vector3, seconds: number): void {
    this.#travel.addScaledVector(velocity, seconds);
    this.#elapsed += seconds;
    this.#age += seconds;
    if (this.isSteady) this.#turn(seconds);
    if (this.#elapsed >= Math.min(WINDOW, YOUNG_WINDOW * this.#age)) this.#closeWindow();
  }

  /** Adds how far the target will have left its straight line, some seconds from now. */
  addDeparture(seconds: number, target: Vector3): void {
    const rate = this.#turnRate;
    // One that was seen to begin is expected to last as long again, and then to straighten out.
    const lasting = this.#wasSeenToBegin ? Math.min(seconds, this.#age - this.#began) : seconds;
    // The acceleration's two parts, integrated once to a velocity and twice to a distance.
    const sine = Math.sin(rate * lasting) / rate;
    const versine = 2 * (Math.sin((rate * lasting) / 2) / rate) ** 2;
    const after = seconds - lasting;
    target.addScaledVector(this.acceleration, versine + sine * after);
    target.addScaledVector(this.#quarterOn, (lasting - sine) / rate + rate * versine * after);
  }

  #closeWindow(): void {
    const elapsed = this.#elapsed;
    const velocity = this.#travel.divideScalar(elapsed);
    if (this.#lastElapsed > 0) {
      measured.subVectors(velocity, this.#lastVelocity).divideScalar((elapsed + this.#lastElapsed) / 2);
      // A second difference holds at the mean of its three instants.
      const lag = (2 * elapsed + this.#lastElapsed) / 3;
      if (measured.lengthSq() > NEGLIGIBLE ** 2 * velocity.lengthSq()) this.#fit(elapsed + this.#lastLag - lag, lag);
      else this.#run = 0;
      if (this.#run === 0) this.#began = this.#age;
      this.#wasSeenToBegin ||= this.#began > SETTLING;
      this.#lastMeasured.copy(measured);
      this.#lastLag = lag;
    }
    this.#lastVelocity.copy(velocity);
    this.#lastElapsed = elapsed;
    this.#travel.set(0, 0, 0);
    this.#elapsed = 0;
  }

  /** Judges the old fit by `measured`, which holds `gap` seconds after the last and `lag` before now, and fits anew. */
  #fit(gap: number, lag: number): void {
    const last = this.#lastMeasured;
    const turned = this.#turnRate * gap;
    const axis = foretold.crossVectors(this.acceleration, this.#quarterOn).normalize();
    axis.cross(last).multiplyScalar(Math.sin(turned)).addScaledVector(last, Math.cos(turned));
    this.#run = foretold.distanceToSquared(measured) < TOLERANCE ** 2 * measured.lengthSq() ? this.#run + 1 : 0;

    const sine = axis.crossVectors(last, measured).length();
    const rate = sine > 0 ? Math.atan2(sine, last.dot(measured)) / gap : 0;
    this.#turnRate = Math.max(rate, SLOWEST_TURN);
    this.#quarterOn.crossVectors(axis, measured).multiplyScalar(rate > SLOWEST_TURN ? 1 / sine : 0);
    this.acceleration.copy(measured);
    this.#turn(lag);
  }

  #turn(seconds: number): void {
    if (this.#turnRate === SLOWEST_TURN) return;
    const cosine = Math.cos(this.#turnRate * seconds);
    const sine = Math.sin(this.#turnRate * seconds);
    foretold.copy(this.acceleration);
    this.acceleration.multiplyScalar(cosine).addScaledVector(this.#quarterOn, sine);
    this.#quarterOn.multiplyScalar(cosine).addScaledVector(foretold, -sine);
  }
}
