import { BufferAttribute, type BufferGeometry, type Vector3 } from 'three';

/** Makes three work out a geometry's bounds again when it next needs them. */
export function forgetBounds(geometry: BufferGeometry): void {
  geometry.boundingBox = null;
  geometry.boundingSphere = null;
}

/** The array to write `count` new vertex positions into. The GPU buffer is kept unless their number changes. */
export function rewritePositions(geometry: BufferGeometry, count: number): Float32Array {
  if (geometry.attributes.position?.count !== count) {
    geometry.dispose();
    geometry.setAttribute('position', new BufferAttribute(new Float32Array(3 * count), 3));
  }
  forgetBounds(geometry);
  geometry.attributes.position.needsUpdate = true;
  return geometry.attributes.position.array as Float32Array;
}

/** Not `toArray`: a whole application shares that between many kinds of array, which makes it ten times slower. */
export function writeVertex(positions: Float32Array, index: number, point: Vector3): void {
  positions[3 * index] = point.x;
  positions[3 * index + 1] = point.y;
  positions[3 * index + 2] = point.z;
}
