import {
  BoxGeometry,
  type BufferGeometry,
  Color,
  CylinderGeometry,
  Float32BufferAttribute,
  Mesh,
  MeshLambertMaterial,
  type Vector3Tuple,
} from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';

const material = new MeshLambertMaterial({ vertexColors: true, flatShading: true });

/** Gathers coloured shapes into one mesh, which takes one draw call. */
export class Model {
  readonly #parts: BufferGeometry[] = [];

  /** Adds a shape with its origin `at` a point. The model takes the geometry over. */
  add(color: string, geometry: BufferGeometry, at: Vector3Tuple = [0, 0, 0]): this {
    const part = (geometry.index ? geometry.toNonIndexed() : geometry).translate(...at).deleteAttribute('uv');
    const colors = new Float32BufferAttribute(3 * part.attributes.position.count, 3);
    const { r, g, b } = new Color(color);
    for (let i = 0; i < colors.count; i++) colors.setXYZ(i, r, g, b);
    this.#parts.push(part.setAttribute('color', colors));
    return this;
  }

  /** Adds a box that stands `on` a point. */
  box(color: string, size: Vector3Tuple, on: Vector3Tuple): this {
    return this.add(color, new BoxGeometry(...size).translate(0, size[1] / 2, 0), on);
  }

  /** Adds a cylinder or a cone that stands `on` a point. `foot` and `top` are radii. */
  column(color: string, [foot, top, height]: Vector3Tuple, on: Vector3Tuple, sides = 8): this {
    return this.add(color, new CylinderGeometry(top, foot, height, sides).translate(0, height / 2, 0), on);
  }

  toMesh(): Mesh {
    return Object.assign(new Mesh(mergeGeometries(this.#parts), material), { castShadow: true, receiveShadow: true });
  }
}
