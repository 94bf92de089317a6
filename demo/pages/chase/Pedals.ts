const KEYS: Record<string, string> = {
  ArrowUp: 'ahead',
  ArrowDown: 'back',
  ArrowLeft: 'left',
  ArrowRight: 'right',
  KeyW: 'ahead',
  KeyS: 'back',
  KeyA: 'left',
  KeyD: 'right',
};

/** What the driver asks for, by keys or by buttons on the screen. Both readings are from −1 to 1. */
export class Pedals {
  throttle = 0;
  steering = 0;
  readonly #buttons: HTMLButtonElement[];
  /** The action of each key and pointer that is down. */
  readonly #held = new Map<string | number, string>();

  /** The value of each button in `pad` is its action. */
  constructor(pad: HTMLElement) {
    this.#buttons = [...pad.querySelectorAll('button')];
    for (const button of this.#buttons) {
      button.addEventListener('pointerdown', ({ pointerId }) => this.#hold(pointerId, button.value));
    }
    // A long press would open a menu.
    pad.addEventListener('contextmenu', (event) => event.preventDefault());
    addEventListener('pointerup', ({ pointerId }) => this.#hold(pointerId));
    addEventListener('pointercancel', ({ pointerId }) => this.#hold(pointerId));
    addEventListener('keydown', (event) => this.#press(event), { capture: true });
    addEventListener('keyup', ({ code }) => this.#hold(code));
    addEventListener('blur', () => {
      for (const source of this.#held.keys()) this.#hold(source);
    });
  }

  #press(event: KeyboardEvent): void {
    const { code, altKey, ctrlKey, metaKey, target } = event;
    const isTaken = code.startsWith('Arrow') && (target as Element).closest('input, .source');
    if (!KEYS[code] || isTaken || altKey || ctrlKey || metaKey) return;
    event.preventDefault();
    // The arrows would swing the view as well, if they reached the canvas.
    event.stopPropagation();
    this.#hold(code, KEYS[code]);
  }

  /** With no `action`, the key or pointer has let go. */
  #hold(source: string | number, action?: string): void {
    if (action) this.#held.set(source, action);
    else this.#held.delete(source);
    const actions = new Set(this.#held.values());
    this.throttle = +actions.has('ahead') - +actions.has('back');
    this.steering = +actions.has('left') - +actions.has('right');
    for (const button of this.#buttons) button.classList.toggle('held', actions.has(button.value));
  }
}
