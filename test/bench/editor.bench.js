import { PerspectiveCamera, Scene, Vector3 } from 'three';
import { PathFollower, WaypointPath } from 'three-path-follower';
import { PathEditor, PathHelper } from 'three-path-follower/editor';
import { Canvas } from '../unit/editor/Canvas.js';
import { allocation, race, report } from './harness.js';
import { road } from './inputs.js';

const DRAG_BUDGET_MS = 4;

/** An editor on a path of camera poses, with the pointer holding its middle waypoint. */
function startDrag(count) {
  const points = road(count, 1);
  const path = new WaypointPath(points.map((position, i) => ({ position, lookAt: points[(i + 3) % count] })));
  const camera = new PerspectiveCamera(50, 4 / 3);
  const canvas = new Canvas();
  const editor = new PathEditor(path, camera, canvas);
  const scene = new Scene().add(editor.helper);
  const held = count >> 1;
  camera.position.copy(points[held]).add(new Vector3(0, 40, 10));
  camera.lookAt(path.waypoints[held].position);
  const [x, y] = canvas.toClient({ x: 0, y: 0 });
  canvas.pointer('pointerdown', [x, y]);
  if (editor.selected !== held || !editor.dragging) throw new Error('the press missed the waypoint');

  let tick = 0;
  const frame = () => {
    tick++;
    canvas.pointer('pointermove', [x + 50 * Math.cos(tick / 10), y + 50 * Math.sin(tick / 10)]);
    scene.updateMatrixWorld();
    // The renderer asks for these to cull and sort, so redrawing is charged for them.
    editor.helper.traverse(({ geometry }) => geometry && (geometry.boundingSphere ?? geometry.computeBoundingSphere()));
  };
  return { path, editor, frame };
}

for (const count of [16, 1000, 20_000]) {
  const { path, editor, frame } = startDrag(count);
  race(`drag a waypoint of ${count}, a frame`, { ours: frame });
  const follower = new PathFollower(new PerspectiveCamera(), path, { speed: 20, loop: 'repeat' });
  const ns = race('  with a camera following the path', {
    ours: () => {
      frame();
      follower.update(1 / 60);
    },
  });
  if (count === 1000) report(`  target: under ${DRAG_BUDGET_MS} ms`, ns < DRAG_BUDGET_MS * 1e6 ? 'met' : 'MISSED');
  race('  undo or redo that drag', {
    ours: () => {
      editor.undo();
      editor.redo();
    },
    operations: 2,
  });
}

const helper = new PathHelper(new WaypointPath(road(20_000, 1)));
const idle = () => {
  for (let i = 0; i < 1000; i++) helper.updateMatrixWorld();
};
race('PathHelper of 20000, a frame with no edit', { ours: idle, operations: 1000 });
allocation('PathHelper, a frame with no edit', idle, 1000);
