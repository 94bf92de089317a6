import { Vector3 } from 'three';
import { seeded } from './random.js';

/** A seeded source of normal deviates. */
export function gaussian(seed) {
  const { unit } = seeded(seed);
  return () => Math.sqrt(-2 * Math.log(1 - unit())) * Math.cos(2 * Math.PI * unit());
}

/**
 * A ride on a winding road, logged once a second: where it really was, and what the receiver said. `noise` is the
 * deviation on each axis, and `memory` the share of the error that is still there a second later.
 */
export function simulateRide(options = {}) {
  const { seed = 1, count = 1500, speed = 4, noise = 1.5, memory = 0, stop = [700, 760], outliers = [] } = options;
  const { flat = false, winding = 1 } = options;
  const normal = gaussian(seed);
  const [at, error] = [new Vector3(), new Vector3()];
  const truth = [];
  let length = 0;
  const recorded = Array.from({ length: count }, (_, time) => {
    for (let part = 0; part < 4 && time > 0 && !(time > stop[0] && time <= stop[1]); part++) {
      const along = length * winding;
      const heading = 1.1 * Math.sin(along / 170 + seed) + 0.6 * Math.sin(along / 53 + 2 * seed);
      const slope = flat ? 0 : 0.05 * Math.sin(length / 240);
      at.add(new Vector3(Math.cos(heading), slope, Math.sin(heading)).setLength(speed / 4));
      length += speed / 4;
    }
    truth.push(at.clone());
    const fresh = new Vector3(normal(), flat ? 0 : normal(), normal());
    error.multiplyScalar(memory).addScaledVector(fresh, noise * Math.sqrt(1 - memory ** 2));
    const position = at.clone().add(error);
    if (outliers.includes(time)) position.add(fresh.setLength(60));
    return { position, time };
  });
  return { recorded, truth, length };
}

export const rms = (numbers) => Math.sqrt(numbers.reduce((sum, number) => sum + number ** 2, 0) / numbers.length);

/** How fast a follower turns over each step of one pass, in degrees a second. */
export function turnRates(follower, step) {
  return Array.from({ length: Math.floor(follower.duration / step) - 1 }, (_, index) => {
    const [from, to] = [index, index + 1].map((steps) => follower.getPoseAt(steps * step).quaternion);
    return (from.angleTo(to) * 180) / Math.PI / step;
  });
}

/** A ride as a GPX file, near where the equator meets the prime meridian. */
export function gpxOf(recorded) {
  const points = recorded.map(({ position: { x, y, z }, time }) => {
    const stamp = new Date(Date.UTC(2024, 4, 1, 9, 0, time)).toISOString();
    return `<trkpt lat="${(-z / 110_574).toFixed(7)}" lon="${(x / 111_319).toFixed(7)}"><ele>${y.toFixed(1)}</ele><time>${stamp}</time></trkpt>`;
  });
  return `<gpx version="1.1"><trk><trkseg>${points.join('')}</trkseg></trk></gpx>`;
}
