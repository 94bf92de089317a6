import { create, find } from '../../shared/dom.js';
import { button } from '../button.js';
import type { Studio } from '../Studio.js';
import './offer.css';

/** Buttons by their words. */
export type Choices = Record<string, () => unknown>;

/** A notice with things to do next. It stays until one is chosen, or the shot that it was about changes. */
export class Offer {
  readonly #studio: Studio;
  #shown: { notice: HTMLElement; revision: number; model: unknown } | undefined;

  constructor(studio: Studio) {
    this.#studio = studio;
  }

  show(text: string, choices: Choices): void {
    this.close();
    const buttons = Object.entries({ ...choices, Close: () => {} }).map(([words, choose]) =>
      button(words, () => {
        this.close();
        choose();
      }),
    );
    const notice = create('p', { className: 'card offer', role: 'status' }, create('span', {}, `${text} `), ...buttons);
    const { shot, world } = this.#studio;
    this.#shown = {
      notice: find('.notices').appendChild(notice),
      revision: shot.path.revision,
      model: world.model?.scene,
    };
  }

  close(): void {
    this.#shown?.notice.remove();
    this.#shown = undefined;
  }

  /** Call it on each frame. */
  update(): void {
    if (!this.#shown) return;
    const { shot, world } = this.#studio;
    if (shot.path.revision !== this.#shown.revision || world.model?.scene !== this.#shown.model) this.close();
  }
}
