import { Euler, Quaternion } from 'three';
import type { EditTarget } from './EditTarget.js';
import type { Screen } from './Screen.js';

/** One press of an arrow key. Shift makes it ten times as much. */
const NUDGE_PIXELS = 4;
const NUDGE_RADIANS = Math.PI / 180;

/** Which way each key moves a waypoint on screen: right, up and away from the viewer. */
const NUDGES: Record<string, readonly [number, number, number]> = {
  arrowleft: [-1, 0, 0],
  arrowright: [1, 0, 0],
  arrowup: [0, 1, 0],
  arrowdown: [0, -1, 0],
  pageup: [0, 0, 1],
  pagedown: [0, 0, -1],
};

/** What each key does, by its name in lower case. With Ctrl or ⌘ held, that is as in `ctrl+z` or `ctrl+shift+z`. */
export type Shortcuts = Record<string, (() => unknown) | undefined>;

const TAKES_TEXT = 'input:not([type=checkbox], [type=range], [type=file]), textarea, [contenteditable], dialog *';
/** A menu picks its entries by letter and by arrow. */
const TAKES_PLAIN_KEYS = 'select, select *';
const TAKES_ARROWS = '[type=range], [type=radio], [role=slider]';

/** Turns keys into edits, unless they were meant for a form field. */
export class KeyInput {
  readonly #editor: EditTarget;
  readonly #screen: Screen;
  readonly #shortcuts: Shortcuts;
  #nudging = false;

  constructor(editor: EditTarget, shortcuts: Shortcuts, screen: Screen, target: EventTarget, signal: AbortSignal) {
    this.#editor = editor;
    this.#shortcuts = shortcuts;
    this.#screen = screen;
    // Captured, because control panels stop keys from bubbling, and undo should work after ticking a box in one.
    const options = { capture: true, signal };
    target.addEventListener('keydown', (event) => this.#down(event as KeyboardEvent), options);
    target.addEventListener('keyup', () => this.#up(), options);
  }

  #down(event: KeyboardEvent): void {
    const editor = this.#editor;
    const command = event.ctrlKey || event.metaKey;
    const field = event.target as Partial<Element>;
    if (!editor.enabled || event.altKey || field.matches?.(TAKES_TEXT)) return;
    // With the helper hidden, an edit would go unseen. Undo and redo still work.
    if (!command && (!editor.helper.visible || field.matches?.(TAKES_PLAIN_KEYS))) return;
    // Autofill sends a keydown with no key.
    const key = event.key?.toLowerCase();
    if (key in NUDGES && field.matches?.(TAKES_ARROWS)) return;

    const action = this.#shortcuts[command ? `ctrl+${event.shiftKey ? 'shift+' : ''}${key}` : key];
    if (action) action();
    else if (!command && key in NUDGES && editor.selected !== null) this.#nudge(editor.selected, event, NUDGES[key]);
    else return;
    event.preventDefault();
  }

  /** A key that is held down makes one undo step. */
  #up(): void {
    if (this.#nudging) this.#editor.commit();
    this.#nudging = false;
  }

  #nudge(index: number, event: KeyboardEvent, [right, up, away]: readonly number[]): void {
    const editor = this.#editor;
    const { helper } = editor;
    const steps = event.shiftKey ? 10 : 1;
    if (!event.repeat) editor.commit();
    this.#nudging = true;
    if (editor.mode === 'translate') {
      const pixels = steps * NUDGE_PIXELS;
      const { position } = helper.path.waypoints[index];
      editor.preview({ position: this.#screen.shift(position, right * pixels, up * pixels, away * pixels) });
    } else {
      // Panning is about the path's up, so that a level horizon stays level. Tilt and roll are about the frame's axes.
      const angle = steps * NUDGE_RADIANS;
      const frame = helper.getFrame(index, new Quaternion());
      frame.premultiply(new Quaternion().setFromAxisAngle(helper.path.up, -right * angle));
      frame.multiply(new Quaternion().setFromEuler(new Euler(-up * angle, 0, away * angle)));
      editor.preview({ quaternion: helper.quaternionFor(frame) });
    }
  }
}
