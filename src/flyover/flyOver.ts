import { Box3, Vector3 } from 'three';
import { clamp } from '../core/range.js';
import { checkBoolean, checkChoice, checkPositive, wrongType } from '../input/check.js';
import { type OptionTable, readOptions } from '../input/options.js';
import { checkFov, readWaypoints, type WaypointInput } from '../path/waypoint.js';
import type { ReshapedWaypoint } from '../reshape/drafts.js';
import { planCamera } from './camera.js';
import type { GroundLike } from './ground.js';
import { keepRecordedPace, legsOf, sampleTakes } from './pace.js';
import { type Key, planRider } from './rider.js';
import { STEP, sumOf } from './series.js';
import { settleStops } from './stops.js';
import { mendStrays, splitAtGaps } from './track.js';

/** Options of `flyOver`. */
export interface FlyOverOptions {
  /** How long the film lasts, in seconds. Default 60. */
  duration?: number;
  /** `'recorded'` keeps the track's changes of speed, with long stops cut to a moment. Default `'even'`. */
  pace?: 'even' | 'recorded';
  /** The camera's vertical field of view, in degrees. Default 50. */
  fov?: number;
  /**
   * `Obstacles` that the rider stays above, and that the camera keeps clear of with the rider in sight. Default: none.
   * The rider still passes under a bridge that is further from the track than the ground is.
   */
  ground?: GroundLike;
  /** Whether the track goes on from its last waypoint back to its first. The film's own paths are open. Default false. */
  closed?: boolean;
}

/** A film of a track: two lists of timed waypoints, to play side by side. */
export interface FlyOverFilm {
  /** For the object that rides the track, which faces along its +Z. */
  rider: ReshapedWaypoint[];
  /** For the camera, with its aim and its `fov`. */
  camera: ReshapedWaypoint[];
}

type Settings = Required<Omit<FlyOverOptions, 'ground'>> & { ground: GroundLike | undefined };

const OPTIONS: OptionTable<Settings> = {
  duration: { read: checkPositive, default: 60 },
  pace: { read: (given, label) => checkChoice(given, label, ['even', 'recorded'] as const), default: 'even' },
  fov: { read: checkFov, default: 50 },
  ground: { read: readGround },
  closed: { read: checkBoolean, default: false },
};

/** A film of over an hour is an hour's film, slowed down. */
const MOST_STEPS = 36_000;
/** The camera moves so smoothly that one step in this many makes a waypoint. */
const CAMERA_STRIDE = 3;

function readGround(given: unknown, label: string): GroundLike {
  const ground = given as GroundLike;
  const fits = typeof ground.cast === 'function' && typeof ground.getGap === 'function';
  return fits ? ground : wrongType(label, given, 'an Obstacles');
}

/** Every `stride`th key as a waypoint, timed over `duration`. Each list of keys after the first starts with a cut. */
function toWaypoints(takes: Key[][], duration: number, stride: number): ReshapedWaypoint[] {
  const steps = sumOf(takes, (keys) => keys.length - 1);
  let start = 0;
  return takes.flatMap((keys) => {
    const [first, last] = [start, keys.length - 1];
    start += last;
    const legs = Math.ceil(last / stride);
    return Array.from({ length: legs + 1 }, (_, leg) => {
      const index = Math.round((last * leg) / legs);
      return { ...keys[index], time: duration * ((first + index) / steps), ...(first > 0 && !leg && { cut: true }) };
    });
  });
}

/**
 * Turns any track into a calm film: a rider that keeps to the track and stays upright, and a camera that follows it
 * from behind and above. Only the positions, times and cuts of the waypoints count.
 *
 * The track is in metres, from 50 m to 1,000 km long. The camera turns by at most 30° a second, and the rider keeps to
 * the middle half of the screen. Small bends are rounded off, the tangle drawn at rest becomes one point, and a point
 * that was reached impossibly fast is put back. A `cut` is a cut in the film, and so is a break after which a recording
 * goes on at least 200 m and a sixtieth of its length away. The camera backs off from fast laps, and circles them.
 * @throws TypeError or RangeError for a bad waypoint or option, or a track that never moves.
 */
export function flyOver(waypoints: readonly WaypointInput[], options: FlyOverOptions = {}): FlyOverFilm {
  const { duration, pace, fov, ground, closed } = readOptions(OPTIONS, options);
  const track = [...mendStrays(readWaypoints(waypoints))];
  if (closed && track.length > 0) track.push({ position: track[0].position, cut: track[0].cut });
  const bounds = new Box3().setFromPoints(track.map(({ position }) => position));
  const size = bounds.getSize(new Vector3()).length();
  const segments = splitAtGaps(track).map((fixes) => legsOf(settleStops(fixes, size)));
  const legs = segments.flat();
  const length = sumOf(legs, (leg) => leg.length);
  if (length === 0) throw new RangeError('the track never leaves one place, so there is nothing to fly over');
  if (pace === 'recorded') keepRecordedPace(legs);

  const steps = clamp(Math.ceil(duration / STEP), 1, MOST_STEPS);
  // The rider covers a step's length too quickly for anything smaller to be seen.
  const slack = Math.min(length / steps, size / 50);
  const riders = sampleTakes(segments, steps).map((take) => planRider(take, slack, ground));
  const positions = riders.map((keys) => keys.map(({ position }) => position));
  const cameras = planCamera(positions, { fov, size, seconds: Math.min(duration / steps, STEP), ground });
  return {
    rider: toWaypoints(riders, duration, 1),
    camera: toWaypoints(cameras, duration, CAMERA_STRIDE).map((waypoint) => ({ ...waypoint, fov })),
  };
}
