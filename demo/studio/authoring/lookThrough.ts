import type { PerspectiveCamera } from 'three';
import type { Studio } from '../Studio.js';

/** Keeps the editor's view to the waypoint that it looks through, until it is moved, so that it shows each edit. */
export function followLookThrough({ shot, editor, stage, views, viewpoints }: Studio): void {
  let through: { index: number; view: PerspectiveCamera } | undefined;
  const look = (index: number): void => {
    views.lookFrom(viewpoints.cameraAt(index));
    if (!shot.follower.playing) shot.follower.seek({ waypoint: index });
    through = { index, view: stage.camera.clone() };
  };
  editor.addEventListener('look', ({ index }) => {
    shot.follower.pause();
    look(index);
  });
  editor.addEventListener('commit', () => {
    if (through?.index !== editor.selected) return;
    const { position, quaternion } = stage.camera;
    if (position.equals(through.view.position) && quaternion.equals(through.view.quaternion)) look(through.index);
  });
}
