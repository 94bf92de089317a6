import { lengthen } from './Slots.js';
import type { Traffic } from './Traffic.js';

/** An instance takes this long to reach its speed from rest, or to stop. It can brake twice as hard if it has to. */
export const STOP_SECONDS = 2;
/** It aims for this many gaps, so that one that is too close drops back to a whole gap in a finite time. */
export const COMFORT = 1.02;
/** The gap is kept with a hair to spare, for rounding. */
export const SPARE = 1 + 1e-6;

/** An instance's phase. One that is spawned is not on the road until it is admitted, and may have to wait for room. */
export const STARTING = 0;
export const DRIVING = 1;
export const SPAWNED = 2;
export const WAITING = 3;

/** What each instance that keeps a gap carries from step to step. */
export class Motorists {
  /** The speed at which it really moves. */
  speeds = new Float64Array(0);
  /** The greatest speed that it has been asked for since it last cruised, which sets its acceleration. */
  tops = new Float64Array(0);
  phases = new Uint8Array(0);
  /** For one step: how far on it is to stop, to let a spawn on. 0 if it need not. */
  stops = new Float64Array(0);

  /** Makes room for the crowd's slots. New ones start at the speeds that they ask for. */
  reserve({ speeds }: Traffic): void {
    if (speeds.length <= this.speeds.length) return;
    this.speeds = lengthen(this.speeds, speeds.slice());
    this.tops = lengthen(this.tops, new Float64Array(speeds.length));
    this.phases = lengthen(this.phases, new Uint8Array(speeds.length));
    this.stops = new Float64Array(speeds.length);
  }
}
