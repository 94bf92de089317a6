import type { Shot } from '../../shot/Shot.js';
import type { TimeSample } from '../../shot/TimeSample.js';
import type { FollowSettings } from '../settings.js';
import { Travel } from '../Travel.js';
import type { Driver } from './Driver.js';

/** A driver that moves by `Travel`, and so passes holds by. The clock is put wherever it gets to. */
export abstract class SteeringDriver implements Driver {
  travel: Travel;
  position: number;
  /** Before `timeScale`. */
  velocity: number;

  constructor(travel: Travel, time: number, velocity: number) {
    this.travel = travel;
    this.position = travel.at(time);
    this.velocity = velocity;
  }

  advance(delta: number, _: Shot, now: TimeSample, { timeScale }: FollowSettings): number {
    const from = this.position;
    const seconds = delta * Math.abs(timeScale);
    if (seconds > 0) this.move(seconds);
    const step = this.position === from ? 0 : this.travel.timeAt(this.position) - now.time;
    // Rounding must not turn the clock round, or a waypoint would fire twice.
    return step * (this.position - from) > 0 ? step : 0;
  }

  foresee(seconds: number, time: number, { timeScale }: FollowSettings): number {
    const position = this.positionAfter(seconds * Math.abs(timeScale));
    return position === this.position ? time : this.travel.timeAt(position);
  }

  retime(_: number, shot: Shot, now: TimeSample): void {
    this.travel = Travel.of(shot);
    this.position = this.travel.at(now.time);
  }

  /** Takes the position and the velocity on by some seconds. */
  protected abstract move(seconds: number): void;

  /** The position that `move` will lead to in some seconds. */
  protected abstract positionAfter(seconds: number): number;
}
