import { Vector3 } from 'three';
import { fitWaypoints, type Waypoint } from 'three-path-follower';
import { create, find } from '../../shared/dom.js';
import { button } from '../button.js';
import { attempt } from '../notices.js';
import type { Studio } from '../Studio.js';

/** The slider is the logarithm of the tolerance, as a share of the path's size. */
const SLIDER = { min: '-4', max: '-1.3', step: '0.01', value: '-2.5' };

/** A card that fits fewer, smoother waypoints to the path, and shows the result while its tolerance is dragged. */
export class Simplifier {
  readonly #studio: Studio;
  readonly #slider = create('input', { type: 'range', ariaLabel: 'Tolerance', ...SLIDER });
  readonly #result = create('output');
  readonly #card: HTMLElement;
  /** The path as it was, from which each fit starts. */
  #source: { waypoints: readonly Waypoint[]; size: number } | undefined;
  #fitted: readonly Waypoint[] | undefined;
  #stale = false;

  constructor(studio: Studio) {
    this.#studio = studio;
    this.#card = create(
      'section',
      { className: 'card simplifier', ariaLabel: 'Simplify and smooth', hidden: true },
      create('label', {}, 'Faithful', this.#slider, 'Smooth'),
      this.#result,
      button('Cancel', () => this.close('cancel')),
      button('Apply', () => this.close('commit')),
    );
    find('.stage').append(this.#card);
    this.#slider.addEventListener('input', () => (this.#stale = true));
    window.addEventListener('keydown', ({ key }) => key === 'Escape' && this.close('cancel'));
  }

  get isOpen(): boolean {
    return this.#source !== undefined;
  }

  open(): void {
    const { editor, shot } = this.#studio;
    editor.commit();
    this.#source = { waypoints: shot.path.waypoints, size: shot.path.getBounds().getSize(new Vector3()).length() };
    this.#fitted = shot.path.waypoints;
    this.#stale = true;
    this.#card.hidden = false;
    this.#slider.focus();
  }

  /** Keeps the fit as one undo step, or puts the waypoints back. */
  close(how: 'commit' | 'cancel'): void {
    const { editor, shot } = this.#studio;
    if (!this.#source) return;
    if (how === 'cancel') shot.path.setWaypoints(this.#source.waypoints);
    this.#source = undefined;
    this.#card.hidden = true;
    editor.commit();
  }

  /** Fits at most once a frame, however many events the slider sent. */
  update(): void {
    const { editor, shot } = this.#studio;
    const { path } = shot;
    // Another edit has been made on top of the fit, and fitting again would lose it.
    if (this.#source && path.waypoints !== this.#fitted && !editor.dragging) this.close('commit');
    if (!this.#source || !this.#stale) return;
    this.#stale = false;
    const { waypoints, size } = this.#source;
    const tolerance = Number((size * 10 ** this.#slider.valueAsNumber).toPrecision(2));
    attempt('Could not simplify', () => {
      this.#fitted = path.setWaypoints(fitWaypoints(waypoints, { tolerance, closed: path.closed })).waypoints;
      this.#result.value = `${waypoints.length} → ${path.waypoints.length} waypoints, tolerance ${tolerance}`;
    });
  }
}
