import { PerspectiveCamera } from 'three';
import { create } from '../../shared/dom.js';
import { follow, type ShotContent } from '../ShotDocument.js';
import type { Studio } from '../Studio.js';
import { drawSketch, sketchOf } from '../sketch.js';
import { drawThumbnail } from '../thumbnail.js';

/**
 * The address of a small picture of a shot: the outline of its path, which tells one route over bare ground from
 * another, and given the studio that shows the shot, its first view behind that.
 */
export function coverOf(shot: ShotContent, studio?: Studio): string {
  const picture = create('canvas', { width: 256, height: 144 });
  if (studio) {
    const { camera: lens } = shot.path.waypoints.length ? studio.shot : studio.stage;
    const camera = new PerspectiveCamera().copy(lens, false);
    if (shot.path.waypoints.length) {
      const { position, quaternion } = studio.shot.follower.getPoseAt(0);
      camera.position.copy(position);
      camera.quaternion.copy(quaternion);
    }
    drawThumbnail(studio, camera, picture);
  }
  drawSketch(picture, sketchOf(studio?.shot.follower ?? follow(shot), 0));
  return picture.toDataURL('image/jpeg');
}
