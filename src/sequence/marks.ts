import type { WaypointEvent } from '../play/Crossings.js';
import { ROUNDING } from '../timing/PassClock.js';
import type { Clip } from './shots.js';

/** A shot that has come up. */
export interface SequenceShotEvent {
  /** Its index in `shots`. */
  index: number;
  /** Its `name`, if it has one. */
  name: string | undefined;
  /** 1 if the sequence is running toward its end, and −1 toward its start. */
  direction: number;
}

/** A waypoint of one of the shots that was reached. */
export interface SequenceWaypointEvent extends WaypointEvent {
  /** The index of that shot in `shots`. */
  shot: number;
}

/** An event that fires when the sequence passes a time going one way, ±1. */
export interface Mark {
  readonly time: number;
  readonly direction: number;
  readonly event: ({ type: 'shot' } & SequenceShotEvent) | ({ type: 'waypoint' } & SequenceWaypointEvent);
}

/** All that a sequence reports, by rising time. Going either way, a shot comes before its waypoints. */
export function listMarks(clips: readonly Clip[], starts: readonly number[], ends: readonly number[]): Mark[] {
  const duration = ends[ends.length - 1];
  const marks = clips.flatMap(({ name, footage }, index): Mark[] => {
    const start = starts[index];
    // A shot's end belongs to the next. Its last marks come an instant early, so that a listener finds the camera there.
    const justBefore = (time: number): number =>
      index + 1 < clips.length ? Math.max(time - 4 * ROUNDING * duration, start) : duration;
    const waypoints = (direction: number): Mark[] =>
      footage.arrivals(direction).map(({ time, event }) => ({
        time: Math.min(start + time, justBefore(ends[index])),
        direction,
        event: { ...event, type: 'waypoint', shot: index },
      }));
    const shot = (time: number, direction: number): Mark => ({
      time,
      direction,
      event: { type: 'shot', index, name, direction },
    });
    return [shot(start, 1), ...waypoints(1), ...waypoints(-1), shot(justBefore(starts[index + 1]), -1)];
  });
  return marks.sort((a, b) => a.time - b.time);
}
