import { Mesh, MeshBasicMaterial, OrthographicCamera, Scene, WebGLRenderer } from 'three';
import { WebGPURenderer } from 'three/webgpu';
import { SweepGeometry, WaypointPath } from 'three-path-follower';

/** A white sweep, 4 wide, that is seen from above at one pixel to a unit. */
window.start = async (kind, waypoints) => {
  const renderer = new { WebGLRenderer, WebGPURenderer }[kind]();
  await renderer.init?.();
  renderer.setSize(200, 200);
  const camera = new OrthographicCamera(-100, 100, 100, -100).rotateX(-Math.PI / 2).translateZ(10);
  const road = new SweepGeometry(new WaypointPath(waypoints, { closed: true }), { width: 4 });
  const scene = new Scene().add(new Mesh(road, new MeshBasicMaterial()));

  /** Renders a frame, and gives the length of road that its white pixels come to. */
  const drawnLength = async () => {
    await new Promise(requestAnimationFrame);
    renderer.render(scene, camera);
    const pen = new OffscreenCanvas(200, 200).getContext('2d');
    pen.drawImage(renderer.domElement, 0, 0);
    return pen.getImageData(0, 0, 200, 200).data.filter((value, i) => i % 4 === 0 && value > 127).length / 4;
  };
  Object.assign(window, { road, drawnLength });
};
