import { create } from '../../shared/dom.js';
import { addMenu, type PageFile } from '../../shared/menu.js';
import { addSource } from './source.js';
import './example.css';

/** Puts a button on `card` that folds it down to its heading. */
function makeFoldable(card: Element): void {
  const button = create('button', { type: 'button', className: 'fold', ariaLabel: 'Details', ariaExpanded: 'true' });
  button.addEventListener('click', () => {
    button.ariaExpanded = `${!card.classList.toggle('folded')}`;
  });
  card.prepend(button);
}

/**
 * The frame of an example page: the menu, the page's own code, and cards that fold. The code of `name.html` is the
 * folder `pages/name`, where `recipe.ts` has the lines that use the library. Call it first, so that the code can be
 * read even where the scene cannot be drawn.
 */
export function addExample(page: PageFile): void {
  addSource(addMenu(page), page.replace('.html', ''));
  for (const card of document.querySelectorAll('.exhibit > .card')) makeFoldable(card);
}
