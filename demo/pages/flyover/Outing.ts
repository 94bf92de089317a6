import { Box3, Group, MathUtils, Mesh, Vector3 } from 'three';
import { fitWaypoints, WaypointPath } from 'three-path-follower';
import { type ParsedPath, parsePath } from 'three-path-follower/formats';
import { createFlyover, type Flyover } from './recipe.js';
import { createRider, drawRecording, trailPaint } from './scenery.js';
import { Terrain } from './Terrain.js';

/** Everything that is made from one track of a file. */
export class Outing {
  readonly file: ParsedPath;
  /** The track without its noise, which gives its length and the lie of the land. */
  readonly fit: WaypointPath;
  readonly terrain: Terrain;
  readonly flyover: Flyover;
  readonly scenery = new Group();
  /** How far the track spreads. All else is in proportion, so a lap of a room looks as well as a day's ride. */
  readonly size: number;

  /** `pick` is one of the file's tracks. A file that cannot be flown throws an error that says why. */
  constructor(text: string, pick?: number) {
    const file = parsePath(text, { pick });
    const { closed } = file;
    this.file = file;
    this.fit = new WaypointPath(fitWaypoints(file.waypoints, { closed }), { closed });
    if (this.fit.length === 0)
      throw new RangeError('the track never leaves one place, so there is nothing to fly over');

    const points = this.fit.getSpacedPoints(300);
    const bounds = new Box3().setFromPoints(points);
    this.size = Math.max(...bounds.getSize(new Vector3()));
    this.terrain = new Terrain(points, bounds, this.size);
    const rider = createRider(this.size);
    const duration = MathUtils.clamp(Math.round((25 * this.fit.length) / this.size), 20, 600);
    this.flyover = createFlyover(file, duration, { rider, terrain: this.terrain.mesh, size: this.size });
    const recording = drawRecording(file.waypoints, this.terrain, this.size);
    const trail = new Mesh(this.flyover.trail, trailPaint);
    this.scenery.add(this.terrain.mesh, this.terrain.plantTrees(), rider, recording, trail);
  }

  dispose(): void {
    this.scenery.removeFromParent().traverse((object) => {
      if (object instanceof Mesh) object.geometry.dispose();
    });
  }
}
