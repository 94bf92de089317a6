import {
  Box3,
  BufferGeometry,
  type Camera,
  type ColorRepresentation,
  LineBasicMaterial,
  LineSegments,
  Quaternion,
  Vector3,
} from 'three';
import type { Waypoint } from '../path/waypoint.js';
import { rewritePositions, writeVertex } from './vertices.js';

/** A dense recording gets this many marks, spread evenly over its waypoints. */
const MOST_MARKS = 64;
/** A mark's length, as a share of the diagonal of the box round the waypoints. */
const SHARE_OF_SPAN = 0.025;

/** A pyramid that opens along +Z: its apex, the four corners of its base, and a gable that shows which way is up. */
const CORNERS = [
  [0, 0, 0],
  [-0.55, -0.32, 1],
  [0.55, -0.32, 1],
  [0.55, 0.32, 1],
  [-0.55, 0.32, 1],
  [0, 0.62, 1],
];
/** Pairs of corners. */
const EDGES = [0, 1, 0, 2, 0, 3, 0, 4, 1, 2, 2, 3, 3, 4, 4, 1, 3, 5, 4, 5];

const box = /* @__PURE__ */ new Box3();
const point = /* @__PURE__ */ new Vector3();
const tip = /* @__PURE__ */ new Vector3();
const frame = /* @__PURE__ */ new Quaternion();

const isOriented = ({ quaternion, lookAt }: Waypoint): boolean => quaternion !== undefined || lookAt !== undefined;

/** The indices of the waypoints to mark, with the selected one last. */
function chooseMarked(waypoints: readonly Waypoint[], selected: number | null): number[] {
  let oriented = 0;
  for (let i = 0; i < waypoints.length; i++) if (isOriented(waypoints[i])) oriented++;
  const every = Math.ceil(oriented / MOST_MARKS);
  const marked: number[] = [];
  for (let i = 0, seen = 0; i < waypoints.length; i++) {
    if (isOriented(waypoints[i]) && (seen++ % every === 0 || i === selected)) marked.push(i);
  }
  return marked.sort((a, b) => Number(a === selected) - Number(b === selected));
}

function markLength(waypoints: readonly Waypoint[]): number {
  box.makeEmpty();
  for (let i = 0; i < waypoints.length; i++) box.expandByPoint(waypoints[i].position);
  return SHARE_OF_SPAN * box.getSize(point).length() || 1;
}

/** Gives the frame at a waypoint. */
type FrameGetter = (index: number, target: Quaternion) => Quaternion;

/** A small view pyramid on the waypoints that have a `quaternion` or a `lookAt`. */
export class OrientationMarks extends LineSegments<BufferGeometry, LineBasicMaterial> {
  #length = 1;

  constructor(color: ColorRepresentation) {
    super(new BufferGeometry(), new LineBasicMaterial({ color, toneMapped: false, fog: false }));
  }

  /** Places the marks, relative to this object's position. The `selected` waypoint is never thinned out. */
  draw(waypoints: readonly Waypoint[], getFrame: FrameGetter, selected: number | null): void {
    const marked = chooseMarked(waypoints, selected);
    const length = markLength(waypoints);
    this.#length = length;
    const positions = rewritePositions(this.geometry, marked.length * EDGES.length);
    for (const [mark, index] of marked.entries()) {
      const { position } = waypoints[index];
      getFrame(index, frame);
      for (let end = 0; end < EDGES.length; end++) {
        point.fromArray(CORNERS[EDGES[end]]).multiplyScalar(length).applyQuaternion(frame);
        writeVertex(positions, mark * EDGES.length + end, point.add(position).sub(this.position));
      }
    }
  }

  /** Leaves out the last mark, the selected waypoint's, while the camera is at its tip: it would frame the picture. */
  override onBeforeRender(_: unknown, __: unknown, camera: Camera): void {
    const { position } = this.geometry.attributes;
    const last = position.count - EDGES.length;
    if (last < 0) return;
    const eye = this.worldToLocal(point.setFromMatrixPosition(camera.matrixWorld));
    const isAtTip = eye.distanceTo(tip.fromBufferAttribute(position, last)) < this.#length / 2;
    this.geometry.setDrawRange(0, isAtTip ? last : Infinity);
  }
}
