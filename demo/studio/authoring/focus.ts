const TAKES_TEXT = 'input:not([type=checkbox], [type=range], [type=file]), textarea, select';
const TAKES_ARROWS = '[type=range], [role=slider]';
const TAKES_SPACE = 'button, summary, [type=checkbox]';

/** Whether a key is meant for a dialog, or for the field, menu or button that has the focus. */
export function isTaken(key: string, target: Element): boolean {
  if (document.querySelector('dialog[open]')) return true;
  if (key === ' ' && target.matches(TAKES_SPACE)) return true;
  if (key.startsWith('Arrow') && target.matches(TAKES_ARROWS)) return true;
  return !key.startsWith('ctrl') && target.matches(TAKES_TEXT);
}

/** What is being typed counts only once its field is left. */
export function finishTyping(): void {
  document.querySelector<HTMLElement>('input[type=text]:focus, input[type=number]:focus')?.blur();
}

/** Keeps the focus from lingering where a later key or tap would edit unseen. */
export function releaseStrayFocus(): void {
  const release = (selector: string): void => {
    const focused = document.activeElement as HTMLElement | null;
    if (focused?.matches(selector) && !focused.closest('dialog')) focused.blur();
  };
  // A touch on the scene leaves a field focused. Its text must be written now, before another waypoint is selected.
  const onPress = ({ target }: Event): void => {
    if (target !== document.activeElement) release('input');
  };
  window.addEventListener('pointerdown', onPress, { capture: true });
  // After a choice by pointer, letters are the studio's keys again, and do not pick from that menu.
  let isByKey = false;
  for (const type of ['keydown', 'keyup', 'pointerdown'])
    window.addEventListener(type, () => (isByKey = type === 'keydown'), { capture: true });
  window.addEventListener('change', () => isByKey || release('select'));
  // After a click, Space plays and pauses, and does not press that button again. A click by key has no `detail`.
  window.addEventListener('click', ({ detail }) => detail > 0 && release(TAKES_SPACE));
}
