import { Quaternion, Vector3 } from 'three';
import type { Viewport } from '../scene/Viewport.js';
import type { Bounds } from './Bounds.js';

/** What is behind the camera asks for a lens this many times as wide. */
const MOST_FACTOR = 1e3;

const toView = /* @__PURE__ */ new Quaternion();
const ball = /* @__PURE__ */ new Vector3();
const back = /* @__PURE__ */ new Vector3();

/** How far a perspective camera must go along `backward` for some bounds to be just within a viewport. Below 0 if it has room to spare. */
export function distanceToFit(
  { balls, count }: Bounds,
  eye: Vector3,
  rotation: Quaternion,
  backward: Vector3,
  viewport: Viewport,
  near: number,
): number {
  back.copy(backward).applyQuaternion(toView.copy(rotation).conjugate());
  let most = -Infinity;
  for (let at = 0; at < 4 * count; at += 4) {
    const radius = balls[at + 3];
    ball.fromArray(balls, at).sub(eye).applyQuaternion(toView);
    most = Math.max(most, (near + radius + ball.z) / back.z);
    for (let edge = 0; edge < 4; edge++) {
      const slope = edgeOf(viewport, edge);
      const beyond = toward(ball, edge) + slope * ball.z + radius * Math.sqrt(1 + slope * slope);
      const gain = toward(back, edge) + slope * back.z;
      // Backing away does not bring in an edge that the subject is held beyond.
      if (gain > 1e-3) most = Math.max(most, beyond / gain);
    }
  }
  return most;
}

/** How many times a viewport must grow about a point of it, for some bounds to be just within it. */
export function factorToFit(
  { balls, count }: Bounds,
  eye: Vector3,
  rotation: Quaternion,
  viewport: Viewport,
  about: Vector3,
): number {
  toView.copy(rotation).conjugate();
  let most = 1 / MOST_FACTOR;
  for (let at = 0; at < 4 * count; at += 4) {
    const radius = balls[at + 3];
    const depth = -ball.fromArray(balls, at).sub(eye).applyQuaternion(toView).z;
    if (!viewport.isFlat && depth <= radius) return MOST_FACTOR;
    for (let edge = 0; edge < 4; edge++) {
      const aside = toward(ball, edge);
      const spare = depth * depth - radius * radius;
      const reach = viewport.isFlat
        ? aside + radius
        : (aside * depth + radius * Math.sqrt(aside * aside + spare)) / spare;
      const room = edgeOf(viewport, edge) - toward(about, edge);
      if (room > 0) most = Math.max(most, (reach - toward(about, edge)) / room);
    }
  }
  return viewport.isFlat ? most : Math.min(most, MOST_FACTOR);
}

/** How far out an edge is: the left, right, bottom or top. */
function edgeOf({ left, right, bottom, top }: Viewport, edge: number): number {
  return edge < 2 ? (edge ? right : -left) : edge > 2 ? top : -bottom;
}

/** The part of a vector that goes toward an edge. */
function toward({ x, y }: Vector3, edge: number): number {
  return (edge % 2 ? 1 : -1) * (edge < 2 ? x : y);
}
