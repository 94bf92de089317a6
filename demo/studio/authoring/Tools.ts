import { create, find } from '../../shared/dom.js';
import type { Studio } from '../Studio.js';
import { whenChanged } from '../whenChanged.js';
import { Aim } from './Aim.js';
import { Clearance } from './Clearance.js';
import { releaseStrayFocus } from './focus.js';
import { Simplifier } from './Simplifier.js';
import { Strip } from './Strip.js';
import { Viewpoints } from './Viewpoints.js';

/** What to do next, by how many waypoints there are. */
const FIRST_STEPS = [
  'Drag, scroll or fly with W A S D to where the shot starts, then press Add view. To film your own model, open it or drop it here.',
  'Now move to the next view, and add that too. Play flies through them.',
];

/** All that the studio adds to the editor for making a shot. */
export class Tools {
  readonly viewpoints: Viewpoints;
  readonly aim: Aim;
  readonly clearance: Clearance;
  readonly simplifier: Simplifier;
  readonly #strip: Strip;
  readonly #studio: Studio;
  readonly #showHint: () => void;

  constructor(studio: Studio) {
    this.#studio = studio;
    this.viewpoints = new Viewpoints(studio);
    this.aim = new Aim(studio);
    this.clearance = new Clearance(studio);
    this.simplifier = new Simplifier(studio);
    this.#strip = new Strip(studio, this.viewpoints);
    releaseStrayFocus();

    const hint = find('.stage').appendChild(create('p', { className: 'card hint', ariaLive: 'polite' }));
    this.#showHint = whenChanged(
      () => [this.#hint],
      () => Object.assign(hint, { textContent: this.#hint, hidden: !this.#hint }),
    );
  }

  /** Call it on each frame, before that is drawn. */
  update(delta: number): void {
    this.#studio.views.flight.update(delta);
    this.simplifier.update();
    this.aim.update();
    this.#strip.update();
    this.#showHint();
  }

  get #hint(): string {
    const { editor, shot, views } = this.#studio;
    if (this.aim.armed) return `Click what waypoint ${(editor.selected ?? 0) + 1} should look at.`;
    return views.riding ? '' : (FIRST_STEPS[shot.path.waypoints.length] ?? '');
  }
}
