import { create } from './dom.js';
import { EXAMPLES } from './examples.js';
import './menu.css';

function createPicture(name: string): HTMLImageElement {
  return create('img', { loading: 'lazy', alt: '', src: new URL(`./pictures/${name}.jpg`, import.meta.url).href });
}

/** Puts the bar that links the pages at the top of this one, and returns it. `current` is this page's file. */
export function addMenu(current: string): HTMLElement {
  const link = (href: string, ...content: (Node | string)[]): HTMLElement =>
    create('a', { href, ariaCurrent: href === current ? 'page' : null }, ...content);
  const cards = Object.entries(EXAMPLES).map(([name, [title, summary]]) =>
    link(`${name}.html`, createPicture(name), create('b', {}, title), summary),
  );
  const index = create('nav', { className: 'examples', ariaLabel: 'Examples', popover: 'auto' }, ...cards);
  const ariaCurrent = cards.some((card) => card.ariaCurrent) ? 'true' : null;
  const opener = create('button', { type: 'button', popoverTargetElement: index, ariaCurrent }, 'Examples');
  const entries = [link('index.html', 'Studio'), opener, link('manual/', 'Manual'), link('api/', 'API')];
  const nav = create('nav', { ariaLabel: 'Pages' }, ...entries);
  const menu = create('header', { className: 'menu' }, create('strong', {}, 'three-path-follower'), nav);
  document.body.prepend(menu, index);
  return menu;
}
