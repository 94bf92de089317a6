import { create } from './dom.js';

const PAGES = {
  'index.html': 'Studio',
  'coaster.html': 'Coaster',
  'turrets.html': 'Turrets',
  'tour.html': 'Tour',
  'traffic.html': 'Traffic',
  'gallery.html': 'Gallery',
};

/** Puts the bar that links the pages at the top of this one. `current` is this page's file. */
export function addMenu(current: keyof typeof PAGES): void {
  const links = Object.entries(PAGES).map(([href, title]) =>
    create('a', { href, ariaCurrent: href === current ? 'page' : null }, title),
  );
  const brand = create('strong', {}, 'three-path-follower');
  document.body.prepend(
    create('header', { className: 'menu' }, brand, create('nav', { ariaLabel: 'Pages' }, ...links)),
  );
}
