// What the site adds to an example: the menu, the code, and cards that fold. It runs before the example's own script, so
// the code can be read even where the scene cannot be drawn. A download leaves it out.
import { create, find } from '../shared/dom.js';
import { addMenu } from '../shared/menu.js';
import { addSource, type Example } from './source.js';
import './frame.css';

/** Puts a button on `card` that folds it down to its heading. */
function makeFoldable(card: Element): void {
  const button = create('button', { type: 'button', className: 'fold', ariaLabel: 'Details', ariaExpanded: 'true' });
  button.addEventListener('click', () => {
    button.ariaExpanded = `${!card.classList.toggle('folded')}`;
  });
  card.prepend(button);
}

// `build/plugin.ts` writes this into the page, so that reading the code takes no network.
const example: Example = JSON.parse(find('#example').textContent);
addSource(addMenu(`${example.name}.html`), example);
for (const card of document.querySelectorAll('.exhibit > .card')) makeFoldable(card);
