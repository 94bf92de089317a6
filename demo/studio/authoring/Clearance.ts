import { MathUtils, type Object3D } from 'three';
import { Obstacles, type TightStretch } from 'three-path-follower/obstacles';
import type { Studio } from '../Studio.js';
import { whenChanged } from '../whenChanged.js';

/** The default is a fifth of the gap at a typical waypoint, which fits through a door, and at most this share of the scene. */
const SHARE_OF_GAP = 0.2;
const SHARE_OF_SCENE = 0.02;
/** It gives way to a waypoint that is nearer than that, but not below this share of itself. */
const LEAST_SHARE = 0.25;
const MOST_SAMPLES = 100;

/** Finds where the path is too near the scenery. */
export class Clearance {
  readonly #studio: Studio;
  readonly #refresh: () => void;
  #obstacles: Obstacles | undefined;

  constructor(studio: Studio) {
    this.#studio = studio;
    this.#refresh = whenChanged(
      () => [studio.world.solids],
      () => (this.#obstacles = studio.world.solids && new Obstacles(this.scenery)),
    );
  }

  /** What the path has to keep clear of. */
  get scenery(): Object3D[] {
    const { world, stage } = this.#studio;
    return world.solids ? [world.solids, ...(world.scenery === 'ruins' ? [stage.ground] : [])] : [];
  }

  /** The least gap that is in use. */
  get gap(): number {
    const { shot, world } = this.#studio;
    const { waypoints } = shot.path;
    if (shot.notes.clearance) return shot.notes.clearance;
    if (waypoints.length) this.#refresh();
    const every = Math.ceil(waypoints.length / MOST_SAMPLES);
    const gaps = waypoints
      .filter((_, i) => i % every === 0)
      .map(({ position }) => this.#obstacles?.getGap(position) ?? 0);
    const typical = gaps.sort((a, b) => a - b)[gaps.length >> 1] || Infinity;
    const wanted = Math.min(SHARE_OF_GAP * typical, SHARE_OF_SCENE * world.reach.radius);
    return Number(MathUtils.clamp(0.75 * (gaps[0] || Infinity), LEAST_SHARE * wanted, wanted).toPrecision(2));
  }

  findTightStretches(): TightStretch[] {
    const { path } = this.#studio.shot;
    if (!path.waypoints.length) return [];
    this.#refresh();
    return this.#obstacles?.getTightStretches(path, this.gap) ?? [];
  }
}
