import type { PerspectiveCamera } from 'three';
import type { Studio } from './Studio.js';

/**
 * Fills `picture` with what a camera sees of the scene, without the editor's helpers, and gives the camera its shape.
 * It draws over the stage's canvas, so call it before the frame's own drawing, or between frames.
 */
export function drawThumbnail({ stage, views }: Studio, camera: PerspectiveCamera, picture: HTMLCanvasElement): void {
  const { domElement: source } = stage.renderer;
  const scale = Math.min(1, source.width / picture.width, source.height / picture.height);
  const [width, height] = [scale * picture.width, scale * picture.height];
  const ratio = stage.renderer.getPixelRatio();
  views.drawShot(width / ratio, height / ratio, camera);
  picture
    .getContext('2d')
    ?.drawImage(source, 0, source.height - height, width, height, 0, 0, picture.width, picture.height);
}
