import { Box3, type Object3D, type PerspectiveCamera, Vector2, Vector3, Vector4 } from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import { find } from '../shared/dom.js';
import type { Stage } from '../shared/Stage.js';
import { FirstPersonView } from './authoring/FirstPersonView.js';
import { frameBox } from './frameBox.js';
import type { ShotDocument } from './ShotDocument.js';
import { whenChanged } from './whenChanged.js';
import type { World } from './world/World.js';

const size = new Vector2();

/** The editor's view with the shot inset, or the shot alone. */
export class Views {
  readonly orbit: OrbitControls;
  readonly firstPerson: FirstPersonView;
  /** The editor's own fov, to which framing comes back. */
  readonly #fov: number;
  readonly #stage: Stage;
  readonly #shot: ShotDocument;
  readonly #world: World;
  /** What the editor shows and the shot must not. */
  readonly #backstage: Object3D[];
  /** The inset's left, bottom, width and height on the canvas, in CSS pixels. */
  readonly #inset = new Vector4();
  /** Gives the inset the shape of the video's frame. */
  readonly #shapeInset: () => void;
  /** Whether the shot fills the view. */
  riding = false;

  constructor(stage: Stage, shot: ShotDocument, world: World) {
    this.#stage = stage;
    this.#shot = shot;
    this.#world = world;
    this.#backstage = [world.craft, world.turret.beam];
    this.orbit = new OrbitControls(stage.camera, stage.renderer.domElement);
    this.orbit.zoomToCursor = true;
    this.firstPerson = new FirstPersonView(stage.camera, this.orbit, () => world.reach.radius);
    this.#fov = stage.camera.fov;
    // Both views of a frame share one shadow map.
    stage.renderer.shadowMap.autoUpdate = false;

    // Measured only when it changes, as asking on each frame would force the page's layout.
    const [area, inset] = [find('.stage'), find('.inset')];
    const observer = new ResizeObserver(() => {
      const { offsetLeft, offsetTop, offsetWidth, offsetHeight } = inset;
      this.#inset.set(offsetLeft, area.clientHeight - offsetTop - offsetHeight, offsetWidth, offsetHeight);
    });
    for (const element of [area, inset]) observer.observe(element);
    this.#shapeInset = whenChanged(
      () => [shot.videoSize],
      () => {
        const [width, height] = shot.videoSize;
        inset.style.aspectRatio = `${width} / ${height}`;
        inset.classList.toggle('upright', height >= width);
      },
    );
  }

  /** Adds to the scene something that only the editor shows. */
  addHelper(helper: Object3D): void {
    this.#backstage.push(helper);
    this.#stage.scene.add(helper);
  }

  /** Moves the editor's camera to where it sees all of a box. */
  frame(bounds: Box3): void {
    const hasSize = bounds.getSize(new Vector3()).length() > 0;
    const box = hasSize ? bounds : this.#world.reach.getBoundingBox(new Box3());
    this.firstPerson.leave();
    Object.assign(this.#stage.camera, { fov: this.#fov, zoom: 1 }).updateProjectionMatrix();
    frameBox(this.#stage.camera, box);
    box.getCenter(this.orbit.target);
    this.orbit.update();
  }

  /** Gives the editor's camera another's pose and lens. A drag then turns it on the spot. */
  lookFrom({ position, quaternion, fov, zoom }: PerspectiveCamera): void {
    const { camera } = this.#stage;
    camera.position.copy(position);
    camera.quaternion.copy(quaternion);
    Object.assign(camera, { fov, zoom }).updateProjectionMatrix();
    this.firstPerson.enter();
  }

  draw(): void {
    const { renderer, scene, camera } = this.#stage;
    const { width, height } = renderer.getSize(size);
    this.orbit.enabled = !this.riding;
    this.#shapeInset();
    if (this.riding) {
      this.drawShot(width, height);
      return;
    }

    this.#world.prepare(camera);
    renderer.shadowMap.needsUpdate = true;
    renderer.setViewport(0, 0, width, height);
    renderer.render(scene, camera);

    // An empty shot has no view to show.
    if (!this.#shot.path.waypoints.length) return;
    renderer.setScissor(this.#inset);
    renderer.setScissorTest(true);
    this.#renderShot(this.#shot.camera, ...this.#inset.toArray());
    renderer.setScissorTest(false);
  }

  /** Fills the canvas, whose size this is, with what the shot's camera sees, or another in its place. */
  drawShot(width: number, height: number, camera = this.#shot.camera): void {
    this.#stage.renderer.shadowMap.needsUpdate = true;
    this.#renderShot(camera, 0, 0, width, height);
  }

  #renderShot(camera: PerspectiveCamera, left: number, bottom: number, width: number, height: number): void {
    const { renderer, scene } = this.#stage;
    const shown = this.#backstage.filter(({ visible }) => visible);
    for (const object of shown) object.visible = false;
    camera.aspect = width / height;
    this.#world.prepare(camera);
    renderer.setViewport(left, bottom, width, height);
    renderer.render(scene, camera);
    for (const object of shown) object.visible = true;
  }
}
