import { MathUtils, type Object3D, PerspectiveCamera } from 'three';
import { fitWaypoints, PathFollower, type Waypoint, WaypointPath } from 'three-path-follower';
import { type ParsedPath, parsePath } from 'three-path-follower/formats';
import { Obstacles } from 'three-path-follower/obstacles';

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
  const route = new WaypointPath(ground.drape(shape, { height: size / 200, atLeast: true }));
  const duration = MathUtils.clamp((20 * route.length) / size, 20, 600);
  const ride = new PathFollower(rider, route, { duration, loop: 'repeat' });

  /** A camera that keeps to `offset` from the rider, noted about every `seconds`, but stays above the hills. */
  function film(offset: [number, number, number], seconds: number, cut: boolean): PathFollower {
    const camera = new PerspectiveCamera(cut ? 40 : 50);
    const scout = new PathFollower(camera.clone(), route, {
      duration,
      offset,
      lookAhead: size / 6,
      orientation: 'yaw',
    });
    const count = Math.ceil(duration / seconds);
    const plan = Array.from({ length: count + 1 }, (_, i) => {
      const time = (duration * i) / count;
      return { position: scout.getPoseAt(time).position, time, cut: cut && i > 0 };
    });
    const path = new WaypointPath(ground.drape(plan, { height: size / 36, atLeast: true, natural: true }), {
      natural: true,
    });
    return new PathFollower(camera, path, { lookAt: rider, loop: 'repeat' });
  }
  const chase = film([0, size / 26, -size / 8], 1, false);
  const trackside = film([size / 11, size / 30, size / 8], 5, true);

  return {
    route,
    ride,
    cameras: { chase: chase.object, trackside: trackside.object },
    update(delta) {
      for (const follower of [ride, chase, trackside]) follower.update(delta);
    },
  };
}
