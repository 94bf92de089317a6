import { MathUtils } from 'three';
import { create, find } from '../../shared/dom.js';
import { attempt } from '../notices.js';
import type { Studio } from '../Studio.js';
import { drawThumbnail } from '../thumbnail.js';
import { whenChanged } from '../whenChanged.js';
import { followPress } from './drag.js';

const PICTURE = { width: 192, height: 108 };
/** In CSS pixels: between cards, and how near an end a dragged card scrolls the strip, and by how much a frame. */
const GAP = 6;
const EDGE = 32;
const SCROLL_STEP = 10;
/** Milliseconds that the shot must rest before its pictures are drawn again. */
const REST = 120;

interface Card {
  readonly button: HTMLButtonElement;
  readonly picture: HTMLCanvasElement;
  readonly caption: HTMLElement;
  stale: boolean;
}

/** A card that is being dragged: its index, where it was grabbed, and where the pointer is, across the window. */
interface Drag {
  readonly index: number;
  readonly grip: number;
  pointer: number;
}

/** The waypoints in a row, each with its view. Only those in sight have a card, so a recording of any length scrolls. */
export class Strip {
  readonly #studio: Studio;
  readonly #scroller = find('.strip-cards');
  readonly #row = this.#scroller.appendChild(create('div'));
  readonly #cards = new Map<number, Card>();
  readonly #refreshers: (() => void)[];
  /** Measured when they change, as asking on each frame would force the page's layout. */
  #pitch = 100;
  #width = 0;
  #scroll = 0;
  #drag: Drag | undefined;
  #drawFrom = 0;

  constructor(studio: Studio) {
    const { editor, shot, world } = studio;
    const scroller = this.#scroller;
    this.#studio = studio;
    new ResizeObserver(() => {
      this.#pitch = Math.round((this.#row.clientHeight * PICTURE.width) / PICTURE.height) + GAP;
      this.#width = scroller.clientWidth;
    }).observe(scroller);
    scroller.addEventListener('scroll', () => (this.#scroll = scroller.scrollLeft));
    scroller.addEventListener('wheel', ({ deltaY }) => scroller.scrollBy(deltaY, 0), { passive: true });

    let commits = 0;
    editor.addEventListener('commit', () => commits++);
    const layout = (): unknown[] => [shot.path.revision, editor.selected, this.#pitch, this.#width, this.#scroll];
    this.#refreshers = [
      whenChanged(
        () => [shot.path.waypoints.length, editor.selected, this.#pitch],
        () => this.#revealSelected(),
      ),
      whenChanged(
        () => [...layout(), this.#drag?.pointer],
        () => this.#layOut(),
      ),
      whenChanged(
        () => [shot.path.revision, shot.options, world.solids, commits],
        () => {
          for (const card of this.#cards.values()) card.stale = true;
          this.#drawFrom = performance.now() + REST;
        },
      ),
    ];
  }

  /** Call it before the frame is drawn. It draws one picture at most. */
  update(): void {
    if (this.#drag) this.#scrollAtEdges(this.#drag);
    for (const refresh of this.#refreshers) refresh();
    if (performance.now() < this.#drawFrom) return;
    for (const [index, card] of this.#cards) {
      if (!card.stale) continue;
      card.stale = false;
      drawThumbnail(this.#studio, this.#studio.viewpoints.cameraAt(index), card.picture);
      return;
    }
  }

  #revealSelected(): void {
    const { editor, shot } = this.#studio;
    const pitch = this.#pitch;
    this.#row.style.width = `${Math.max(shot.path.waypoints.length * pitch - GAP, 0)}px`;
    if (editor.selected !== null && this.#width > 0) {
      const left = editor.selected * pitch;
      this.#scroller.scrollLeft = MathUtils.clamp(this.#scroller.scrollLeft, left + pitch - this.#width, left);
    }
    this.#scroll = this.#scroller.scrollLeft;
  }

  #layOut(): void {
    const { editor, shot } = this.#studio;
    const { waypoints } = shot.path;
    const [pitch, drag] = [this.#pitch, this.#drag];
    const first = Math.max(Math.floor(this.#scroll / pitch) - 1, 0);
    const end = Math.min(Math.ceil((this.#scroll + this.#width) / pitch) + 1, waypoints.length);
    for (const [index, { button }] of this.#cards) {
      if ((index >= first && index < end) || (index === drag?.index && index < waypoints.length)) continue;
      button.remove();
      this.#cards.delete(index);
    }
    for (let index = first; index < end; index++) if (!this.#cards.has(index)) this.#addCard(index);

    const dropAt = drag ? this.#dropIndex(drag) : 0;
    for (const [index, { button, caption }] of this.#cards) {
      const { name, cut } = waypoints[index];
      const held = index === drag?.index;
      // The others make way for a dragged card.
      const without = drag && index > drag.index ? index - 1 : index;
      const place = drag && without >= dropAt ? without + 1 : without;
      button.style.translate = `${held ? this.#leftOf(drag) : place * pitch}px`;
      button.style.width = `${pitch - GAP}px`;
      button.classList.toggle('held', held);
      button.classList.toggle('cut', Boolean(cut));
      button.ariaCurrent = String(index === editor.selected);
      button.ariaLabel = `Look through waypoint ${index + 1}${name ? `, ${name}` : ''}`;
      caption.textContent = `${cut ? '✂ ' : ''}${index + 1} ${name ?? ''}`;
    }
    this.#row.classList.toggle('sorting', drag !== undefined);
  }

  #addCard(index: number): void {
    const { editor } = this.#studio;
    const [picture, caption] = [create('canvas', PICTURE), create('span')];
    const button = create('button', { title: 'Click to look through it, drag to reorder' }, picture, caption);
    const look = (): void => {
      editor.select(index);
      editor.lookThrough();
    };
    button.addEventListener('click', ({ detail }) => detail === 0 && look());
    button.addEventListener('pointerdown', (press) => {
      const drag = { index, grip: press.clientX - button.getBoundingClientRect().left, pointer: press.clientX };
      followPress(press, {
        click: look,
        move: ({ clientX }) => (this.#drag = Object.assign(drag, { pointer: clientX })),
        cancel: () => (this.#drag = undefined),
        drop: () => {
          this.#drag = undefined;
          editor.select(index);
          attempt('Could not reorder', () => editor.reorder(this.#dropIndex(drag)));
        },
      });
    });
    // In order, for the Tab key.
    const later = Math.min(...[...this.#cards.keys()].filter((other) => other > index));
    this.#row.insertBefore(button, this.#cards.get(later)?.button ?? null);
    this.#cards.set(index, { button, picture, caption, stale: true });
  }

  #leftOf({ pointer, grip }: Drag): number {
    const last = (this.#studio.shot.path.waypoints.length - 1) * this.#pitch;
    return MathUtils.clamp(pointer - grip - this.#row.getBoundingClientRect().left, 0, last);
  }

  #dropIndex(drag: Drag): number {
    return Math.round(this.#leftOf(drag) / this.#pitch);
  }

  #scrollAtEdges({ pointer }: Drag): void {
    const { left, right } = this.#scroller.getBoundingClientRect();
    if (pointer < left + EDGE) this.#scroller.scrollLeft -= SCROLL_STEP;
    if (pointer > right - EDGE) this.#scroller.scrollLeft += SCROLL_STEP;
  }
}
