import { Box3, type BufferAttribute, Matrix4, type SkinnedMesh, type Sphere, Vector3 } from 'three';
import { isObject3D, type PointInput, readPoint } from '../input/points.js';
import { drawnParts, hasVertices, type Part, vertexRangeOf } from '../scene/meshes.js';
import { boxRound, groupsOf } from './groups.js';
import { readParts, refuseInvisible, type Subject, type SubjectPart } from './subject.js';

/** A subject is cut into this many slices, so its outline is right to one part in this of its depth. */
const SLICES = 1024;
/** A sphere is taken as this many points, which are this much further out so that their hull holds it. */
const SPHERE_POINTS = 8000;
const SPHERE_SCALE = 1.0005;

const point = /* @__PURE__ */ new Vector3();
/** Vertices are handed on in batches, as x, y and z. */
const batch = /* @__PURE__ */ new Float64Array(3 * 1024);

/** A box round some of a subject's vertices, as its least and greatest x, and then y and z likewise. */
export type Slice = readonly number[];

/** The vertices of a subject as it stands. */
export class Outline {
  /** The box round them, in the world. */
  readonly box: Box3;
  readonly #sources: readonly Vertices[];

  /** Throws a `RangeError` that names `label` if the subject has no size. */
  static of(subject: Subject, label: string): Outline {
    const outline = new Outline(readParts(subject, label).flatMap(sourcesOf));
    const size = outline.box.getSize(point).length();
    return size > 0 && size < Infinity ? outline : refuseInvisible(label);
  }

  private constructor(sources: readonly Vertices[], box = measureBox(sources)) {
    this.#sources = sources;
    this.box = box;
  }

  /** The outline of each group of its meshes and points that stands apart from the rest. Most often, that is only itself. */
  split(): Outline[] {
    if (this.#sources.length === 1) return [this];
    const pieces = this.#sources.map((source) => new Outline([source])).filter(({ box }) => !box.isEmpty());
    const groups = groupsOf(pieces);
    if (groups.length === 1) return [this];
    return groups.map((group) => {
      const sources = group.flatMap((piece) => piece.#sources);
      return new Outline(sources, boxRound(group));
    });
  }

  /**
   * Boxes that hold them once `matrix` has moved them, one for each slice along z, in order. With `isRound`, x is the
   * distance from the z axis, and y is 0.
   */
  slice(matrix: Matrix4, isRound = false): Slice[] {
    const { min, max } = this.box.clone().applyMatrix4(matrix);
    const boxes = emptyBoxes(SLICES + 1);
    const scale = SLICES / Math.max(max.z - min.z, 1e-9 * min.distanceTo(max));
    for (const source of this.#sources)
      visitVertices(source, matrix, (end) => widen(boxes, end, min.z, scale, isRound));
    const slices: Slice[] = [];
    for (let at = 0; at < boxes.length; at += 6)
      if (boxes[at] <= boxes[at + 1]) slices.push([...boxes.subarray(at, at + 6)]);
    return slices;
  }
}

function measureBox(sources: readonly Vertices[]): Box3 {
  const box = emptyBoxes(1);
  for (const source of sources) visitVertices(source, new Matrix4(), (end) => widen(box, end, 0, 0, false));
  return new Box3(new Vector3(box[0], box[2], box[4]), new Vector3(box[1], box[3], box[5]));
}

function emptyBoxes(count: number): Float64Array {
  const boxes = new Float64Array(6 * count).fill(Infinity);
  for (let at = 1; at < boxes.length; at += 2) boxes[at] = -Infinity;
  return boxes;
}

function widen(boxes: Float64Array, end: number, near: number, scale: number, isRound: boolean): void {
  for (let at = 0; at < end; at += 3) {
    const x = isRound ? Math.sqrt(batch[at] ** 2 + batch[at + 1] ** 2) : batch[at];
    const y = isRound ? 0 : batch[at + 1];
    const z = batch[at + 2];
    const box = 6 * (((z - near) * scale) | 0);
    if (x < boxes[box]) boxes[box] = x;
    if (x > boxes[box + 1]) boxes[box + 1] = x;
    if (y < boxes[box + 2]) boxes[box + 2] = y;
    if (y > boxes[box + 3]) boxes[box + 3] = y;
    if (z < boxes[box + 4]) boxes[box + 4] = z;
    if (z > boxes[box + 5]) boxes[box + 5] = z;
  }
}

/** Some vertices, `stride` numbers apart from `first` up to `end`, and the matrix that takes them into the world. */
interface Vertices {
  readonly numbers: ArrayLike<number>;
  readonly first: number;
  readonly end: number;
  readonly stride: number;
  readonly matrix: Matrix4;
}

/** An object's lines and points count only if it has no mesh, as beside one they are most often helpers. */
function sourcesOf(part: SubjectPart): Vertices[] {
  if (isObject3D(part)) {
    const solid = drawnParts([part]);
    const drawn = solid.length > 0 ? solid : drawnParts([part], hasVertices);
    // A scale of 0 is the usual way to hide an instance.
    return drawn.filter(({ matrix }) => matrix.getMaxScaleOnAxis() !== 0).map(verticesOf);
  }
  const numbers = pointsOf(part).flatMap((each) => each.toArray());
  return [{ numbers, first: 0, end: numbers.length, stride: 3, matrix: new Matrix4() }];
}

/** The eight corners of a box. */
function cornersOf({ min, max }: Box3): Vector3[] {
  return Array.from({ length: 8 }, (_, corner) => {
    const [x, y, z] = [1, 2, 4].map((bit) => (corner & bit ? max : min));
    return readPoint([x.x, y.y, z.z], 'a corner of the box');
  });
}

function pointsOf(part: Box3 | Sphere | PointInput): Vector3[] {
  if (!('isEmpty' in part)) return [readPoint(part, 'point')];
  if (part.isEmpty()) return [];
  if ('min' in part) return cornersOf(part);
  // A spiral by the golden angle covers a sphere evenly.
  return Array.from({ length: SPHERE_POINTS }, (_, i) =>
    new Vector3()
      .setFromSphericalCoords(
        SPHERE_SCALE * part.radius,
        Math.acos(1 - (2 * i + 1) / SPHERE_POINTS),
        2.399963229728653 * i,
      )
      .add(part.center),
  );
}

/** Plain floats are read where they lie. three works out any that are packed, morphed or skinned. */
function verticesOf(part: Part): Vertices {
  const { mesh, matrix } = part;
  const [from, to] = vertexRangeOf(part);
  const position = mesh.geometry.attributes.position;
  const isMoved = (mesh as SkinnedMesh).isSkinnedMesh || mesh.morphTargetInfluences?.some(Boolean);
  if (position.array instanceof Float32Array && position.itemSize >= 3 && !isMoved) {
    const [stride, offset] = 'data' in position ? [position.data.stride, position.offset] : [position.itemSize, 0];
    return { numbers: position.array, first: offset + from * stride, end: to * stride, stride, matrix };
  }
  const numbers = new Float64Array(3 * (to - from));
  for (let vertex = from; vertex < to; vertex++)
    (mesh.getVertexPosition?.(vertex, point) ?? point.fromBufferAttribute(position as BufferAttribute, vertex)).toArray(
      numbers,
      3 * (vertex - from),
    );
  return { numbers, first: 0, end: numbers.length, stride: 3, matrix };
}

/** Fills the batch again and again, and tells `visit` how much of it is in use. */
function visitVertices(
  { numbers, first, end, stride, matrix }: Vertices,
  then: Matrix4,
  visit: (end: number) => void,
): void {
  const [xx, xy, xz, , yx, yy, yz, , zx, zy, zz, , tx, ty, tz] = matrix.clone().premultiply(then).elements;
  for (let at = first; at < end; ) {
    let filled = 0;
    for (; at < end && filled < batch.length; at += stride) {
      const x = numbers[at];
      const y = numbers[at + 1];
      const z = numbers[at + 2];
      batch[filled++] = xx * x + yx * y + zx * z + tx;
      batch[filled++] = xy * x + yy * y + zy * z + ty;
      batch[filled++] = xz * x + yz * y + zz * z + tz;
    }
    visit(filled);
  }
}
