import { lerp } from '../core/lerp.js';
import { clamp } from '../core/range.js';
import { PlaceMap } from '../path/PlaceMap.js';
import { ROUNDING } from './PassClock.js';
import type { TimeSample } from './TimeSample.js';
import type { Timing } from './Timing.js';

/**
 * Moves a sample's time from one timing to the same place on another, whatever edits lie between them. Returns by how
 * many places the waypoints hereabouts have moved in the list.
 */
export function keepPlace(sample: TimeSample, before: Timing, after: Timing): number {
  const old = before.timeline;
  const { timeline, clock } = after;
  // One that has not set off stays at the start, wherever that now is.
  if (sample.time >= 0 && sample.time <= Math.min(before.clock.lead, clock.lead)) return 0;
  old.sampleLeg(before.sample(sample));
  const { leg, easedTime, distance } = sample;
  const near = 5 * ROUNDING * old.seconds;
  // The last stop reached, and what it has become.
  const stop = easedTime > 0 && easedTime >= old.arrivalAt(leg + 1) - near ? leg + 1 : leg;
  const places = new PlaceMap(before.geometry, after.geometry);
  const same = places.stop(stop);

  let shift = same - stop;
  if (same >= 0 && easedTime <= old.departureFrom(stop) + near) {
    const arrival = old.arrivalAt(stop);
    const departure = old.departureFrom(stop);
    const waited = (Math.min(easedTime, departure) - arrival) / (departure - arrival);
    sample.easedTime = lerp(after.easedTimeAt(same, 1), timeline.departureFrom(same), clamp(waited || 0, 0, 1));
  } else if (same >= 0 && before.geometry.legLength(stop) === 0 && places.stop(stop + 1) === same + 1) {
    sample.easedTime = lerp(timeline.departureFrom(same), timeline.arrivalAt(same + 1), sample.share);
  } else {
    sample.easedTime = timeline.timeAt(places.distance(distance, leg));
    timeline.sampleLeg(sample);
    shift = sample.leg - stop;
  }

  if (clock.once) sample.pass = 0;
  else if (clock.isReversed(sample.pass) && !before.clock.isReversed(sample.pass)) sample.pass++;
  sample.time = clock.timeFromEased(sample.pass, sample.easedTime);
  return shift;
}
