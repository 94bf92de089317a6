import { checkBoolean, checkNonNegative, checkPositive } from '../input/check.js';
import { type OptionTable, readOptions } from '../input/options.js';
import { PATH_OPTIONS, type PathSettings, type WaypointPathOptions } from '../path/settings.js';
import { WaypointPath } from '../path/WaypointPath.js';
import type { Waypoint, WaypointInput } from '../path/waypoint.js';
import { Draft } from './Draft.js';
import { Ground } from './Ground.js';
import { GroundGuide } from './GroundGuide.js';
import { LiftGuide } from './LiftGuide.js';
import { nameLeg } from './names.js';
import type { Surfaces } from './Surfaces.js';

/** Options of `Obstacles.drape`, with those of the path that will be made from the result, but for its `tolerance`. */
export interface DrapeOptions extends Omit<WaypointPathOptions, 'tolerance'> {
  /** How far above the ground, in scene units. Default 0. */
  height?: number;
  /** How far from that height the path may be. Default: a tenth of `height`, or if that is 0, 1/2000 of the length. */
  tolerance?: number;
  /** Gives each waypoint the ground's normal as its `up`. Default false. */
  tilt?: boolean;
  /**
   * Only lifts the parts that are under `height`, smoothly. Default false. The path may dip by a quarter of `tolerance`
   * beside a waypoint that is only just high enough.
   */
  atLeast?: boolean;
}

interface DrapeSettings {
  height: number;
  tolerance: number | undefined;
  tilt: boolean;
  atLeast: boolean;
}

const DRAPE_OPTIONS: OptionTable<DrapeSettings> = {
  height: { read: checkNonNegative, default: 0 },
  tolerance: { read: checkPositive },
  tilt: { read: checkBoolean, default: false },
  atLeast: { read: checkBoolean, default: false },
};

/** The waypoints at a height above the ground, with others added to keep the path there. */
export function drape(surfaces: Surfaces, waypoints: readonly WaypointInput[], options: DrapeOptions): Waypoint[] {
  const table: OptionTable<Omit<PathSettings, 'tolerance'> & DrapeSettings> = { ...PATH_OPTIONS, ...DRAPE_OPTIONS };
  const { height, tolerance: asked, tilt, atLeast, ...pathOptions } = readOptions(table, options);
  const { geometry, waypoints: given, length } = new WaypointPath(waypoints, pathOptions);
  if (!geometry) return [];
  const tolerance = asked ?? (height / 10 || length / 2000);
  const ground = new Ground(surfaces, geometry.up, height);
  const guide = new (atLeast ? LiftGuide : GroundGuide)(ground, geometry, height, tolerance);

  // A moved waypoint's handles would have the wrong slope, so it loses them, and added waypoints keep the shape.
  const placed = given.map((waypoint, index) => {
    const position = guide.place(index);
    return position === waypoint.position
      ? waypoint
      : { ...waypoint, position, handleIn: undefined, handleOut: undefined };
  });
  const draft = new Draft(guide, placed);
  const stuck = draft.refine();
  if (stuck)
    throw new RangeError(`${nameLeg(given, stuck.leg)}: the path cannot be kept within ${tolerance} of its height`);
  return draft.finish(({ leg, share }) => {
    const normal = tilt
      ? guide.groundAt(leg, share > 0 ? guide.givenAt(leg, share) : given[leg].position)?.normal
      : undefined;
    return normal && { up: normal.dot(ground.up) < 0 ? normal.clone().negate() : normal };
  });
}
