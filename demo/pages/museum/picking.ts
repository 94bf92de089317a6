import { type Object3D, Raycaster, Vector2 } from 'three';
import type { Stage } from '../../shared/Stage.js';
import type { Work } from './works.js';

/** Pixels. A pointer that moves further than this is looking around, not clicking. */
const CLICK_SLOP = 6;

/** Calls `choose` with the index of each work that is clicked, unless `building` hides it. */
export function watchClicks(stage: Stage, building: Object3D, works: Work[], choose: (index: number) => void): void {
  const canvas = stage.renderer.domElement;
  const raycaster = new Raycaster();
  const pressedAt = new Vector2();

  function workAt({ offsetX, offsetY }: MouseEvent): number {
    const point = new Vector2((2 * offsetX) / canvas.clientWidth - 1, 1 - (2 * offsetY) / canvas.clientHeight);
    raycaster.setFromCamera(point, stage.camera);
    const [hit] = raycaster.intersectObject(building);
    return works.findIndex(({ object }) => object === hit?.object.parent);
  }

  canvas.addEventListener('pointerdown', ({ offsetX, offsetY }) => pressedAt.set(offsetX, offsetY));
  canvas.addEventListener('pointermove', (event) => {
    canvas.style.cursor = event.buttons ? 'grabbing' : workAt(event) < 0 ? 'grab' : 'pointer';
  });
  canvas.addEventListener('click', (event) => {
    const index = workAt(event);
    if (index >= 0 && pressedAt.distanceTo(new Vector2(event.offsetX, event.offsetY)) < CLICK_SLOP) choose(index);
  });
}
