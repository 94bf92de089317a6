import type { PathEditor } from 'three-path-follower/editor';
import { attempt } from '../notices.js';

/** CSS pixels that a press may stray, and still be a click. */
const SLACK = 4;

/** What a press does as it goes on. */
export interface Gesture {
  readonly move?: (event: PointerEvent) => void;
  /** It was let go after moving. */
  readonly drop?: (event: PointerEvent) => void;
  /** It was let go without moving. */
  readonly click?: (event: PointerEvent) => void;
  /** It was given up after moving: by Esc, or because the browser took it for a scroll. */
  readonly cancel?: () => void;
}

/** Follows a press to its end, wherever the pointer goes. */
export function followPress(press: PointerEvent, { move, drop, click, cancel }: Gesture): void {
  if (press.button !== 0 || !press.isPrimary) return;
  const lifetime = new AbortController();
  const options = { capture: true, signal: lifetime.signal };
  let moved = false;
  const giveUp = (): void => {
    lifetime.abort();
    if (moved) cancel?.();
  };
  const onPointer = (event: PointerEvent): void => {
    if (event.pointerId !== press.pointerId) return;
    moved ||= Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) > SLACK;
    if (event.type === 'pointerup') {
      lifetime.abort();
      (moved ? drop : click)?.(event);
    } else if (moved) move?.(event);
  };
  window.addEventListener('pointermove', onPointer, options);
  window.addEventListener('pointerup', onPointer, options);
  window.addEventListener('pointercancel', giveUp, options);
  window.addEventListener('keydown', ({ key }) => key === 'Escape' && giveUp(), options);
}

/** A drag that edits as it goes, and is one undo step. */
export function editingDrag(editor: PathEditor, what: string, edit: (event: PointerEvent) => void): Gesture {
  editor.commit();
  return {
    move: (event) => attempt(what, () => edit(event)),
    drop: () => editor.commit(),
    cancel: () => editor.cancel(),
  };
}
