import type { AnimationClip, Object3D } from 'three';
import { modelOf } from '../../aim/settings.js';
import { planShot } from '../../follow/planShot.js';
import { FOLLOW_OPTIONS } from '../../follow/settings.js';
import { checkNonNegative, wrongType } from '../../input/check.js';
import { readOptions } from '../../input/options.js';
import { checkObject3D } from '../../input/points.js';
import { angleBetween } from '../../math/Quat.js';
import { geometryOf } from '../../path/BasePath.js';
import { WaypointPath } from '../../path/WaypointPath.js';
import { MAX_WAYPOINTS } from '../../path/waypoint.js';
import type { Shot } from '../../play/Shot.js';
import { type Pose, WorkingPose } from '../../scene/Pose.js';
import { TimeSample } from '../../timing/TimeSample.js';
import { ClipPlayer } from './ClipPlayer.js';
import { instantAt, isJump, type Stop } from './Stop.js';
import { type ClipWaypoint, shapeWaypoints } from './shapeWaypoints.js';
import { type ClipTolerance, type Limits, readTolerance } from './tolerance.js';

/** Options of `waypointsFromClip`. */
export interface WaypointsFromClipOptions {
  /**
   * How far a follower may stray from the clip. Default 5e-4 scene units, 1e-3 radians, 0.01 degrees of fov and 1e-3 of
   * the zoom. One number sets them all, and `Infinity` leaves only the clip's start, end, keys and steps.
   */
  tolerance?: number | ClipTolerance;
}

const DEFAULTS: Limits = { position: 5e-4, rotation: 1e-3, fov: 0.01, zoom: 1e-3 };

/** The shares of each leg at which it is checked. They are uneven, so that whole turns cannot hide between them. */
const PROBES = [0.07, 0.19, 0.33, 0.49, 0.66, 0.8, 0.92];
/** The share of the tolerance that the probes may use. The rest is for what lies between them. */
const MARGIN = 0.8;
/** Beside a key, a new stop cuts off a piece that should stray by this share of the tolerance. */
const BESIDE_KEY = 0.02;

/**
 * Timed waypoints for the world pose that a clip gives an object, itself or through its parents. A follower with
 * default options plays them as an `AnimationMixer` plays the clip once. Neither the clip nor the scene is changed.
 * Throws if no track acts on the object or an ancestor, or if a track is damaged.
 *
 * - It reads `position`, `quaternion`, `rotation`, `scale` and `matrix` tracks, whole or in part, and a camera's `fov`
 *   and `zoom`, with any of glTF's or three's interpolations. The object's own scale moves nothing.
 * - A track may name a node, a uuid or a bone, or be as a loader of `KHR_animation_pointer` gives it. One that names no
 *   node drives the object itself. What is not animated counts as it stands.
 * - Waypoints are at the start, the end and each key, an instant before each step, and wherever else the follower would
 *   stray, as on either side of a key where the speed changes.
 */
export function waypointsFromClip(
  clip: AnimationClip,
  object: Object3D,
  options: WaypointsFromClipOptions = {},
): ClipWaypoint[] {
  if (!Array.isArray(clip?.tracks) || !clip.tracks.every((track) => track?.ValueTypeName))
    wrongType('clip', clip, 'an AnimationClip');
  checkNonNegative(clip.duration, 'clip.duration');
  const player = new ClipPlayer(clip, checkObject3D(object, 'object'));
  const limits = readTolerance(options, DEFAULTS);

  // Each round is checked against what a follower would really play, so the tolerance holds however that blends.
  for (let stops = stopsAtKeys(player); stops.length <= MAX_WAYPOINTS; ) {
    const waypoints = shapeWaypoints(stops, player);
    const shot = planShot(geometryOf(new WaypointPath(waypoints)), {
      ...readOptions(FOLLOW_OPTIONS, {}),
      ...modelOf(object, object.up.clone(), {}),
    });
    stops = refine(stops, player, shot, limits);
    if (stops.length === waypoints.length) return waypoints;
  }
  throw new RangeError(`the clip needs more than ${MAX_WAYPOINTS} waypoints: give a larger tolerance`);
}

/** How far apart two poses are, as a multiple of what is allowed. */
function misfit(a: Pose, b: Pose | WorkingPose, limits: Limits): number {
  const worst = Math.max(
    // Far from the origin, rounding alone would be more than a tight tolerance.
    a.position.distanceTo(b.position) / Math.max(limits.position, 1e-10 * a.position.length()),
    angleBetween(a.quaternion, b.quaternion) / limits.rotation,
    Math.abs((a.fov ?? 0) - (b.fov ?? 0)) / limits.fov,
    a.zoom && b.zoom ? Math.abs(b.zoom / a.zoom - 1) / limits.zoom : 0,
  );
  return worst / MARGIN;
}

/** A stop at each key, and another an instant before each key at which the pose jumps, whatever the tolerance. */
function stopsAtKeys(player: ClipPlayer): Stop[] {
  const stopAt = (time: number): Stop => ({ time, pose: player.getPoseAt(time), isKey: true });
  return player.keyTimes.flatMap((time, key) => {
    const [before, at] = [stopAt(time - instantAt(time)), stopAt(time)];
    return before.time > player.keyTimes[key - 1] && misfit(before.pose, at.pose, DEFAULTS) > 1 ? [before, at] : [at];
  });
}

/** The stops, with one more on each leg where the shot strays from the clip. */
function refine(stops: readonly Stop[], player: ClipPlayer, shot: Shot, limits: Limits): Stop[] {
  const wanted = player.getPoseAt(0);
  const played = new WorkingPose();
  const instant = new TimeSample();
  const playAt = (time: number): WorkingPose => {
    instant.time = time;
    shot.sample(instant, played, {});
    return played;
  };
  return stops.flatMap((from, leg) => {
    const to = stops[leg + 1];
    if (!to || isJump(from, to)) return from;
    const timeAt = (share: number): number => from.time + share * (to.time - from.time);
    const misfits = PROBES.map(timeAt).map((time) => misfit(player.getPoseAt(time, wanted), playAt(time), limits));
    const worst = Math.max(...misfits);
    if (!(worst > 1)) return from;

    // A follower smooths over a sudden change of speed at a key. One stop close by confines that to a short leg.
    let share = PROBES[misfits.indexOf(worst)];
    const close = Math.max(BESIDE_KEY / worst, instantAt(to.time) / (to.time - from.time));
    if (share < 0.5 && from.isKey) share = close;
    else if (share > 0.5 && to.isKey) share = 1 - close;
    else share = 0.5;
    return [from, { time: timeAt(share), pose: player.getPoseAt(timeAt(share)), isKey: false }];
  });
}
