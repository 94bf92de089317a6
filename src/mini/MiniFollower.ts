import type { Object3D } from 'three';
import { modelOf } from '../aim/settings.js';
import { BASE_GETTERS, BaseFollower } from '../follow/BaseFollower.js';
import { BASE_OPTIONS, type BaseFollowerOptions, type BaseSettings } from '../follow/baseSettings.js';
import { declareOptions, type OptionTable } from '../input/options.js';
import type { BasePath } from '../path/BasePath.js';
import type { PathGeometry } from '../path/PathGeometry.js';
import type { WaypointInput } from '../path/waypoint.js';
import { Output } from '../play/Output.js';
import type { Shot } from '../play/Shot.js';
import { attachBeam, defaultForward } from '../scene/facing.js';
import { leaveToMain, needsMainEntry } from './leaveToMain.js';
import { MiniPath } from './MiniPath.js';
import { planKeyedShot } from './planKeyedShot.js';

const LEFT_OUT_METHODS =
  'goTo next previous drive track aimAt release resume addTrailer removeTrailer getPositionAhead getTimeAtDistance toJSON fromJSON';
const LEFT_OUT_OPTIONS =
  'lateralAcceleration orientation rotation lookAhead wheelbase bank forward offset space shake camera look';

/**
 * Plays or scrubs an object through views, with the poses that the main entry's `PathFollower` gives. It does not face
 * along the path, so it or some waypoint needs an aim. It has no `loop: 'wait'`. Whatever it leaves out throws an error
 * that says so.
 */
export class MiniFollower extends BaseFollower {
  static readonly #options: OptionTable<BaseSettings> = /* @__PURE__ */ declareOptions<BaseSettings, MiniFollower>(
    MiniFollower,
    /* @__PURE__ */ leaveToMain(MiniFollower, LEFT_OUT_METHODS, BASE_OPTIONS, LEFT_OUT_OPTIONS),
    BASE_GETTERS,
  );

  /** Throws a `RangeError` if the path's holds and timed legs outlast `duration`. */
  constructor(object: Object3D, path: BasePath | readonly WaypointInput[], options: BaseFollowerOptions = {}) {
    super(new Output(object), MiniFollower.#options, options);
    this.start(path);
  }

  /** @internal */
  protected readPath(path: Partial<BasePath> | undefined): BasePath {
    if (path?.isWaypointPath) return path as BasePath;
    return path?.getPoint ? needsMainEntry('Following another curve') : new MiniPath(path as WaypointInput[]);
  }

  /** @internal */
  protected planShot(geometry: PathGeometry, settings: BaseSettings): Shot {
    return planKeyedShot(geometry, { ...settings }, modelOf(this.object, this.top, {}));
  }

  /** @internal */
  protected override fit(): void {
    super.fit();
    attachBeam(this.object, defaultForward(this.object));
  }
}
