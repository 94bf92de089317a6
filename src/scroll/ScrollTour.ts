import { lerp } from '../core/lerp.js';
import type { BaseFollower } from '../follow/BaseFollower.js';
import { checkKeys, wrongType } from '../input/check.js';
import { waypointEvent } from '../play/Crossings.js';
import { indexOfWaypoint } from '../play/places.js';
import type { Shot } from '../play/Shot.js';
import { SCROLL } from '../play/Stage.js';
import { findScroller, measurePlace } from './page.js';
import { timeStops } from './stops.js';

/** Options of a `ScrollTour`. */
export interface ScrollTourOptions {
  /**
   * What scrolls up and down, and has the stops inside it. Default: the window, or an element round the
   * stops that scrolls further than the page does.
   */
  scroller?: Window | Element;
}

const AT_STOP = '--at-stop';

/** In seconds. A leg that takes less is a cut. */
const INSTANT = 1e-6;

/**
 * Ties a follower to a page. While an element with `data-stop="name"` fills the screen or is centred in it, the
 * follower is at that waypoint, and in between it travels with the scroll. Each such element gets the CSS variable
 * `--at-stop`, which is 1 there and falls to 0 at the stops on either side. Go on calling the follower's `update` on
 * every frame.
 *
 * - The top of the page is the first stop, and the bottom is the last. With no stops, the page is one pass of the path.
 * - Stops go in the order of the document. One that has no box, as under `display: none` or `contents`, is passed by.
 * - A `hold` takes no scrolling of its own. A `cut` happens half way between its stops.
 * - A stop that names an earlier waypoint goes back along the path. On a closed path it goes on round, unless the way
 *   back passes fewer waypoints.
 * - After a change of layout or of the path, the camera eases to its new place. A reload or a `#link` starts there.
 * - If the visitor prefers reduced motion, it cuts to the nearest stop, and fires that stop's event alone.
 */
export class ScrollTour {
  /** @internal Keeps Vue from wrapping it in a proxy. */
  readonly __v_skip = true;
  readonly #follower: BaseFollower;
  readonly #root: Element;
  readonly #listening = new AbortController();
  readonly #reducedMotion = matchMedia('(prefers-reduced-motion: reduce)');
  readonly #resizes = new ResizeObserver(() => {
    this.#follow();
    this.#isDrawn = true;
  });
  // Waiting for a frame measures the page once, however often it is changed.
  readonly #mutations = new MutationObserver(() => {
    cancelAnimationFrame(this.#request);
    this.#request = requestAnimationFrame(() => this.#watch());
  });
  #request = 0;
  #isDrawn = false;
  /** Whether the visitor has had a hand in the scrolling. */
  #isTouched = false;
  #elements: HTMLElement[] = [];
  /** The shot, the time and the nearest stop, as the follower was last sent to them. */
  #shot: Shot | undefined;
  #time = Number.NaN;
  #nearest = 0;

  /** Puts the follower where the page is. Throws a `RangeError`, which lists the names, if a stop names no waypoint. */
  constructor(follower: BaseFollower, options: ScrollTourOptions = {}) {
    checkKeys(options, 'options', ['scroller']);
    const { scroller = window } = options;
    const root = (scroller === window ? document.scrollingElement : scroller) as Element;
    if (!follower?.path) wrongType('follower', follower, 'a PathFollower');
    if (!root?.matches) wrongType('scroller', scroller, 'the window or an element');
    this.#follower = follower;
    this.#root = root;
    this.#watch();
    follower.pause();
    // An edit of the path or a change of pace gives the stops new times.
    follower.setStage(SCROLL, { prepare: () => follower.shot === this.#shot || this.#follow(), apply() {} });

    const listen = (
      target: EventTarget,
      type: string,
      listener = (): void => this.#follow(type === 'pageshow'),
    ): void => target.addEventListener(type, listener, { signal: this.#listening.signal, capture: true });
    for (const type of ['wheel', 'pointerdown', 'keydown']) listen(window, type, () => (this.#isTouched = true));
    listen(root === document.scrollingElement ? window : root, 'scroll');
    listen(window, 'resize');
    listen(window, 'pageshow');
    listen(this.#reducedMotion, 'change');
    this.#mutations.observe(root, { subtree: true, childList: true, attributes: true });
  }

  /** Stops following the page, and takes `--at-stop` off its elements. */
  dispose(): void {
    if (!this.#listening.signal.aborted) this.#follower.setStage(SCROLL, undefined);
    cancelAnimationFrame(this.#request);
    this.#listening.abort();
    this.#resizes.disconnect();
    this.#mutations.disconnect();
    for (const element of this.#elements.splice(0)) element.style.removeProperty(AT_STOP);
  }

  #watch(): void {
    this.#follow();
    // A stop is moved by the size of whatever lies beside it, or beside an element that contains it.
    for (const element of [this.#root, ...this.#root.querySelectorAll(':scope>*,:has([data-stop])>*')])
      this.#resizes.observe(element);
  }

  /** Measures the page each time, because sticky elements move as it scrolls. */
  #follow(isRestored?: boolean): void {
    const follower = this.#follower;
    const isReplanned = this.#shot !== follower.shot;
    this.#shot = follower.shot;
    const timing = this.#shot?.timing;
    if (!timing) return;
    const indexOf = (element: HTMLElement): number => indexOfWaypoint(timing.geometry, element.dataset.stop as string);
    const elements = [...this.#root.querySelectorAll<HTMLElement>('[data-stop]')];
    // A wrong name is refused even in an element that this screen hides.
    elements.forEach(indexOf);
    const shown = elements.filter((element) => element.getClientRects().length);
    const indices = shown.map(indexOf);
    const times = timeStops(timing, indices);
    const [edge, share] = measurePlace(findScroller(this.#root, shown[0]), shown, times);
    // Each stop has two edges, so this counts stops, and stands still while one fills the screen.
    const along = (edge >> 1) + (edge % 2) * share;
    this.#fade(elements, shown, along);

    const nearest = Math.round(along);
    const isCutAfter = (from: number): boolean => Math.abs(times[from + 1] - times[from]) < INSTANT;
    const isReduced = this.#reducedMotion.matches;
    const time = isReduced
      ? times[2 * nearest]
      : lerp(times[edge], times[edge + 1], isCutAfter(edge) ? Math.round(share) : share);
    const stopStep = Math.sign(nearest - this.#nearest);
    const direction = Math.sign(time - this.#time);
    this.#time = time;
    this.#nearest = nearest;
    if (direction === 0 && !isReplanned) return;

    // A browser puts a reloaded page back in its place at any time until that has loaded, or is scrolled by hand.
    const isStarting = isRestored || !this.#isDrawn || !(this.#isTouched || document.readyState === 'complete');
    // If the leg that led to this stop is a cut, easing would put that off until the clock came to rest.
    const cuts = isReduced || (stopStep && isCutAfter(2 * nearest - stopStep));
    if (cuts || isStarting) follower.seek({ time });
    else follower.scrubTo({ time });
    if (cuts && stopStep && !isStarting)
      follower.dispatchEvent(waypointEvent(timing.geometry, indices[nearest] ?? nearest, direction));
  }

  #fade(elements: HTMLElement[], shown: HTMLElement[], along: number): void {
    for (const element of elements) {
      const index = shown.indexOf(element);
      element.style.setProperty(AT_STOP, `${index < 0 ? 0 : Math.max(1 - Math.abs(along - index), 0)}`);
    }
    this.#elements = elements;
    // Those writes are no reason to measure again.
    this.#mutations.takeRecords();
  }
}
