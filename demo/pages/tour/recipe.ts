import type { PerspectiveCamera } from 'three';
import type { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import { PathFollower, WaypointPath } from 'three-path-follower';

/** In pixels. The page is this much taller than any window, so turning a phone keeps the place. */
const SCROLL_LENGTH = 4000;

const path = new WaypointPath([
  { name: 'The island', position: [-8, 28, 96], lookAt: [1, 2, 0], fov: 42 },
  { name: 'The lighthouse', position: [20, 13, 36], lookAt: [27, 12, 2], fov: 45, duration: 3, hold: 1 },
  { name: 'The harbour', position: [-23, 8, 56], lookAt: [-5, 3.5, 26], fov: 45, duration: 3, hold: 1 },
  { name: 'The windmill', position: [-44, 12, 20], lookAt: [-20, 11, -2], fov: 45, duration: 3, hold: 1 },
  { name: 'The stone circle', position: [-30, 32, -26], lookAt: [2, 6, -14], fov: 26, duration: 3 },
]);

const scrolled = (): number => Math.min(Math.max(scrollY / SCROLL_LENGTH, 0), 1);

/** Ties the camera to the scroll bar. Call `update(delta)` on the result on every frame. */
export function startTour(camera: PerspectiveCamera): PathFollower {
  const tour = new PathFollower(camera, path, { smoothing: 0.3, framedFor: 1.2 }).pause();
  document.body.style.height = `calc(100lvh + ${SCROLL_LENGTH}px)`;
  addEventListener('scroll', () => tour.scrubTo(scrolled()));

  // After a reload the page is already scrolled, so the tour jumps there and does not travel.
  const jump = (): void => {
    tour.progress = scrolled();
  };
  jump();
  addEventListener('pageshow', jump);
  return tour;
}

/** Hands the camera to the controls, or eases it back from wherever they left it. */
export function toggleLooking(tour: PathFollower, controls: OrbitControls): void {
  if (tour.released) tour.resume({ duration: 1.5 });
  else tour.release(controls);
}
