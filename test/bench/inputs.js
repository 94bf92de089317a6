import { CurveInterpolator } from 'curve-interpolator';
import { CatmullRomCurve3, Vector3 } from 'three';
import { seeded } from '../support/random.js';

/** Scenes hold several paths at once, so every benchmark takes turns among this many. */
export const PATHS = 4;

/** The waypoints of each path: walks with uneven steps in any direction. */
export const roughRoutes = (count) => Array.from({ length: PATHS }, (_, i) => seeded(count + i).roughWalk(count));

/** Walks like those, whose legs are from 2 to 40 long. */
export const evenerRoutes = (count) =>
  Array.from({ length: PATHS }, (_, i) => {
    const { point, between } = seeded(count + i);
    const at = new Vector3();
    return Array.from({ length: count }, () => at.add(point().setLength(between(2, 40))).clone());
  });

/** The waypoints of a road that winds and climbs gently, with uneven gaps. */
export function road(count, seed) {
  const { between } = seeded(seed);
  let [x, y, z, heading] = [0, 0, 0, 0];
  return Array.from({ length: count }, () => {
    const step = between(15, 60);
    heading += between(-0.9, 0.9);
    [x, y, z] = [x + step * Math.sin(heading), y + step * between(-0.15, 0.15), z + step * Math.cos(heading)];
    return { x, y, z };
  });
}

/** three's curve at its defaults. */
export const threeCurve = (points, closed = false) => new CatmullRomCurve3(points, closed);

/** curve-interpolator set to the same centripetal shape, at its default accuracy. It takes arrays. */
export const interpolator = (arrays) => new CurveInterpolator(arrays, { tension: 0, alpha: 0.5 });

export const asArrays = (points) => points.map(({ x, y, z }) => [x, y, z]);

export function randomShares(count) {
  return Float64Array.from({ length: count }, seeded(1).unit);
}
