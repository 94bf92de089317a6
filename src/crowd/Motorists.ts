import { lengthen } from './Slots.js';
import type { Traffic } from './Traffic.js';

/** An instance takes this long to reach its speed from rest, or to stop. It can brake twice as hard if it has to. */
export const STOP_SECONDS = 2;
/** The spacing that it aims for, in gaps. Above 1, an instance that is too close regains a whole gap in a finite time. */
export const WANTED_GAPS = 1.02;
/** The least spacing, in gaps. It has a hair to spare, for rounding. */
export const LEAST_GAPS = 1 + 1e-6;

/**
 * An instance's phase. The first two are on the road: one that is `STARTING` has no speed yet to ease from. One that is
 * `SPAWNED` is still to be admitted, and is `WAITING` if there was no room for it.
 */
export const STARTING = 0;
export const DRIVING = 1;
export const SPAWNED = 2;
export const WAITING = 3;

/** What each instance that keeps a gap carries from step to step. */
export class Motorists {
  /** The speed at which it really moves. */
  speeds = new Float64Array(0);
  /** The greatest speed that it has been asked for since it last cruised, which sets its acceleration. */
  topSpeeds = new Float64Array(0);
  phases = new Uint8Array(0);
  /** For one step: how far on it is to stop, to let a spawn on. 0 if it need not. */
  stopDistances = new Float64Array(0);

  /** Makes room for the crowd's slots. New ones start at the speeds that they ask for. */
  reserve({ speeds }: Traffic): void {
    if (speeds.length <= this.speeds.length) return;
    this.speeds = lengthen(this.speeds, speeds.slice());
    this.topSpeeds = lengthen(this.topSpeeds, new Float64Array(speeds.length));
    this.phases = lengthen(this.phases, new Uint8Array(speeds.length));
    this.stopDistances = new Float64Array(speeds.length);
  }
}
