import { CubicBezierCurve3, MathUtils, Vector3 } from 'three';
import { checkChoice, checkPositive, checkRecord, checkSigned, outOfRange } from '../../input/check.js';
import { polylineLength } from '../../math/polyline.js';
import { checkFov } from '../../path/waypoint.js';
import { narrowFov } from '../file/axes.js';
import { checkCount } from '../file/limits.js';
import { checkList, checkNumbers } from '../file/numbers.js';
import type { CameraSettings } from '../file/options.js';
import { type Draft, otherKeys, type Route, type RouteContent } from '../file/Route.js';
import { closeInTime } from './closeInTime.js';

/** The fewest samples in a second, and from one key to the next. */
const SAMPLES = { second: 30, leg: 16 };
const DEFAULT_FOV = 60;

/** A track, checked. Times are in seconds, and a fov is the x of a vector, so that all three blend alike. */
interface Track {
  times: number[];
  positions: Vector3[];
  targets: Vector3[];
  fovs: Vector3[];
  duration: number;
  smoothness: number;
  repeats: boolean;
}

function readTrack(track: Record<string, unknown>, label: string, stillFov: unknown): Track {
  const keyframes = checkRecord(track.keyframes, `${label}.keyframes`);
  const values = checkRecord(keyframes.values, `${label}.keyframes.values`);
  const rate = checkPositive(track.frameRate ?? 1, `${label}.frameRate`);
  const times = checkNumbers(keyframes.times, `${label}.keyframes.times`).map((frame) => frame / rate);
  const early = times.findIndex((time, key) => time < 0 || time <= times[key - 1]);
  if (early >= 0) throw new RangeError(`${label}.keyframes.times[${early}] is out of order: times rise from 0`);
  const numbersOf = (key: string, size: number): number[] => {
    const at = `${label}.keyframes.values.${key}`;
    const numbers = checkNumbers(values[key], at);
    const expected = `${size} for each of the ${times.length} times`;
    return numbers.length === size * times.length
      ? numbers
      : outOfRange(`the length of ${at}`, numbers.length, expected);
  };
  const pointsOf = (numbers: number[]): Vector3[] => times.map((_, key) => new Vector3().fromArray(numbers, 3 * key));
  const fovs = values.fov == null ? times.map(() => stillFov) : numbersOf('fov', 1);
  const last = times.at(-1) ?? 0;
  return {
    times,
    positions: pointsOf(numbersOf('position', 3)),
    targets: pointsOf(numbersOf('target', 3)),
    fovs: fovs.map((fov, key) => new Vector3(checkFov(fov, `the fov at key ${key} of ${label}`))),
    duration: Math.max(last, checkPositive(track.duration ?? (last || 1), `${label}.duration`)),
    smoothness: checkSigned(track.smoothness ?? 0, `${label}.smoothness`),
    repeats: checkChoice(track.loopMode ?? 'none', `${label}.loopMode`, ['none', 'repeat', 'pingpong']) === 'repeat',
  };
}

/** Samples the spline that SuperSplat plays: a cubic Hermite in time that always wraps. Keys alone would not give its turns. */
function sampleTrack(track: Track, aspect: number): RouteContent {
  const { times, positions, targets, fovs, duration, smoothness, repeats } = track;
  const count = times.length;
  const period = times[count - 1] < duration ? duration : duration + 1;
  const wrap = (key: number): number => MathUtils.euclideanModulo(key, count);
  const timeOf = (key: number): number => times[wrap(key)] + period * Math.floor(key / count);
  const legOf = (values: Vector3[], key: number): CubicBezierCurve3 => {
    const third = (timeOf(key + 1) - timeOf(key)) / 3;
    const handle = (at: number, seconds: number): Vector3 =>
      new Vector3()
        .subVectors(values[wrap(at + 1)], values[wrap(at - 1)])
        .multiplyScalar((smoothness * seconds) / (timeOf(at + 1) - timeOf(at - 1)))
        .add(values[wrap(at)]);
    return new CubicBezierCurve3(values[wrap(key)], handle(key, third), handle(key + 1, -third), values[wrap(key + 1)]);
  };

  // A loop whose last key has already brought it home needs no more time to close.
  const isHome = times[0] === 0 && [positions, targets].every((values) => values[0].equals(values[count - 1]));
  const end = repeats && !isHome ? period : duration;
  checkCount(end * SAMPLES.second + count * (SAMPLES.leg + 1), 'samples');
  const waypoints: Draft[] = [];
  for (let key = -1; key < count; key++) {
    const [from, to] = [Math.max(timeOf(key), 0), Math.min(timeOf(key + 1), end)];
    if (from >= to) continue;
    const legs = [positions, targets, fovs].map((values) => legOf(values, key));
    const steps = Math.max(SAMPLES.leg, Math.round((to - from) * SAMPLES.second));
    for (let step = 0; step < steps + Number(to === end && !repeats); step++) {
      const time = MathUtils.lerp(from, to, step / steps);
      const share = MathUtils.inverseLerp(timeOf(key), timeOf(key + 1), time);
      // Rounding would make a leg that stands still tremble.
      const [position, lookAt, fov] = legs.map((leg) =>
        [leg.v1, leg.v2, leg.v3].every((point) => point.equals(leg.v0)) ? leg.v0.clone() : leg.getPoint(share),
      );
      // The file's fov spans the longer side of the screen.
      waypoints.push({ position, lookAt, fov: narrowFov(MathUtils.clamp(fov.x, 1, 179), Math.max(aspect, 1)), time });
    }
  }
  if (repeats) closeInTime(waypoints, end);
  return { waypoints, closed: repeats };
}

/** The animation tracks in the settings of a SuperSplat viewer. */
export function readSuperSplat(json: Record<string, unknown>, { aspect }: CameraSettings): Route[] {
  const stillFov = Object(json.camera).fov ?? DEFAULT_FOV;
  const ignored = otherKeys(json, ['animTracks', 'camera', 'version']);
  const routes = checkList(json.animTracks, 'animTracks').flatMap((value, index): Route[] => {
    const record = checkRecord(value, `animTracks[${index}]`);
    const track = readTrack(record, `animTracks[${index}]`, stillFov);
    const name = typeof record.name === 'string' ? record.name : '';
    const read = (): RouteContent => ({ ...sampleTrack(track, aspect), ignored });
    return track.times.length ? [{ name, length: polylineLength(track.positions), read }] : [];
  });
  if (routes.length) return routes;
  throw new RangeError('animTracks has no keyframes; add some on the timeline, and export the settings again');
}
