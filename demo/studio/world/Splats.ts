import { SparkRenderer, type SplatMesh } from '@sparkjsdev/spark';
import { type Camera, Group, type Scene, Vector3, type WebGLRenderer } from 'three';

/** Who looks at the scene. */
export type Viewer = 'editor' | 'shot';

/** Splats in the order in which one viewer must draw them, far to near. Sorting takes a few frames, in a worker. */
class SplatOrder {
  readonly spark: SparkRenderer;
  readonly #sortedFrom = new Vector3(Number.NaN);
  #sorting: Promise<void> | undefined;

  constructor(renderer: WebGLRenderer) {
    this.spark = new SparkRenderer({ renderer, autoUpdate: false, enableLod: false, accumExtSplats: true });
  }

  /** Starts a sort, unless one is under way or the camera has not moved. Resolves when none is under way. */
  async sort(scene: Scene, camera: Camera): Promise<void> {
    if (!this.#sorting && !this.#sortedFrom.equals(camera.position)) {
      this.#sortedFrom.copy(camera.position);
      this.#sorting = this.spark.update({ scene, camera }).finally(() => (this.#sorting = undefined));
    }
    await this.#sorting;
  }

  async dispose(): Promise<void> {
    await this.#sorting;
    this.spark.dispose();
  }
}

/** Draws Gaussian splats. The editor and the shot see them from different sides, so each keeps an order of its own. */
export class Splats {
  /** What draws them. It stays out of the model, whose bounds and raycasts it would spoil. */
  readonly painters = new Group();
  readonly #mesh: SplatMesh;
  readonly #renderer: WebGLRenderer;
  readonly #orders = new Map<Viewer, SplatOrder>();

  constructor(mesh: SplatMesh, renderer: WebGLRenderer) {
    this.#mesh = mesh;
    this.#renderer = renderer;
  }

  /** Makes the next render use a viewer's order. */
  showTo(viewer: Viewer): void {
    for (const [owner, { spark }] of this.#orders) spark.visible = owner === viewer;
  }

  /** Brings a viewer's order up to date with its camera, unless an earlier sort is still under way. */
  sort(viewer: Viewer, camera: Camera): Promise<void> {
    const order = this.#orders.get(viewer) ?? new SplatOrder(this.#renderer);
    if (!this.#orders.has(viewer)) this.painters.add(order.spark);
    this.#orders.set(viewer, order);
    // Spark only searches this for splats, so the model will do, and need not be on the stage yet.
    return order.sort(this.#mesh.parent as Scene, camera);
  }

  /** Frees the GPU's copy and the workers. They are made again if the splats are shown again. */
  free(): void {
    const orders = [...this.#orders.values()];
    this.#orders.clear();
    this.painters.clear().removeFromParent();
    for (const order of orders) order.dispose();
    for (const texture of this.#mesh.extSplats?.textures ?? []) texture.dispose();
  }
}
