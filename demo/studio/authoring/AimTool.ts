import { Vector2, Vector3 } from 'three';
import { create, find } from '../../shared/dom.js';
import { attempt } from '../notices.js';
import type { Studio } from '../Studio.js';
import { editingDrag, followPress } from './drag.js';
import { isTaken } from './focus.js';
import { pointAt } from './sight.js';

const point = new Vector3();
const start = new Vector3();

/** Aims the selected waypoint at a clicked point of the scene, or by Enter at the middle of the view, and shows that point as a target to drag. */
export class AimTool {
  readonly #studio: Studio;
  readonly #target = create('div', { className: 'aim-target', title: 'What this waypoint looks at. Drag to aim it' });
  readonly #sightLine = create('div', { className: 'aim-line' });
  readonly #size = new Vector2();
  #armed = false;

  constructor(studio: Studio) {
    const { editor, stage } = studio;
    const canvas = stage.renderer.domElement;
    this.#studio = studio;
    canvas.after(this.#sightLine, this.#target);
    canvas.addEventListener('pointerdown', (press) => {
      if (!this.#armed) return;
      followPress(press, { click: (event) => this.#finish(this.#pick(event, studio.views.orbit.target)) });
    });
    this.#target.addEventListener('pointerdown', (press) => {
      const from = this.#lookAt;
      if (!from) return;
      const aim = (event: PointerEvent): void => editor.preview({ lookAt: this.#pick(event, from) });
      followPress(press, editingDrag(editor, 'Could not aim', aim));
    });
    const onKey = (event: KeyboardEvent): void => {
      if (!this.#armed || isTaken(event.key, event.target as Element)) return;
      if (event.key === 'Escape') this.armed = false;
      if (event.key !== 'Enter') return;
      // It would press the button that has the focus.
      event.preventDefault();
      this.#finish(pointAt(stage, studio.world, new Vector2(), studio.views.orbit.target));
    };
    window.addEventListener('keydown', onKey);
  }

  /** Whether the next click on the scene aims. */
  get armed(): boolean {
    return this.#armed;
  }
  set armed(armed: boolean) {
    this.#armed = armed;
    // That click must not select or deselect.
    this.#studio.editor.enabled = !armed;
    find('.stage').classList.toggle('aiming', armed);
  }

  update(): void {
    const { editor, shot, stage, views } = this.#studio;
    if (this.#armed && (editor.selected === null || views.riding)) this.armed = false;
    const lookAt = views.riding ? undefined : this.#lookAt;
    stage.renderer.getSize(this.#size);
    stage.camera.updateMatrixWorld();
    const shown = lookAt !== undefined && this.#toPixels(point.copy(lookAt));
    this.#target.hidden = !shown;
    this.#sightLine.hidden = !shown || !this.#toPixels(start.copy(shot.path.waypoints[editor.selected ?? 0].position));
    if (!shown) return;
    const [x, y] = [start.x - point.x, start.y - point.y];
    this.#target.style.translate = this.#sightLine.style.translate = `${point.x}px ${point.y}px`;
    this.#sightLine.style.rotate = `${Math.atan2(y, x)}rad`;
    this.#sightLine.style.width = `${Math.min(Math.hypot(x, y), 2 * this.#size.length())}px`;
  }

  get #lookAt(): Vector3 | undefined {
    const { editor, shot } = this.#studio;
    const lookAt = editor.selected === null ? undefined : shot.path.waypoints[editor.selected].lookAt;
    return lookAt === 'ahead' ? undefined : lookAt;
  }

  /** Turns a point of the scene into pixels on the stage, and says whether it is in front of the camera. */
  #toPixels(place: Vector3): boolean {
    const { x, y, z } = place.project(this.#studio.stage.camera);
    place.set(((1 + x) * this.#size.x) / 2, ((1 - y) * this.#size.y) / 2, 0);
    return Math.abs(z) <= 1;
  }

  /** The surface under the pointer. Against the sky, the point that is as far away as `other`. */
  #pick({ clientX, clientY }: PointerEvent, other: Vector3): Vector3 {
    const { stage, world } = this.#studio;
    const { left, top, width, height } = stage.renderer.domElement.getBoundingClientRect();
    const place = new Vector2((2 * (clientX - left)) / width - 1, 1 - (2 * (clientY - top)) / height);
    return pointAt(stage, world, place, other);
  }

  #finish(lookAt: Vector3): void {
    this.armed = false;
    attempt('Could not aim', () => this.#studio.editor.set({ lookAt }));
  }
}
