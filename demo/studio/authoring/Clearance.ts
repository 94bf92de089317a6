import { MathUtils } from 'three';
import { Obstacles, type TightStretch } from 'three-path-follower/obstacles';
import { tell, warn } from '../notices.js';
import type { Studio } from '../Studio.js';
import { whenChanged } from '../whenChanged.js';

/** The default is a fifth of the gap at a typical waypoint, which fits through a door, and at most this share of the scene. */
const SHARE_OF_GAP = 0.2;
const SHARE_OF_SCENE = 0.02;
/** It gives way to a waypoint that is nearer than that, but not below this share of itself. */
const LEAST_SHARE = 0.25;
const MOST_SAMPLES = 100;

/** Finds where the path is too near the scenery, and routes it round. */
export class Clearance {
  /** The least gap in scene units, or `null` for one that suits the shot. */
  chosen: number | null = null;
  readonly #studio: Studio;
  readonly #refresh: () => void;
  #obstacles: Obstacles | undefined;

  constructor(studio: Studio) {
    this.#studio = studio;
    const { world, stage } = studio;
    this.#refresh = whenChanged(
      () => [world.solids],
      () => {
        const { solids, scenery } = world;
        this.#obstacles = solids && new Obstacles(scenery === 'ruins' ? [solids, stage.ground] : [solids]);
        // Other scenery may be of quite another size.
        this.chosen = null;
      },
    );
  }

  /** The least gap that is in use. */
  get gap(): number {
    const { shot, world } = this.#studio;
    const { waypoints } = shot.path;
    if (waypoints.length || this.chosen !== null) this.#refresh();
    if (this.chosen !== null) return this.chosen;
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

  /** Adds the waypoints that keep the path clear, as one undo step. */
  route(): void {
    const { editor, shot } = this.#studio;
    const { path } = shot;
    const { closed, tension, bias, continuity, alpha, natural, clampHeight, up, waypoints } = path;
    const clearance = this.gap;
    this.#refresh();
    if (!this.#obstacles) return;
    editor.commit();
    try {
      const shape = { closed, tension, bias, continuity, alpha, natural, clampHeight, up };
      path.setWaypoints(this.#obstacles.route(waypoints, { ...shape, clearance }));
    } catch (error) {
      const advice = 'Move a waypoint, or lower the clearance under Path.';
      warn('Could not route round the scenery', `${(error as Error).message}. ${advice}`);
      return;
    }
    editor.commit();
    const added = path.waypoints.length - waypoints.length;
    tell(`The path now keeps ${clearance} from the scenery, with ${added} more waypoint${added === 1 ? '' : 's'}.`);
  }
}
