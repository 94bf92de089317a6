import { Vector3 } from 'three';
import { type Waypoint, WaypointPath } from 'three-path-follower';
import { PathHelper } from 'three-path-follower/editor';
import { create, find } from '../../shared/dom.js';
import { button } from '../button.js';
import { Job } from '../Job.js';
import { attempt } from '../notices.js';
import type { Studio } from '../Studio.js';
import { startPlanner } from './Router.js';
import type { Planner } from './worker.js';

/** The slider is the logarithm of the tolerance, as a share of the path's size. */
const SLIDER = { min: '-4', max: '-1.3', step: '0.01', value: '-2.5' };

/** A card that fits fewer, smoother waypoints to the path, and draws them beside it. The shot changes only on Apply. */
export class Simplifier {
  readonly #studio: Studio;
  readonly #slider = create('input', { type: 'range', ariaLabel: 'Tolerance', ...SLIDER });
  readonly #result = create('output');
  readonly #apply = button('Apply', () => this.#keep());
  readonly #card: HTMLElement;
  readonly #preview = new PathHelper(new WaypointPath(), { color: 0x6fd3f7 });
  readonly #job = new Job<Planner>(startPlanner);
  /** The waypoints that are being fitted, while it is open. */
  #source: readonly Waypoint[] | undefined;
  #isStale = false;
  #isFitting = false;

  constructor(studio: Studio) {
    this.#studio = studio;
    this.#card = create(
      'section',
      { className: 'card simplifier', ariaLabel: 'Simplify and smooth', hidden: true },
      create('label', {}, 'Faithful', this.#slider, 'Smooth'),
      this.#result,
      button('Cancel', () => this.close()),
      this.#apply,
    );
    find('.stage').append(this.#card);
    this.#preview.visible = false;
    studio.views.addHelper(this.#preview);
    this.#slider.addEventListener('input', () => this.#refit());
    window.addEventListener('keydown', ({ key }) => key === 'Escape' && this.close());
  }

  get isOpen(): boolean {
    return this.#source !== undefined;
  }

  open(): void {
    this.close();
    this.#studio.editor.commit();
    this.#source = this.#studio.shot.path.waypoints;
    this.#card.hidden = false;
    this.#slider.focus();
    this.#refit();
  }

  close(): void {
    if (this.#isFitting) this.#job.stop();
    this.#source = undefined;
    this.#card.hidden = true;
    this.#preview.visible = false;
  }

  /** Closes it once the path has been edited, or another has been opened, as the fit is then of something else. */
  update(): void {
    if (this.#source && this.#source !== this.#studio.shot.path.waypoints) this.close();
  }

  #keep(): void {
    const { editor, shot } = this.#studio;
    editor.commit();
    if (this.#source === shot.path.waypoints) shot.path.setWaypoints(this.#preview.path.waypoints);
    this.close();
    editor.commit();
  }

  /** Fits one at a time, however many events the slider sends. */
  async #refit(): Promise<void> {
    this.#isStale = true;
    if (this.#isFitting) return;
    this.#isFitting = this.#apply.disabled = true;
    this.#card.ariaBusy = 'true';
    this.#result.replaceChildren(create('progress', { ariaLabel: 'Fitting' }));
    await attempt('Could not simplify', async () => {
      while (this.#isStale && this.#source) await this.#fit(this.#source);
      this.#apply.disabled = false;
    });
    this.#isFitting = false;
    this.#card.ariaBusy = 'false';
    if (this.#apply.disabled) this.close();
  }

  async #fit(waypoints: readonly Waypoint[]): Promise<void> {
    const { path } = this.#studio.shot;
    const size = path.getBounds().getSize(new Vector3()).length();
    const tolerance = Number((size * 10 ** this.#slider.valueAsNumber).toPrecision(2));
    this.#isStale = false;
    const fitted = await this.#job.call((api) => api.fit(waypoints, tolerance, path.closed));
    if (!fitted || waypoints !== this.#source) return;
    this.#preview.path.copy(path).setWaypoints(fitted);
    this.#preview.visible = true;
    this.#result.value = `${waypoints.length} → ${fitted.length} waypoints, tolerance ${tolerance}`;
  }
}
