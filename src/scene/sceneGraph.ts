import { Matrix4, type Object3D, type Vector3 } from 'three';

// Everything here works from position, quaternion and scale, because matrices are stale until the next render.

const local = /* @__PURE__ */ new Matrix4();

/** Whether an object's position, quaternion and scale are all as three made them. */
export function isUnplaced({ position, quaternion, scale }: Object3D): boolean {
  const unmoved = position.x === 0 && position.y === 0 && position.z === 0;
  const unturned = quaternion.x === 0 && quaternion.y === 0 && quaternion.z === 0;
  return unmoved && unturned && scale.x === 1 && scale.y === 1 && scale.z === 1;
}

/** The local matrix that the next render will use: the object's own, or else `scratch`. */
export function localMatrix(object: Object3D, scratch: Matrix4 = local): Matrix4 {
  if (!object.matrixAutoUpdate) return object.matrix;
  if (!object.pivot) return scratch.compose(object.position, object.quaternion, object.scale);
  object.updateMatrix();
  return object.matrix;
}

/** The point that an object turns about, in its parent's coordinates. */
export function readPivot(object: Object3D, target: Vector3): Vector3 {
  target.copy(object.position);
  return object.pivot ? target.add(object.pivot) : target;
}

/** The world matrix that the next render will use; the identity for `null`. */
export function readWorldMatrix(object: Object3D | null, target: Matrix4): Matrix4 {
  if (object === null) return target.identity();
  if (!object.matrixWorldAutoUpdate) return target.copy(object.matrixWorld);
  const own = localMatrix(object, target);
  if (own !== target) target.copy(own);
  for (let node = object.parent; node !== null; node = node.parent) {
    if (!node.matrixWorldAutoUpdate) return target.premultiply(node.matrixWorld);
    if (!node.matrixAutoUpdate || !isUnplaced(node)) target.premultiply(localMatrix(node));
  }
  return target;
}

/** The world position that the next render will use. */
export function readWorldPosition(object: Object3D, target: Vector3): Vector3 {
  target.set(0, 0, 0);
  for (let node: Object3D | null = object; node !== null; node = node.parent) {
    if (!node.matrixWorldAutoUpdate) return target.applyMatrix4(node.matrixWorld);
    if (node.pivot || !node.matrixAutoUpdate) target.applyMatrix4(localMatrix(node));
    else if (node === object) target.copy(node.position);
    else if (!isUnplaced(node)) target.applyMatrix4(localMatrix(node));
  }
  return target;
}

/** Carries a point back through an affine matrix, at a third of the cost of inverting it. Not finite if it is singular. */
export function applyInverse(point: Vector3, { elements: e }: Matrix4, target: Vector3): Vector3 {
  const x = point.x - e[12];
  const y = point.y - e[13];
  const z = point.z - e[14];
  // Cramer's rule, sharing two cross products: columns 1 × 2, and column 0 × the point.
  const ax = e[5] * e[10] - e[6] * e[9];
  const ay = e[6] * e[8] - e[4] * e[10];
  const az = e[4] * e[9] - e[5] * e[8];
  const bx = e[1] * z - e[2] * y;
  const by = e[2] * x - e[0] * z;
  const bz = e[0] * y - e[1] * x;
  const scale = 1 / (e[0] * ax + e[1] * ay + e[2] * az);
  target.x = (x * ax + y * ay + z * az) * scale;
  target.y = (e[8] * bx + e[9] * by + e[10] * bz) * scale;
  target.z = -(e[4] * bx + e[5] * by + e[6] * bz) * scale;
  return target;
}

/** Whether an object's coordinates may differ from the world's. */
export function isPlaced(object: Object3D | null): boolean {
  for (let node = object; node; node = node.parent) {
    if (!node.matrixAutoUpdate || !node.matrixWorldAutoUpdate || !isUnplaced(node)) return true;
  }
  return false;
}
