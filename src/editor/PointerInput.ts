import type { EditTarget } from './EditTarget.js';
import type { Gizmo } from './Gizmo.js';
import type { ClientPoint, Screen } from './Screen.js';

/** In CSS pixels: how near a press must be to pick something, and how far it may stray and still be a click. */
const MOUSE = { reach: 12, slack: 3 };
const FINGER = { reach: 24, slack: 8 };

/** With more waypoints than this under the pointer, a press turns the view. A click still selects. */
const CROWD = 2;

interface Press extends ClientPoint {
  readonly pointerId: number;
  /** Whether it is on the gizmo or a waypoint. If not, it belongs to the camera's controls. */
  readonly grabbed: boolean;
  moved: boolean;
}

const feelOf = (event: Event): typeof MOUSE => ((event as PointerEvent).pointerType === 'touch' ? FINGER : MOUSE);

/** Turns mouse, pen and touch into selecting, dragging and inserting. */
export class PointerInput {
  readonly #editor: EditTarget;
  readonly #gizmo: Gizmo;
  readonly #screen: Screen;
  readonly #element: HTMLElement;
  #press: Press | undefined;
  /** The reach and slack of the last press. They are kept because a double-click does not say if a finger made it. */
  #feel = MOUSE;

  constructor(editor: EditTarget, gizmo: Gizmo, screen: Screen, element: HTMLElement, signal: AbortSignal) {
    this.#editor = editor;
    this.#gizmo = gizmo;
    this.#screen = screen;
    this.#element = element;
    // Capturing listeners run first, which lets a grab be kept from any camera controls on the same element.
    const options = { capture: true, signal };
    element.addEventListener('pointerdown', (event) => this.#down(event), options);
    element.addEventListener('pointermove', (event) => this.#move(event), options);
    element.addEventListener('pointerup', (event) => this.#up(event), options);
    element.addEventListener('pointercancel', (event) => this.#up(event), options);
    element.addEventListener('dblclick', (event) => this.#doubleClick(event), options);

    // Touches must not scroll the page. Camera controls may have seen to that, and then it is theirs to put back.
    const { style } = element;
    if (!style || style.touchAction === 'none') return;
    const { touchAction } = style;
    style.touchAction = 'none';
    signal.addEventListener('abort', () => Object.assign(style, { touchAction }));
  }

  get dragging(): boolean {
    return this.#press?.grabbed === true;
  }

  /** Lets go of any press, and leaves the path as it is now. */
  release(): void {
    this.#press = undefined;
    this.#gizmo.release();
  }

  get #active(): boolean {
    const { enabled, helper } = this.#editor;
    return enabled && helper.visible;
  }

  #down(event: PointerEvent): void {
    if (this.dragging) {
      event.stopImmediatePropagation();
      return;
    }
    // A second finger starts a pinch, so the first is no longer a click.
    this.#press = undefined;
    if (!this.#active || event.button !== 0 || !event.isPrimary) return;

    this.#feel = feelOf(event);
    const { pointer } = this.#screen.pointAt(event);
    // A press right on a dot beats the handles that cross it, and a handle beats a dot that is only near.
    // The handles of a waypoint that the camera stands on are clipped away, but would still catch the press.
    const { selected } = this.#editor;
    const onHandle = selected !== null && this.#screen.sees(selected) && this.#gizmo.hover(pointer);
    const onDot = this.#selectToDrag(onHandle ? this.#feel.reach / 2 : this.#feel.reach);
    const grabbed = onDot || onHandle;
    if (grabbed) {
      event.stopImmediatePropagation();
      this.#element.setPointerCapture(event.pointerId);
      this.#editor.commit();
      this.#gizmo.grab(pointer, onDot);
    }
    const { pointerId, clientX, clientY } = event;
    this.#press = { pointerId, clientX, clientY, grabbed, moved: false };
  }

  /** Selects the waypoint under the pointer if it can be dragged straight away, and says whether it did. */
  #selectToDrag(reach: number): boolean {
    const { index, crowd } = this.#screen.pickWaypoint(reach);
    if (index === null || crowd > CROWD || this.#editor.mode !== 'translate') return false;
    this.#editor.select(index);
    return true;
  }

  #move(event: PointerEvent): void {
    const press = this.#press;
    if (!press) {
      if (this.#active && !event.buttons) this.#gizmo.hover(this.#screen.pointAt(event).pointer);
      return;
    }
    if (event.pointerId !== press.pointerId) return;
    press.moved ||= Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) > this.#feel.slack;
    if (press.moved && press.grabbed) this.#editor.preview(this.#gizmo.drag(this.#screen.pointAt(event).pointer));
  }

  #up(event: PointerEvent): void {
    const press = this.#press;
    if (event.pointerId !== press?.pointerId) return;
    this.release();
    if (press.moved) {
      if (press.grabbed) this.#editor.commit();
    } else if (event.type === 'pointerup' && this.#active) {
      // A click reaches a waypoint behind the gizmo's handles too, but a click on a bare handle does not deselect.
      const { index } = this.#screen.pointAt(event).pickWaypoint(this.#feel.reach);
      if (index !== null || !press.grabbed) this.#editor.select(index);
    }
  }

  #doubleClick(event: MouseEvent): void {
    if (!this.#active) return;
    const screen = this.#screen.pointAt(event);
    if (screen.pickWaypoint(this.#feel.reach / 2).index !== null) return;
    const distance = screen.pickDistance(this.#feel.reach);
    if (distance !== null) this.#editor.insert(distance);
  }
}
