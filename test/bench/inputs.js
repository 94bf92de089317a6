import { CurveInterpolator } from 'curve-interpolator';
import { CatmullRomCurve3, Path, Vector2, Vector3 } from 'three';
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

/** A closed racing circuit, surveyed every 5 m: straights, and corners with radii from 18 to 200 m. */
export function circuit() {
  const corners = [
    [0, 0, 60],
    [900, 0, 45],
    [1000, 250, 200],
    [700, 420, 70],
    [760, 800, 18],
    [480, 450, 90],
    [300, 620, 40],
    [120, 480, 120],
    [-300, 600, 30],
    [-150, 250, 150],
  ];
  const at = (i) => new Vector2(...corners.at(i % corners.length));
  const outline = new Path();
  corners.forEach(([, , radius], i) => {
    const [back, ahead] = [at(i - 1), at(i + 1)].map((other) => other.sub(at(i)).normalize());
    const inward = back
      .clone()
      .add(ahead)
      .setLength(radius / Math.sin(back.angleTo(ahead) / 2));
    const [from, to] = [back, ahead].map((side) => side.clone().multiplyScalar(side.dot(inward)).sub(inward).angle());
    outline.absarc(...at(i).add(inward), radius, from, to, back.cross(ahead) > 0);
  });
  const count = Math.round(outline.closePath().getLength() / 5);
  return outline
    .getSpacedPoints(count)
    .slice(0, count)
    .map(({ x, y }) => new Vector3(x, 0, y));
}

/** three's curve at its defaults. */
export const threeCurve = (points, closed = false) => new CatmullRomCurve3(points, closed);

/** curve-interpolator set to the same centripetal shape, at its default accuracy. It takes arrays. */
export const interpolator = (arrays) => new CurveInterpolator(arrays, { tension: 0, alpha: 0.5 });

export const asArrays = (points) => points.map(({ x, y, z }) => [x, y, z]);

export function randomShares(count) {
  return Float64Array.from({ length: count }, seeded(1).unit);
}
