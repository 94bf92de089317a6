import type { PerspectiveCamera } from 'three';
import { type Modifier, PathFollower, ScrollTour, type WaypointInput } from 'three-path-follower/mini';

/** The page has a `<section data-stop="name">` for each name. A view with no name is only passed through. */
const VIEWS: WaypointInput[] = [
  { name: 'whole', position: [-4.5, 4.6, 9], lookAt: [0, 0.5, 0], fov: 36 },
  { name: 'platter', position: [-4.6, 2.3, 3.6], lookAt: [-0.6, 0.8, 0.1], fov: 36 },
  { name: 'stylus', position: [1.1, 1.5, 2.8], lookAt: [0.62, 1.04, 0.72], fov: 26 },
  { position: [4, 2, 1.6], lookAt: [1.2, 1, 0] },
  { name: 'bearing', position: [4.1, 2.1, -2.6], lookAt: [1.65, 1.05, -1.1], fov: 30 },
  { position: [5, 2.6, 1], lookAt: [1.6, 0.8, 0] },
  { name: 'dial', position: [2.9, 2.2, 3.4], lookAt: [1.75, 0.7, 1.25], fov: 26 },
  { name: 'above', position: [0, 10.5, 3], lookAt: [0, 0.6, 0], fov: 36 },
];

/** Ties the camera to the page. Call `update(delta)` on the result on every frame. */
export function startTour(camera: PerspectiveCamera, focusAt: (distance: number) => void): PathFollower {
  const focus: Modifier = { apply: ({ position, lookAt }) => lookAt && focusAt(position.distanceTo(lookAt)) };
  // On a screen that is narrower than `framedFor`, the lens widens so that nothing is cropped.
  const follower = new PathFollower(camera, VIEWS, { framedFor: 1, modifiers: [focus] });
  new ScrollTour(follower);
  return follower;
}
