import type { EventListener } from 'three';
import { Crossings } from './Crossings.js';
import { type PathFollowerEventMap, Player } from './Player.js';
import type { Shot } from './Shot.js';

/** A player that fires `waypoint` and `loop`. Until something listens for either, it does not look for them. */
export abstract class ReportingPlayer extends Player {
  override addEventListener<Type extends keyof PathFollowerEventMap>(
    type: Type,
    listener: EventListener<PathFollowerEventMap[Type], Type, this>,
  ): void {
    if (type !== 'finished') this.playhead.crossings ??= new Crossings();
    super.addEventListener(type, listener);
  }

  /** @internal */
  protected override run(shot: Shot, seconds: number, delta: number): boolean {
    return this.playhead.crossings ? this.#runThroughMarks(shot, seconds, delta) : super.run(shot, seconds, delta);
  }

  /** Stops at each mark and shows it, so that a listener finds the object there and can take over from there. */
  #runThroughMarks(first: Shot, step: number, delta: number): boolean {
    const playhead = this.playhead;
    const cursor = playhead.cursor;
    const crossings = playhead.crossings as Crossings;
    const driver = this.runner;
    const takeovers = ++this.takeovers;
    const plays = this.driver?.plays;
    const start = cursor.time;
    let seconds = playhead.skipLaps(first.timing.clock, step);
    let moved = false;
    // Listeners that keep adding waypoints must not hang the update.
    for (let shot: Shot | undefined = first, marks = 4 * first.timing.geometry.legCount + 1000; shot; marks--) {
      if (marks === 0) crossings.forget();
      if (marks === 0 || !crossings.isDue(shot.timing, cursor.time, seconds))
        return super.run(shot, seconds, delta) || moved;
      const { time, direction } = crossings;
      seconds = direction * Math.max(direction * (seconds - (time - cursor.time)), 0);
      cursor.time = time;
      const event = crossings.cross();
      if (!event) continue;
      const left = delta * ((driver?.shareLeft?.(start, time, start + step, first.timing) ?? seconds / step) || 0);
      const timeScale = this.settings.timeScale;
      moved = this.show(shot, true, left) || moved;
      this.dispatchEvent(event);
      // After a seek, a listener's place stands until the next update.
      if (plays && !this.hasMoved && this.driver?.plays && !this.output.borrower) break;
      this.prepare(0);
      shot = this.catchUp();
      if (this.takeovers !== takeovers || (driver?.pace && shot !== first)) return this.runOn() || moved;
      if (plays) seconds *= this.settings.timeScale / timeScale || 0;
    }
    return moved;
  }
}
