import { Vector3 } from 'three';
import { normalize } from '../math/direction.js';
import type { PathFrames } from '../path/PathFrames.js';
import type { PathSample } from '../path/PathSample.js';
import type { TimeSample } from '../timing/TimeSample.js';
import { positionBeyond, restOnWheels } from './alongPath.js';
import { Heading, type HeadingSettings } from './Heading.js';
import { OVERHEAD } from './LookAtSolver.js';
import { Placement, type Spot } from './Placement.js';
import type { AimSettings, Model } from './settings.js';

const sight = /* @__PURE__ */ new Vector3();
const reference = /* @__PURE__ */ new Vector3();
const chord = /* @__PURE__ */ new Vector3();

/** Places an object that rides a heading: between its wheels, and then shifted by its offset. */
export class RidingPlacement extends Placement {
  declare readonly frames: PathFrames;
  readonly heading: Heading;
  readonly #offset: Vector3 | undefined;
  readonly #wheelbase: number;

  constructor(
    frames: PathFrames,
    settings: AimSettings & Model,
    pace: Pick<HeadingSettings, 'cruise' | 'speedAt' | 'waitBetween'>,
  ) {
    super(frames);
    const { lookAhead, wheelbase, offset, isCamera, turnSpeed } = settings;
    const isFlat = settings.orientation === 'yaw';
    this.heading = new Heading(frames, { lookAhead, wheelbase, offset, isCamera, turnSpeed, isFlat, ...pace });
    this.#offset = offset;
    this.#wheelbase = wheelbase;
  }

  override placeAt(distance: number, sample: PathSample): Vector3 {
    super.placeAt(distance, sample);
    return this.#offset ? this.shift(this.heading.face(sample).lean(this.frames.rollAt(sample))) : sample.position;
  }

  /** With a `time`, the offset swings round a corner during a hold there. */
  override place(spot: Spot, sample: PathSample, time?: TimeSample): Vector3 {
    this.locate(spot, sample);
    return this.#offset ? this.shift(this.heading.face(sample, time).lean(this.rollAt(spot, sample))) : sample.position;
  }

  /** At an open end, it may be a distance `beyond`. */
  override settle(sample: PathSample, beyond = 0): Vector3 {
    if (this.#wheelbase === 0) return positionBeyond(this.frames, sample, beyond);
    sample.distance += beyond;
    return sample.position
      .copy(restOnWheels(this.frames, sample, this.#wheelbase, chord))
      .addScaledVector(chord, 1 / 2);
  }

  override faceAhead(sample: PathSample): PathSample {
    return this.heading.face(sample);
  }

  /** A view that nears that up has the way ahead at its top instead. */
  override aimAboutOwnUp({ leg, share }: Spot, sample: PathSample, point: Vector3): PathSample | undefined {
    const frames = this.frames;
    if (!frames.ups) return;
    const up = frames.geometry.legLength(leg) > 0 ? frames.ups.at(sample) : frames.ups.onLeg(leg, share);
    if (normalize(sight.subVectors(point, sample.position)).lengthSq() === 0) return frames.level(sample);
    const sine = sight.dot(up);
    const depth = Math.max(Math.abs(sine) - OVERHEAD, 0) / (1 - OVERHEAD);
    reference.copy(up).addScaledVector(frames.face(sample), -sine * depth * depth);
    sample.forward.copy(sight);
    return sample.level(reference);
  }

  /** Adds the offset to a sample that has its frame, and returns its position. */
  shift({ position, left, up, forward }: PathSample): Vector3 {
    const offset = this.#offset;
    return offset
      ? position.addScaledVector(left, offset.x).addScaledVector(up, offset.y).addScaledVector(forward, offset.z)
      : position;
  }
}
