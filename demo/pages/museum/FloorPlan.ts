import { type Object3D, Vector3 } from 'three';
import type { WaypointPath } from 'three-path-follower';
import { create } from '../../shared/dom.js';
import { UPSTAIRS, WALLS } from './building.js';
import type { Work } from './works.js';

/** The metres that the plan covers, about the origin, and its pixels to a metre. */
const WIDTH = 32;
const DEPTH = 22;
const SCALE = 16;

const facing = new Vector3();

/** The walls, the tour and the visitor from above, with a button for each work. */
export class FloorPlan {
  readonly #pen: CanvasRenderingContext2D;
  readonly #walls = new Path2D();
  readonly #tour = new Path2D();
  readonly #buttons: HTMLButtonElement[];

  /** `container` holds a canvas. `choose` is called with the index of the button that is pressed. */
  constructor(container: HTMLElement, path: WaypointPath, views: Work['view'][], choose: (index: number) => void) {
    const canvas = container.querySelector('canvas') as HTMLCanvasElement;
    Object.assign(canvas, { width: WIDTH * SCALE, height: DEPTH * SCALE });
    this.#pen = canvas.getContext('2d') as CanvasRenderingContext2D;
    this.#pen.setTransform(SCALE, 0, 0, SCALE, canvas.width / 2, canvas.height / 2);
    for (const [x, z, toX, toZ] of WALLS) this.#walls.rect(x, z, toX - x, toZ - z);
    for (const { x, z } of path.getSpacedPoints(400)) this.#tour.lineTo(x, z);

    this.#buttons = views.map(({ name, lookAt }, index) => {
      const button = create('button', { type: 'button', title: name, ariaLabel: name }, `${index + 1}`);
      button.classList.toggle('upstairs', lookAt.y > UPSTAIRS);
      button.style.left = `${50 + (100 * lookAt.x) / WIDTH}%`;
      button.style.top = `${50 + (100 * lookAt.z) / DEPTH}%`;
      button.addEventListener('click', () => choose(index));
      return button;
    });
    container.append(...this.#buttons);
  }

  mark(current: number): void {
    for (const [index, button] of this.#buttons.entries()) button.ariaCurrent = index === current ? 'true' : null;
  }

  draw(camera: Object3D): void {
    const pen = this.#pen;
    pen.clearRect(-WIDTH / 2, -DEPTH / 2, WIDTH, DEPTH);
    Object.assign(pen, { strokeStyle: '#c9cfdf', lineWidth: 0.3 }).stroke(this.#walls);
    Object.assign(pen, { strokeStyle: '#ffb454', lineWidth: 0.18 }).stroke(this.#tour);

    const { x, z } = camera.position;
    camera.getWorldDirection(facing);
    const bearing = Math.atan2(facing.z, facing.x);
    pen.beginPath();
    pen.moveTo(x, z);
    pen.arc(x, z, 3.2, bearing - 0.6, bearing + 0.6);
    Object.assign(pen, { fillStyle: '#6fd3f799' }).fill();
  }
}
