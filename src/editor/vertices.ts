import { BufferAttribute, type BufferGeometry } from 'three';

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
