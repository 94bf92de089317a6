import { create } from './dom.js';

const PAGES = {
  'index.html': 'Studio',
  'museum.html': 'Museum',
  'flyover.html': 'Fly-over',
  'chase.html': 'Chase',
  'cutscene.html': 'Cutscene',
  'tour.html': 'Tour',
  'coaster.html': 'Coaster',
  'turrets.html': 'Turrets',
  'traffic.html': 'Traffic',
  'react.html': 'React',
  'gallery.html': 'Gallery',
};
const DOCS = { 'manual/': 'Manual', 'api/': 'API' };

export type PageFile = keyof typeof PAGES;

/** Puts the bar that links the pages at the top of this one, and returns it. `current` is this page's file. */
export function addMenu(current: PageFile): HTMLElement {
  const links = Object.entries({ ...PAGES, ...DOCS }).map(([href, title]) =>
    create('a', { href, ariaCurrent: href === current ? 'page' : null }, title),
  );
  const nav = create('nav', { ariaLabel: 'Pages' }, ...links);
  const menu = create('header', { className: 'menu' }, create('strong', {}, 'three-path-follower'), nav);
  document.body.prepend(menu);
  // On a phone the links scroll sideways.
  nav.querySelector('[aria-current]')?.scrollIntoView({ block: 'nearest', inline: 'center' });
  return menu;
}
