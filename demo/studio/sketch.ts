import { Box2, Box3, Euler, Quaternion, Vector2, Vector3 } from 'three';
import type { PathFollower } from 'three-path-follower';

/** A shot in outline. It is plain data, so that a worker can make it. */
export interface Sketch {
  /** Points along the path. */
  readonly line: readonly number[][];
  /** Some of the camera's poses. */
  readonly cameras: readonly { position: number[]; quaternion: number[] }[];
}

const LINE_POINTS = 600;
/** From the scene to the picture: seen from the front, a little to the right and above. */
const VIEW = new Quaternion().setFromEuler(new Euler(0.5, -0.4, 0));
/** A camera's view pyramid, and the triangle that marks its top. */
const PYRAMID = [
  [-3, 2, -5],
  [0, 0, 0],
  [3, 2, -5],
  [3, -2, -5],
  [0, 0, 0],
  [-3, -2, -5],
  [3, -2, -5],
  [3, 2, -5],
  [-3, 2, -5],
  [-3, -2, -5],
];
const TOP_MARK = [
  [-2, 2.3, -5],
  [2, 2.3, -5],
  [0, 4.5, -5],
];

/** The outline of a follower's path, with its pose at `cameraCount` even times. */
export function sketchOf(follower: PathFollower, cameraCount: number): Sketch {
  const { path, duration } = follower;
  if (!path.waypoints.length) return { line: [], cameras: [] };
  const cameras = Array.from({ length: cameraCount }, (_, index) => {
    const { position, quaternion } = follower.getPoseAt(((index + 0.5) / cameraCount) * duration);
    return { position: position.toArray(), quaternion: quaternion.toArray() };
  });
  return { line: path.getSpacedPoints(LINE_POINTS).map((point) => point.toArray()), cameras };
}

/** Draws a sketch over what a canvas shows, with its shadow on the ground so that height can be told from depth. */
export function drawSketch(canvas: HTMLCanvasElement, { line, cameras }: Sketch): void {
  const pen = canvas.getContext('2d') as CanvasRenderingContext2D;
  const points = line.map((point) => new Vector3().fromArray(point));
  const floor = new Box3().setFromPoints(points).min.y;
  const shadow = points.map((point) => point.clone().setY(floor));
  const flatten = (point: Vector3): Vector2 => new Vector2().copy(point.clone().applyQuaternion(VIEW));
  const bounds = new Box2().setFromPoints([...points, ...shadow].map(flatten));
  const [size, center] = [bounds.getSize(new Vector2()), bounds.getCenter(new Vector2())];
  const scale = 0.76 / (Math.max(size.x / canvas.width, size.y / canvas.height) || 1);
  const stroke = (corners: Vector3[], color: string, width: number): void => {
    pen.beginPath();
    for (const corner of corners) {
      const { x, y } = flatten(corner).sub(center).multiplyScalar(scale);
      pen.lineTo(canvas.width / 2 + x, canvas.height / 2 - y);
    }
    Object.assign(pen, { strokeStyle: color, fillStyle: color, lineWidth: width, lineJoin: 'round' }).stroke();
  };

  stroke(shadow, '#9ba4bd55', 2);
  for (let at = 0; at < points.length; at += 15) stroke([points[at], shadow[at]], '#9ba4bd40', 1);
  stroke(points, '#14182499', 6);
  stroke(points, '#ffb454', 3);
  for (const { position, quaternion } of cameras) {
    const [origin, turn] = [new Vector3().fromArray(position), new Quaternion().fromArray(quaternion)];
    const place = (corner: number[]): Vector3 =>
      new Vector3()
        .fromArray(corner)
        .multiplyScalar(canvas.height / 65 / scale)
        .applyQuaternion(turn)
        .add(origin);
    stroke(PYRAMID.map(place), '#e9ecf5', 1.5);
    stroke(TOP_MARK.map(place), '#6fd3f7', 1);
    pen.fill();
  }
}
