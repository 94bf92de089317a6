import { type Object3D, PerspectiveCamera, Vector3 } from 'three';
import { flyOver, PathFollower, SweepGeometry } from 'three-path-follower';
import type { ParsedPath } from 'three-path-follower/formats';
import { LineOfSight, Obstacles } from 'three-path-follower/obstacles';

/** How long each of the trackside and other shots lasts. */
export const SHOT_SECONDS = 5;

export interface Flyover {
  readonly ride: PathFollower;
  readonly trail: SweepGeometry;
  /** Spare cameras, for a `Director` to cut between. */
  readonly cameras: Record<'chase' | 'trackside', Object3D>;
  update(delta: number): void;
}

export interface Scenery {
  rider: Object3D;
  terrain: Object3D;
  /** How far the track spreads. */
  size: number;
}

/** Sends the rider along a track that `parsePath` read, in `duration` seconds, and films it without touching the terrain. */
export function createFlyover({ waypoints, closed }: ParsedPath, duration: number, scenery: Scenery): Flyover {
  const { rider, terrain, size } = scenery;
  const ground = new Obstacles(terrain);
  const film = flyOver(waypoints, { closed, duration, ground });
  const ride = new PathFollower(rider, film.rider, { loop: 'repeat' });
  const trail = new SweepGeometry(ride.path, { width: size / 120, tolerance: size / 10_000 });
  const chase = new PathFollower(new PerspectiveCamera(), film.camera, { loop: 'repeat' });

  // For each shot, the trackside camera cuts to a place beside where the rider will be half way through it.
  const stands = Array.from({ length: Math.ceil(duration / SHOT_SECONDS) + 1 }, (_, shot) => {
    const time = Math.min(shot * SHOT_SECONDS, duration);
    const { position, quaternion } = ride.getPoseAt(Math.min(time + SHOT_SECONDS / 2, duration));
    position.add(new Vector3(size / 11, size / 30, 0).applyQuaternion(quaternion));
    return { position, time, cut: shot > 0 };
  });
  const trackside = new PathFollower(
    new PerspectiveCamera(40),
    ground.drape(stands, { height: size / 36, atLeast: true }),
    {
      lookAt: rider,
      loop: 'repeat',
      // Where a hill would hide the rider, the camera comes in front of it.
      modifiers: [new LineOfSight(ground, { radius: size / 2000 })],
    },
  );

  return {
    ride,
    trail,
    cameras: { chase: chase.object, trackside: trackside.object },
    update(delta) {
      for (const follower of [ride, chase, trackside]) follower.update(delta);
      trail.setRange(0, ride.distance);
    },
  };
}
