import { create, find } from '../../shared/dom.js';
import type { Studio } from '../Studio.js';
import { whenChanged } from '../whenChanged.js';
import { AimTool } from './AimTool.js';
import { Clearance } from './Clearance.js';
import { releaseStrayFocus } from './focus.js';
import { followLookThrough } from './lookThrough.js';
import { Router } from './Router.js';
import { Simplifier } from './Simplifier.js';
import { Strip } from './Strip.js';

/** What to do next, until there is a shot to play. */
function nextStep({ shot, world }: Studio): string {
  const count = shot.path.waypoints.length;
  if (count > 0) return count > 1 ? '' : 'Now move to the next view, and add that too.';
  const move = matchMedia('(pointer: coarse)').matches ? 'Drag and pinch' : 'Drag, scroll or fly with W A S D';
  return `${move} to where the shot starts, then press Add view.${world.shownModel ? '' : ' Open… takes your own model.'}`;
}

/** All that the studio adds to the editor for making a shot. */
export class Tools {
  readonly aim: AimTool;
  readonly clearance: Clearance;
  readonly router: Router;
  readonly simplifier: Simplifier;
  readonly #strip: Strip;
  readonly #studio: Studio;
  readonly #showHint: () => void;

  constructor(studio: Studio) {
    this.#studio = studio;
    this.aim = new AimTool(studio);
    this.clearance = new Clearance(studio);
    this.router = new Router(studio, this.clearance);
    this.simplifier = new Simplifier(studio);
    this.#strip = new Strip(studio);
    followLookThrough(studio);
    releaseStrayFocus();

    const hint = find('.strip-cards').appendChild(create('p', { className: 'hint', ariaLive: 'polite' }));
    this.#showHint = whenChanged(
      () => [studio.shot.path.waypoints.length, studio.world.shownModel],
      () => Object.assign(hint, { textContent: nextStep(studio), hidden: !nextStep(studio) }),
    );
  }

  /** Call it on each frame, before that is drawn. */
  update(delta: number): void {
    const { views, editor } = this.#studio;
    views.firstPerson.update(delta, !editor.enabled || editor.selected === null);
    this.simplifier.update();
    this.aim.update();
    this.#strip.update();
    this.#showHint();
  }
}
