import { declareOptions, type OptionTable } from '../input/options.js';
import { BasePath } from '../path/BasePath.js';
import { shapeOfLeg } from '../path/legShape.js';
import { PathGeometry } from '../path/PathGeometry.js';
import { PATH_GETTERS, PATH_OPTIONS, type PathSettings } from '../path/settings.js';
import type { Waypoint } from '../path/waypoint.js';
import { LENGTH, LegStore } from '../spline/LegStore.js';
import { Spline } from '../spline/Spline.js';
import { leaveToMain } from './leaveToMain.js';

const LEFT_OUT =
  'setWaypoint insertWaypoint removeWaypoint getBounds getNearest getTangentAtDistance getCurvatureAtDistance getFrameAtDistance computeFrenetFrames copy toJSON fromJSON fromCurve';

/**
 * A Hermite spline through waypoints, with the shape that the main entry's `WaypointPath` gives them. It refuses
 * `natural`, a waypoint's `up` and `lookAt: 'ahead'`.
 */
export class MiniPath extends BasePath {
  static readonly #options = /* @__PURE__ */ declareOptions<PathSettings, MiniPath>(
    MiniPath,
    /* @__PURE__ */ leaveToMain(MiniPath, LEFT_OUT, PATH_OPTIONS, 'natural'),
    PATH_GETTERS,
  );

  /** @internal three's own methods keep a table of lengths, which is then stale. */
  protected override change(list: Waypoint[]): this {
    this.needsUpdate = true;
    return super.change(list);
  }

  /** @internal */
  protected table(): OptionTable<PathSettings> {
    return MiniPath.#options;
  }

  /** @internal */
  protected build(): PathGeometry {
    return new PathGeometry(this.list, this.settings, { path: this.lineage }, fitLegs);
  }
}

function fitLegs(geometry: PathGeometry): void {
  const store = new LegStore(0, geometry.settings.tolerance);
  const rows = Array.from({ length: geometry.legCount }, (_, leg) => store.add(shapeOfLeg(geometry, leg)));
  geometry.spline = new Spline(
    store,
    rows,
    rows.map((row) => store.data[row + LENGTH]),
    geometry.closed,
  );
}
