import { Raycaster, Vector2 } from 'three';
import type { Stage } from '../../shared/Stage.js';

/** Pixels. A pointer that moves further than this is dragging the view, not clicking. */
const CLICK_SLOP = 6;

/** Calls `choose` with what `find` finds under each click on the scene. The cursor shows where there is something. */
export function watchClicks<Found>(
  { renderer: { domElement: canvas }, camera }: Stage,
  find: (raycaster: Raycaster) => Found | undefined,
  choose: (found: Found) => void,
): void {
  const raycaster = new Raycaster();
  const pressedAt = new Vector2();

  function findUnder({ offsetX, offsetY }: MouseEvent): Found | undefined {
    const point = new Vector2((2 * offsetX) / canvas.clientWidth - 1, 1 - (2 * offsetY) / canvas.clientHeight);
    raycaster.setFromCamera(point, camera);
    return find(raycaster);
  }

  canvas.addEventListener('pointerdown', ({ offsetX, offsetY }) => pressedAt.set(offsetX, offsetY));
  canvas.addEventListener('pointermove', (event) => {
    canvas.style.cursor = event.buttons ? 'grabbing' : findUnder(event) === undefined ? 'grab' : 'pointer';
  });
  canvas.addEventListener('click', (event) => {
    const found = findUnder(event);
    if (found !== undefined && pressedAt.distanceTo(new Vector2(event.offsetX, event.offsetY)) < CLICK_SLOP)
      choose(found);
  });
}
