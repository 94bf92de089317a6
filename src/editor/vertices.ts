import {
  BufferAttribute,
  type BufferGeometry,
  type InterleavedBufferAttribute,
  type TypedArray,
  type Vector3,
} from 'three';

/** Readies a geometry for new vertices: three uploads them, and works out the bounds again, when it next needs to. */
export function markChanged(geometry: BufferGeometry, attribute: BufferAttribute | InterleavedBufferAttribute): void {
  geometry.boundingBox = null;
  geometry.boundingSphere = null;
  attribute.needsUpdate = true;
}

/** The array to write `count` new vertex positions into. The GPU buffer is kept unless their number changes. */
export function rewritePositions(geometry: BufferGeometry, count: number): TypedArray {
  if (geometry.attributes.position?.count !== count) {
    geometry.dispose();
    geometry.setAttribute('position', new BufferAttribute(new Float32Array(3 * count), 3));
  }
  markChanged(geometry, geometry.attributes.position);
  return geometry.attributes.position.array;
}

/** Quicker than `setXYZ` or `toArray`, which shows when a waypoint of a long recording is dragged. */
export function writeVertex(positions: TypedArray, index: number, point: Vector3): void {
  positions[3 * index] = point.x;
  positions[3 * index + 1] = point.y;
  positions[3 * index + 2] = point.z;
}
