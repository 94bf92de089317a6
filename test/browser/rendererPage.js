import { PerspectiveCamera, Scene, WebGLRenderer } from 'three';
import { WebGPURenderer } from 'three/webgpu';
import { WaypointPath } from 'three-path-follower';
import { PathEditor } from 'three-path-follower/editor';

/** An editor on a canvas of 200 by 200 pixels at the window's corner. A unit is 10 pixels where z is 0. */
window.start = async (kind, options, waypoints) => {
  const renderer = new { WebGLRenderer, WebGPURenderer }[kind](options);
  await renderer.init?.();
  renderer.setSize(200, 200);
  document.body.style.margin = '0';
  document.body.append(renderer.domElement);
  const camera = new PerspectiveCamera(90, 1, 0.1, 100).translateZ(10);
  const editor = new PathEditor(new WaypointPath(waypoints, { tension: 1 }), camera, renderer.domElement);
  const scene = new Scene().add(editor.helper);

  /** Renders once, and counts the pixels down a column that have the line's colour, and the dots'. */
  const column = (x) => {
    renderer.render(scene, camera);
    const pen = new OffscreenCanvas(200, 200).getContext('2d');
    pen.drawImage(renderer.domElement, 0, 0);
    const pixels = Array.from({ length: 200 }, (_, y) => pen.getImageData(x, y, 1, 1).data);
    const count = (test) => pixels.filter(([red, , blue]) => red > 240 && test(blue)).length;
    return { line: count((blue) => Math.abs(blue - 0x54) < 8), dot: count((blue) => blue > 240) };
  };
  Object.assign(window, { editor, camera, column });
};
