import { BufferAttribute, type BufferGeometry, type InterleavedBufferAttribute } from 'three';

/** Readies a geometry for new vertices: three uploads them, and works out the bounds again, when it next needs to. */
export function markChanged(geometry: BufferGeometry, attribute: BufferAttribute | InterleavedBufferAttribute): void {
  geometry.boundingBox = null;
  geometry.boundingSphere = null;
  attribute.needsUpdate = true;
}

/** The attribute to write `count` new vertex positions into. The GPU buffer is kept unless their number changes. */
export function rewritePositions(geometry: BufferGeometry, count: number): BufferAttribute {
  if (geometry.attributes.position?.count !== count) {
    geometry.dispose();
    geometry.setAttribute('position', new BufferAttribute(new Float32Array(3 * count), 3));
  }
  markChanged(geometry, geometry.attributes.position);
  return geometry.attributes.position as BufferAttribute;
}
