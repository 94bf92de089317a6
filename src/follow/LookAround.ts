import { smoothstep } from '../core/easings.js';
import { clamp } from '../core/range.js';
import { ClockSpring } from '../drivers/ClockSpring.js';
import { checkBetween, checkBoolean, checkChoice, checkFinite, wrongType } from '../input/check.js';
import { declareOptions, type OptionTable, readChanges, readOptions } from '../input/options.js';
import { checkLook, type Look } from '../modifiers/Look.js';

/** Options of a `LookAround`. Each is also a live property of it, and `null` or `undefined` gives the default. */
export interface LookAroundOptions {
  /** `'drag'` (mouse, touch and arrow keys), the default, or `'hover'`: the view leans toward the pointer. */
  mode?: 'drag' | 'hover' | null;
  /** The most radians to either side; `Infinity` for no limit. Default π/2, or 0.1 for `'hover'`. */
  yaw?: number | null;
  /** The most radians up or down. Default π/4, or 0.05 for `'hover'`. */
  pitch?: number | null;
  /** Seconds in which the view drifts back to centre once it is let go; `Infinity` leaves it. Default 2. */
  returnTime?: number | null;
  /** While `false`, input is ignored and the view drifts back. Default `true`. */
  enabled?: boolean | null;
}

interface LookAroundSettings {
  mode: 'drag' | 'hover';
  yaw: number | undefined;
  pitch: number | undefined;
  returnTime: number;
  enabled: boolean;
}

const checkSize = (given: unknown, label: string): number => checkBetween(given, label, 0, Infinity);

const OPTIONS: OptionTable<LookAroundSettings> = {
  mode: { read: (given, label) => checkChoice(given, label, ['drag', 'hover'] as const), default: 'drag' },
  yaw: { read: checkSize },
  pitch: { read: checkSize },
  returnTime: { read: checkSize, default: 2 },
  enabled: { read: checkBoolean, default: true },
};

/** Radians for a drag across the element's height, and for a second of an arrow key. */
const DRAG_TURN = 1;
const KEY_TURN = 1.2;
/** The seconds by which the view trails the input, which hides the steps of a pointer. */
const SMOOTHING = 0.08;
const ARROWS = ['ArrowLeft', 'ArrowRight', 'ArrowUp', 'ArrowDown'];
const ANGLES = ['yaw', 'pitch'] as const;

export interface LookAround {
  get mode(): 'drag' | 'hover';
  set mode(value: LookAroundOptions['mode']);
  get yaw(): number;
  set yaw(value: LookAroundOptions['yaw']);
  get pitch(): number;
  set pitch(value: LookAroundOptions['pitch']);
  get returnTime(): number;
  set returnTime(value: LookAroundOptions['returnTime']);
  get enabled(): boolean;
  set enabled(value: LookAroundOptions['enabled']);
}

/** Lets a viewer turn their head while a follower carries them, by writing to its `look`. */
export class LookAround {
  static readonly #options = /* @__PURE__ */ declareOptions(LookAround, OPTIONS, {
    yaw: ({ settings }) => settings.yaw ?? (settings.mode === 'drag' ? Math.PI / 2 : 0.1),
    pitch: ({ settings }) => settings.pitch ?? (settings.mode === 'drag' ? Math.PI / 4 : 0.05),
  });
  /** @internal Keeps Vue from wrapping it in a proxy. */
  readonly __v_skip = true;
  /** @internal */
  readonly settings: LookAroundSettings;
  readonly #look: Look;
  readonly #element: HTMLElement;
  readonly #listening = new AbortController();
  /** What the element had, to give back. */
  readonly #touchAction: string;
  readonly #addsTabIndex: boolean;
  /** Where the input has asked to look, and how long ago it let go. */
  readonly #goal: Look;
  #idle = 0;
  readonly #springs = { yaw: new ClockSpring(), pitch: new ClockSpring() };
  /** The last event of the pointer that is dragging or hovering. */
  #pointer: PointerEvent | undefined;
  readonly #keys = new Set<string>();

  /** It listens on `domElement`, which it makes focusable for the arrow keys. */
  constructor(follower: { readonly look: Look }, domElement: HTMLElement, options: LookAroundOptions = {}) {
    this.settings = readOptions(LookAround.#options, options);
    this.#look = checkLook(follower?.look ?? wrongType('follower', follower, 'a PathFollower of the main entry'));
    this.#element = domElement?.style ? domElement : wrongType('domElement', domElement, 'an element');
    this.#goal = { ...this.#look };
    this.#touchAction = domElement.style.touchAction;
    this.#addsTabIndex = domElement.tabIndex < 0 && !domElement.hasAttribute('tabindex');
    if (this.#addsTabIndex) domElement.tabIndex = 0;
    const on = <Type extends keyof HTMLElementEventMap>(
      type: Type,
      listener: (event: HTMLElementEventMap[Type]) => void,
    ): void => domElement.addEventListener(type, listener, { signal: this.#listening.signal });
    on('pointerdown', (event) => this.#press(event));
    on('pointermove', (event) => this.#move(event));
    on('pointerup', (event) => this.mode === 'drag' && this.#letGo(event));
    on('pointercancel', (event) => this.#letGo(event));
    on('pointerleave', (event) => this.#letGo(event));
    on('keydown', (event) => this.#pressKey(event));
    on('keyup', ({ key }) => this.#keys.delete(key));
    on('blur', () => this.#keys.clear());
    this.#claimTouch();
  }

  /** Changes several options at once, all or none. */
  set(options: LookAroundOptions): this {
    const changes = readChanges(OPTIONS, this.settings, options);
    // The new pace holds from where the drift has got to, and not from when it began.
    if (changes && 'returnTime' in changes) this.#settle();
    Object.assign(this.settings, changes);
    if (changes && ('mode' in changes || 'enabled' in changes)) {
      this.#pointer = undefined;
      this.#keys.clear();
      this.#claimTouch();
    }
    return this;
  }

  /** Moves the look on by `delta` seconds, and returns whether it changed. Call it before the follower's `update`. */
  update(delta: number): boolean {
    if (!(checkFinite(delta, 'delta') > 0) || this.#listening.signal.aborted) return false;
    const keys = this.#keys;
    const goal = this.#goal;
    if (this.#pointer || keys.size > 0) this.#settle();
    else this.#idle += delta;
    goal.yaw += KEY_TURN * delta * (+keys.has(ARROWS[0]) - +keys.has(ARROWS[1]));
    goal.pitch += KEY_TURN * delta * (+keys.has(ARROWS[2]) - +keys.has(ARROWS[3]));
    let moved = false;
    for (const angle of ANGLES) {
      goal[angle] = clamp(goal[angle], -this[angle], this[angle]);
      const wanted = goal[angle] * this.#kept;
      const step = this.#springs[angle].pull(this.#look[angle], wanted, wanted, 1, delta, SMOOTHING);
      this.#look[angle] += step;
      moved ||= step !== 0;
    }
    return moved;
  }

  /** Stops listening, and leaves the element as it was found. The look stays as it is. */
  dispose(): void {
    this.#listening.abort();
    this.#claimTouch();
    if (this.#addsTabIndex) this.#element.removeAttribute('tabindex');
  }

  /** The share of the goal that has not drifted back. */
  get #kept(): number {
    return 1 - smoothstep(Math.min(this.#idle / this.returnTime || 0, 1));
  }

  /** Stops the drift where it has got to. */
  #settle(): void {
    for (const angle of ANGLES) this.#goal[angle] *= this.#kept;
    this.#idle = 0;
  }

  get #drags(): boolean {
    return this.enabled && this.mode === 'drag' && !this.#listening.signal.aborted;
  }

  /** A page cannot scroll by a touch that turns the view. */
  #claimTouch(): void {
    this.#element.style.touchAction = this.#drags ? 'none' : this.#touchAction;
  }

  #press(event: PointerEvent): void {
    if (!this.#drags || this.#pointer || event.button !== 0) return;
    this.#pointer = event;
    // An event that a script made has no real pointer to capture.
    if (event.isTrusted) this.#element.setPointerCapture(event.pointerId);
  }

  #move(event: PointerEvent): void {
    const last = this.#pointer;
    if (this.mode === 'drag' ? last?.pointerId !== event.pointerId : !this.enabled) return;
    const { left, top, width, height } = this.#element.getBoundingClientRect();
    if (!(width > 0 && height > 0)) return;
    this.#settle();
    this.#pointer = event;
    if (this.mode === 'hover') {
      this.#goal.yaw = Math.min(this.yaw, Math.PI) * (1 - (2 * (event.clientX - left)) / width);
      this.#goal.pitch = Math.min(this.pitch, Math.PI) * (1 - (2 * (event.clientY - top)) / height);
    } else if (last) {
      this.#goal.yaw += (DRAG_TURN * (event.clientX - last.clientX)) / height;
      this.#goal.pitch += (DRAG_TURN * (event.clientY - last.clientY)) / height;
    }
  }

  #letGo({ pointerId }: PointerEvent): void {
    if (this.#pointer?.pointerId === pointerId) this.#pointer = undefined;
  }

  /** Keys in a field inside the element, and the browser's shortcuts, are left alone. */
  #pressKey(event: KeyboardEvent): void {
    const isOurs = event.target === this.#element && !(event.altKey || event.ctrlKey || event.metaKey);
    if (!(this.#drags && isOurs && ARROWS.includes(event.key))) return;
    event.preventDefault();
    this.#keys.add(event.key);
  }
}
