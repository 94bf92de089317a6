import { random } from '../common/landscape.js';

const FIXES = 900;
const METRES_PER_DEGREE = 111_200;

/** About 4 m either way, and now and then more. */
const jitter = (): number => random(-4, 4) + random(-4, 4) + random(-4, 4);

/** The text of a GPX file: a made-up ride round some hills on the equator, as a poor receiver would record it. */
export function createSampleGpx(): string {
  const points = Array.from({ length: FIXES }, (_, i) => {
    const angle = (2 * Math.PI * i) / FIXES;
    const radius = 480 + 130 * Math.sin(3 * angle) + 60 * Math.sin(7 * angle + 1);
    const latitude = (radius * Math.sin(angle) + jitter()) / METRES_PER_DEGREE;
    const longitude = (radius * Math.cos(angle) + jitter()) / METRES_PER_DEGREE;
    const height = 100 - 45 * Math.cos(angle) + 14 * Math.sin(4 * angle) + jitter() / 2;
    const time = new Date(Date.UTC(2024, 5, 1, 9, 0, i)).toISOString();
    return `<trkpt lat="${latitude.toFixed(7)}" lon="${longitude.toFixed(7)}"><ele>${height.toFixed(1)}</ele><time>${time}</time></trkpt>`;
  });
  return `<gpx version="1.1"><trk><trkseg>${points.join('\n')}</trkseg></trk></gpx>`;
}
