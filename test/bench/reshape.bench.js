import { fitWaypoints, flyOver, WaypointPath } from 'three-path-follower';
import { rms, simulateRide } from '../support/rides.js';
import { report } from './harness.js';

const ride = simulateRide({ outliers: [100, 400, 401, 730, 1200] });
const path = new WaypointPath(fitWaypoints(ride.recorded));
const miss = rms(ride.truth.map((point) => path.getNearest(point).gap));
const excess = 100 * (path.length / ride.length - 1);
report(
  'fit a noisy ride of 1,500 points',
  `${path.waypoints.length} waypoints | ${miss.toFixed(2)} m from the truth | length ${excess.toFixed(2)}% out`,
);

/** The least of some times, in milliseconds, for work that takes too long to repeat as often as `race` would. */
function bestOf(runs, work) {
  const times = Array.from({ length: runs }, () => {
    gc();
    const start = performance.now();
    work();
    return performance.now() - start;
  });
  return Math.min(...times);
}

const [small, large] = [100_000, 1_000_000].map((count) => {
  const { recorded } = simulateRide({ count });
  const best = bestOf(count > 100_000 ? 2 : 5, () => fitWaypoints(recorded));
  report(`fit ${count.toLocaleString('en')} points`, `${best.toFixed(0)} ms`);
  return best / count;
});
report('cost of a point at ten times the size', `${(large / small).toFixed(2)}x (1 is linear)`);

const { recorded } = simulateRide({ count: 100_000 });
report('fly over 100,000 points', `${bestOf(5, () => flyOver(recorded)).toFixed(0)} ms`);
