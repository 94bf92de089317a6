import {
  BufferAttribute,
  BufferGeometry,
  type Camera,
  DoubleSide,
  type Material,
  Matrix4,
  Mesh,
  MeshBasicMaterial,
  type MeshBasicMaterialParameters,
  type Object3D,
  type Scene,
  Vector3,
  Vector4,
  type WebGLRenderer,
} from 'three';
import { writeVertex } from './vertices.js';

/** A quad's two triangles, as corners of the unit square. */
const CORNERS = [
  [0, 0],
  [1, 0],
  [1, 1],
  [0, 0],
  [1, 1],
  [0, 1],
];

const toView = /* @__PURE__ */ new Matrix4();
const fromView = /* @__PURE__ */ new Matrix4();
const viewport = /* @__PURE__ */ new Vector4();
const start = /* @__PURE__ */ new Vector3();
const end = /* @__PURE__ */ new Vector3();
const side = /* @__PURE__ */ new Vector3();
const corner = /* @__PURE__ */ new Vector3();

const isWebGPU = (renderer: object): boolean => 'isWebGPURenderer' in renderer;

/**
 * Draws in place of a part whose material is GLSL, which `WebGPURenderer` cannot run. A node material would bring all of
 * `three/webgpu` into every bundle, so these are plain quads, sized in pixels and turned to the camera before each render.
 */
export class ScreenQuads extends Mesh<BufferGeometry, MeshBasicMaterial> {
  readonly #place: (quads: ScreenQuads) => void;
  #projection = new Matrix4();
  #viewHeight = 1;

  /** Becomes a child of `part`. `place` resizes and sets the quads, in that part's coordinates. */
  constructor(
    part: Object3D & { material: Material },
    look: MeshBasicMaterialParameters,
    place: (quads: ScreenQuads) => void,
  ) {
    super(new BufferGeometry(), new MeshBasicMaterial({ ...look, side: DoubleSide, toneMapped: false, fog: false }));
    this.#place = place;
    this.material.forceSinglePass = true;
    this.frustumCulled = false;
    this.raycast = () => {};
    part.add(this);

    const prepare = part.onBeforeRender;
    part.onBeforeRender = (renderer, ...rest) => {
      if (!isWebGPU(renderer)) return prepare.call(part, renderer, ...rest);
      // The renderer is only known once the part is queued, too late to skip it. So for this one frame its material
      // poses as a built-in one that paints nothing.
      Object.defineProperty(part.material, 'type', { value: 'LineBasicMaterial', enumerable: false });
      Object.assign(part.material, { visible: false, colorWrite: false, depthWrite: false });
    };
  }

  override onBeforeRender(renderer: WebGLRenderer, _: Scene, camera: Camera): void {
    this.visible = isWebGPU(renderer);
    if (!this.visible) return;
    fromView.copy(toView.multiplyMatrices(camera.matrixWorldInverse, this.matrixWorld)).invert();
    this.#projection = camera.projectionMatrix;
    this.#viewHeight = renderer.getViewport(viewport).w;
    this.#place(this);
    this.geometry.attributes.position.needsUpdate = true;
  }

  /** Makes room for `count` quads, and draws only those. */
  resize(count: number): void {
    const vertices = count * CORNERS.length;
    if (!(this.geometry.attributes.position?.count > vertices)) {
      const room = 2 * vertices + CORNERS.length;
      const uv = Float32Array.from({ length: 2 * room }, (_, i) => CORNERS[(i >> 1) % CORNERS.length][i % 2]);
      this.geometry.dispose();
      this.geometry = new BufferGeometry()
        .setAttribute('position', new BufferAttribute(new Float32Array(3 * room), 3))
        .setAttribute('uv', new BufferAttribute(uv, 2));
    }
    this.geometry.setDrawRange(0, vertices);
  }

  /** How many pixels a length covers at a point. */
  pixelsAcross(length: number, point: Vector3): number {
    return (length * toView.getMaxScaleOnAxis()) / this.#pixelAt(start.copy(point).applyMatrix4(toView));
  }

  /** A band between two points. */
  setBand(index: number, from: Vector3, to: Vector3, pixels: number): void {
    start.copy(from).applyMatrix4(toView);
    end.copy(to).applyMatrix4(toView);
    const sight = this.#projection.elements[11] ? start : corner.set(0, 0, 1);
    side.subVectors(end, start).cross(sight).setLength(pixels);
    this.#write(index);
  }

  /** A square round a point. */
  setSquare(index: number, center: Vector3, pixels: number): void {
    end.copy(start.copy(center).applyMatrix4(toView));
    const half = (pixels * this.#pixelAt(start)) / 2;
    start.x -= half;
    end.x += half;
    side.set(0, pixels, 0);
    this.#write(index);
  }

  /** The quad from `start` to `end` in the view, as wide as `side` is long in pixels. */
  #write(index: number): void {
    const { array } = this.geometry.attributes.position;
    for (let i = 0; i < CORNERS.length; i++) {
      corner.copy(CORNERS[i][0] ? end : start);
      corner.addScaledVector(side, (CORNERS[i][1] - 0.5) * this.#pixelAt(corner));
      writeVertex(array, index * CORNERS.length + i, corner.applyMatrix4(fromView));
    }
  }

  /** A pixel's size at a point of the view. It is negative behind the camera, so a band that passes it keeps its width. */
  #pixelAt({ z }: Vector3): number {
    const { elements } = this.#projection;
    return (2 * (elements[11] * z + elements[15])) / (elements[5] * this.#viewHeight);
  }
}
