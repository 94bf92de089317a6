import type { Quat } from '../../math/Quat.js';
import type { PathFrames } from '../../path/PathFrames.js';
import type { PathSample } from '../../path/PathSample.js';
import { flatten, lookAhead } from './alongPath.js';

/** What a heading is made from. */
export interface HeadingSettings {
  readonly lookAhead: number;
  /** Whether it keeps only the yaw. */
  readonly isFlat: boolean;
}

/** The frame in which a thing faces along a path, before any roll. The offset, trailers and lanes all ride it. */
export class Heading {
  readonly frames: PathFrames;
  readonly #settings: HeadingSettings;

  constructor(frames: PathFrames, settings: HeadingSettings) {
    this.frames = frames;
    this.#settings = settings;
  }

  /** The rotation of the frame at a located sample. It may spoil the frame itself. */
  rotationAt(sample: PathSample, target: Quat): Quat {
    const { lookAhead, isFlat } = this.#settings;
    return lookAhead > 0 || isFlat ? this.face(sample).toQuaternion(target) : this.frames.rotationAt(sample, target);
  }

  /** Fills in the frame of a located sample. */
  face(sample: PathSample): PathSample {
    const settings = this.#settings;
    if (!(settings.lookAhead > 0 && lookAhead(this.frames, settings.lookAhead, sample))) this.frames.level(sample);
    return settings.isFlat ? flatten(sample, this.frames.up) : sample;
  }
}
