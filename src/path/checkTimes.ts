import type { Waypoint } from './waypoint.js';

/**
 * Refuses times that leave no room for the holds and durations between them. Looks at the waypoints from `first`
 * to `last`, and outward as far as the next time on either side.
 */
export function checkTimes(waypoints: readonly Waypoint[], first: number, last: number): void {
  let from = Math.max(first - 1, 0);
  while (from > 0 && waypoints[from].time === undefined) from--;
  let earlier: number | undefined;
  let booked = 0;
  let allBooked = true;
  let allCuts = true;
  for (let index = from; index < waypoints.length; index++) {
    const { time, duration, hold = 0, cut } = waypoints[index];
    booked += duration ?? 0;
    allBooked &&= duration !== undefined;
    allCuts &&= duration !== undefined || cut === true;
    if (time !== undefined) {
      const spare = time - (earlier ?? 0) - booked;
      // A cut takes no time, and any that is left over is waited before it.
      const fits = allBooked ? time > (earlier ?? 0) && Math.abs(spare) < 1e-6 : allCuts ? spare > -1e-6 : spare > 0;
      if (earlier !== undefined && !fits) {
        const between = booked ? ` and ${booked} s of hold and duration` : '';
        throw new RangeError(`waypoint ${index}: time is ${time}, which cannot follow time ${earlier}${between}`);
      }
      if (index > last) return;
      earlier = time;
      booked = 0;
      allBooked = allCuts = true;
    }
    booked += hold;
  }
}
