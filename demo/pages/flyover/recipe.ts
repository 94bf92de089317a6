import { MathUtils, Object3D, PerspectiveCamera, type Vector3, type Vector3Tuple } from 'three';
import { fitWaypoints, PathFollower, type Waypoint, WaypointPath } from 'three-path-follower';
import { type ParsedPath, parsePath } from 'three-path-follower/formats';
import { LineOfSight, Obstacles } from 'three-path-follower/obstacles';

/** Reads one of a file's tracks, by default the longest, and fits a few smooth waypoints to its many noisy points. */
export function readTrack(text: string, pick?: number): { file: ParsedPath; track: Waypoint[] } {
  const file = parsePath(text, { pick });
  const { waypoints, closed } = file;
  // A lap is ridden from its start back to its start.
  return { file, track: fitWaypoints(closed ? [...waypoints, waypoints[0].position] : waypoints) };
}

export interface Flyover {
  readonly route: WaypointPath;
  readonly ride: PathFollower;
  /** Spare cameras, for a `Director` to cut between. */
  readonly cameras: Record<'chase' | 'trackside', Object3D>;
  update(delta: number): void;
}

/** Sends `rider` along a track that spreads over `size`, and films it without touching `terrain`. */
export function createFlyover(track: Waypoint[], rider: Object3D, terrain: Object3D, size: number): Flyover {
  const ground = new Obstacles(terrain);
  // Without its times and rests, the track is ridden at an even pace.
  const shape = track.map(({ position, handleIn, handleOut }) => ({ position, handleIn, handleOut }));
  const route = new WaypointPath(ground.drape(shape, { height: size / 200, tolerance: size / 800, atLeast: true }));
  const duration = MathUtils.clamp((20 * route.length) / size, 20, 600);
  const ride = new PathFollower(rider, route, { duration, loop: 'repeat' });

  /** Where a follower is, about every `seconds`. */
  function sample(follower: PathFollower, seconds: number): { position: Vector3; time: number }[] {
    const count = Math.ceil(duration / seconds);
    const times = Array.from({ length: count + 1 }, (_, i) => (duration * i) / count);
    return times.map((time) => ({ position: follower.getPoseAt(time).position, time }));
  }
  // A looser fit leaves out the wiggles, which a camera has no need to follow.
  const calm = new WaypointPath(
    fitWaypoints(sample(new PathFollower(new Object3D(), route, { duration }), 0.1), { tolerance: size / 100 }),
  );

  /** A camera that goes, or cuts, to `offset` from the rider every few `seconds`, but stays above the hills. */
  function film(offset: Vector3Tuple, seconds: number, cut: boolean): PathFollower {
    const scout = new PathFollower(new Object3D(), calm, {
      offset,
      lookAhead: size / 6,
      turnSpeed: 1,
      orientation: 'yaw',
    });
    const plan = sample(scout, seconds).map((stop, i) => ({ ...stop, cut: cut && i > 0 }));
    const path = new WaypointPath(ground.drape(plan, { height: size / 36, atLeast: true }));
    return new PathFollower(new PerspectiveCamera(cut ? 40 : 50), path, { lookAt: rider, loop: 'repeat' });
  }
  const chase = film([0, size / 26, -size / 8], 0.5, false);
  const trackside = film([size / 11, size / 30, size / 8], 5, true);
  // Where a hill would hide the rider, the camera comes in front of it.
  trackside.modifiers.push(new LineOfSight(ground, { radius: size / 2000 }));

  return {
    route,
    ride,
    cameras: { chase: chase.object, trackside: trackside.object },
    update(delta) {
      for (const follower of [ride, chase, trackside]) follower.update(delta);
    },
  };
}
