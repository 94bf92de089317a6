import {
  type BatchedMesh,
  Box3,
  type InstancedMesh,
  Matrix4,
  type Mesh,
  type Object3D,
  type SkinnedMesh,
  type Sphere,
  Vector3,
} from 'three';
import { isObject3D, isPoint } from '../input/points.js';
import { drawnParts, hasVertices, isShown, isSolid } from '../scene/meshes.js';
import { localMatrix, readWorldMatrix } from '../scene/sceneGraph.js';
import { boneBallsOf } from './boneBalls.js';
import { instanceBounds, type MeshBounds } from './instanceBounds.js';
import {
  isList,
  isRef,
  readParts,
  refuseInvisible,
  type Subject,
  type SubjectPart,
  type SubjectRef,
} from './subject.js';

const point = /* @__PURE__ */ new Vector3();
const size = /* @__PURE__ */ new Vector3();
const boneMatrix = /* @__PURE__ */ new Matrix4();
const IDENTITY = /* @__PURE__ */ new Matrix4();
/** The world matrix at each depth of the tree that is being walked. */
const matrices = [/* @__PURE__ */ new Matrix4()];

/** Where a live subject is, by the bounds of each mesh. It reads no vertices once it has those. */
export class Bounds {
  /** Balls whose hull holds it, as x, y, z and radius. A corner of a box has no radius. Only the first `count` are in use. */
  readonly balls: number[] = [];
  count = 0;
  readonly box = new Box3();
  readonly centre = new Vector3();
  /** That of a ball about the centre that holds it. */
  radius = 0;
  /** The objects that it has seen in a scene. */
  readonly #staged = new WeakSet<Object3D>();

  /** Measures a subject. If it is nowhere, this returns false, has no balls, and keeps its centre and radius. */
  read(subject: Subject): boolean {
    const { balls, box, centre } = this;
    this.count = 0;
    box.makeEmpty();
    if (isList(subject)) for (let i = 0; i < subject.length; i++) this.#addPart(subject[i]);
    else this.#addPart(subject);
    if (this.count === 0) return false;
    box.getCenter(centre);
    this.radius = 0;
    for (let at = 0; at < 4 * this.count; at += 4)
      this.radius = Math.max(this.radius, point.fromArray(balls, at).distanceTo(centre) + balls[at + 3]);
    return true;
  }

  /** Moves all that it has measured. */
  shift(by: Vector3): void {
    if (by.lengthSq() === 0) return;
    this.centre.add(by);
    this.box.translate(by);
    for (let at = 0; at < 4 * this.count; at += 4) point.fromArray(this.balls, at).add(by).toArray(this.balls, at);
  }

  /** An object that draws nothing, such as a marker or a model that is still loading, is the point where it is. */
  #addPart(part: SubjectPart | SubjectRef): void {
    const count = this.count;
    if (isObject3D(part)) {
      if (this.#isRemoved(part)) return;
      readWorldMatrix(part, matrices[0]);
      this.#addTree(part, 0, isSolid);
      if (this.count === count) this.#addTree(part, 0, hasVertices);
      if (this.count === count) this.#addBall(point.setFromMatrixPosition(matrices[0]), 0);
    } else if (isRef(part) && part.current) this.#addPart(part.current);
    else if ((part as Box3)?.isBox3) this.#addBox(part as Box3, IDENTITY);
    else if ((part as Sphere)?.isSphere) this.#addBall((part as Sphere).center, (part as Sphere).radius);
    else if (isPoint(part, point)) this.#addBall(point, 0);
  }

  /** Out of its scene, an object's own coordinates would be taken for the world's. */
  #isRemoved(object: Object3D): boolean {
    let root = object;
    while (root.parent) root = root.parent;
    if ('isScene' in root) this.#staged.add(object);
    return !('isScene' in root) && this.#staged.has(object);
  }

  #addTree(object: Object3D, depth: number, test: (object: Object3D) => boolean): void {
    if (test(object)) this.#addMesh(object as Mesh, matrices[depth]);
    matrices[depth + 1] ??= new Matrix4();
    for (let i = 0; i < object.children.length; i++) {
      const child = object.children[i];
      if (!isShown(child)) continue;
      matrices[depth + 1].multiplyMatrices(matrices[depth], localMatrix(child));
      this.#addTree(child, depth + 1, test);
    }
  }

  /** It takes the mesh's box or its sphere, whichever is smaller. Instanced and batched meshes have their own. */
  #addMesh(mesh: Mesh, matrix: Matrix4): void {
    if (!Array.isArray(mesh.material) && !mesh.material.visible) return;
    if ((mesh as SkinnedMesh).skeleton) {
      this.#addSkin(mesh as SkinnedMesh, matrix);
      return;
    }
    const { isInstancedMesh } = mesh as InstancedMesh;
    const owner = 'boundingBox' in mesh && !isInstancedMesh ? (mesh as BatchedMesh) : mesh.geometry;
    if (!owner.boundingBox) owner.computeBoundingBox();
    if (!owner.boundingSphere) owner.computeBoundingSphere();
    const own = owner as MeshBounds;
    const { boundingBox, boundingSphere: sphere } = isInstancedMesh ? instanceBounds(mesh as InstancedMesh, own) : own;
    const { x, y, z } = boundingBox.getSize(size);
    const isRound =
      4.2 * (sphere.radius * matrix.getMaxScaleOnAxis()) ** 3 < x * y * z * Math.abs(matrix.determinant());
    if (isRound) this.#addSphere(sphere, matrix);
    else this.#addBox(boundingBox, matrix);
  }

  #addSkin(mesh: SkinnedMesh, matrix: Matrix4): void {
    const balls = boneBallsOf(mesh);
    for (let i = 0; i < balls.length; i++) {
      readWorldMatrix(balls[i].bone, boneMatrix);
      if (mesh.bindMode !== 'attached') boneMatrix.premultiply(mesh.bindMatrixInverse).premultiply(matrix);
      this.#addSphere(balls[i].sphere, boneMatrix);
    }
  }

  #addSphere({ center, radius }: Sphere, matrix: Matrix4): void {
    this.#addBall(point.copy(center).applyMatrix4(matrix), radius * matrix.getMaxScaleOnAxis());
  }

  #addBox(box: Box3, matrix: Matrix4): void {
    const { min, max } = box;
    for (let corner = box.isEmpty() ? 8 : 0; corner < 8; corner++) {
      point.set(corner & 1 ? max.x : min.x, corner & 2 ? max.y : min.y, corner & 4 ? max.z : min.z);
      this.#addBall(point.applyMatrix4(matrix), 0);
    }
  }

  #addBall(centre: Vector3, radius: number): void {
    if (!(radius >= 0 && Number.isFinite(centre.lengthSq() + radius))) return;
    centre.toArray(this.balls, 4 * this.count);
    this.balls[4 * this.count++ + 3] = radius;
    this.box.min.min(size.copy(centre).subScalar(radius));
    this.box.max.max(size.copy(centre).addScalar(radius));
  }
}

/** The objects that have been accepted as subjects. One that is hidden later, as when it blinks, may be given again. */
const accepted = /* @__PURE__ */ new WeakSet<Object3D>();

/** Checks a subject that is to be followed live. Throws a `RangeError` if all that it has is hidden or empty. */
export function checkLiveSubject(subject: unknown, label: string): Subject {
  const parts = readParts(subject, label);
  // What a ref holds may yet change.
  if (![subject].flat().some(isRef) && parts.every(isHidden)) refuseInvisible(label);
  for (const part of parts) if (isObject3D(part)) accepted.add(part);
  return subject as Subject;
}

function isHidden(part: SubjectPart): boolean {
  if (!isObject3D(part)) return !new Bounds().read(part);
  let draws = false;
  part.traverse((object) => {
    draws ||= hasVertices(object);
  });
  return draws && !accepted.has(part) && drawnParts([part], hasVertices).length === 0;
}
