/** Pixels that a finger may stray and still be tapping. */
const SLOP = 8;

/**
 * Lets a swipe up or down `container` start on a range input without changing it. Browsers set the value as soon as a
 * finger lands, so it is held back until the finger lifts or moves sideways.
 */
export function letSwipesScroll(container: HTMLElement): void {
  let held: { slider: HTMLInputElement; start: Touch; before: number; wanted: number; scrolls: boolean } | undefined;

  function hold({ target, targetTouches: [start] }: TouchEvent): void {
    if (!(target instanceof HTMLInputElement && target.type === 'range')) return;
    held = { slider: target, start, before: target.valueAsNumber, wanted: target.valueAsNumber, scrolls: false };
  }

  function undo(event: Event): void {
    if (event.target !== held?.slider) return;
    event.stopPropagation();
    held.wanted = held.slider.valueAsNumber;
    held.slider.valueAsNumber = held.before;
  }

  function release({ type }: TouchEvent): void {
    if (!held) return;
    const { slider, before, wanted, scrolls } = held;
    held = undefined;
    if (scrolls || type === 'touchcancel' || wanted === before) return;
    slider.valueAsNumber = wanted;
    slider.dispatchEvent(new Event('input', { bubbles: true }));
  }

  function judge(event: TouchEvent): void {
    if (!held) return;
    const [{ screenX, screenY }] = event.changedTouches;
    const [across, down] = [Math.abs(screenX - held.start.screenX), Math.abs(screenY - held.start.screenY)];
    if (Math.max(across, down) < SLOP) return;
    if (down > across) held.scrolls = true;
    if (!held.scrolls) release(event);
  }

  const first = { capture: true, passive: true };
  container.addEventListener('touchstart', hold, first);
  container.addEventListener('input', undo, first);
  container.addEventListener('touchmove', judge, first);
  container.addEventListener('touchend', release, first);
  container.addEventListener('touchcancel', release, first);
}
