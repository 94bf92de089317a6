import { type Box3, Group, MathUtils, type Object3D, type PerspectiveCamera, Sphere, Vector3 } from 'three';
import type { PathFollower } from 'three-path-follower';
import type { Stage } from '../../shared/Stage.js';
import { attempt } from '../notices.js';
import type { ShotDocument } from '../ShotDocument.js';
import { createDrone, createViewMarker } from './craft.js';
import { Lighting } from './Lighting.js';
import { freeModel } from './parts.js';
import { createRuins, RUINS_RADIUS } from './ruins.js';
import { type Model, notedUp, RUINS_BOUNDS, type Scenery, turnModel } from './scenery.js';
import { Track } from './Track.js';
import { Turret } from './Turret.js';

/** Where the turret stands in a scene the size of the ruins. */
const TURRET_SPOT = new Vector3(17, 0, 5);
/** The least and greatest radius of a scene in which a shake's preset, made in metres, looks right. */
const HUMAN_SIZE = [5, 500] as const;
/** Scene units. However large the scene, a camera may pass this near to a wall. */
const FARTHEST_NEAR_PLANE = 0.05;

/** The scenery and its light, and the sample's props: a grid, a drone that carries the camera, and a turret. */
export class World {
  /** What marks the shot's camera in the editor. */
  readonly craft = new Group();
  readonly turret: Turret;
  readonly track = new Track();
  /** Round the scenery, or on bare ground the path, as it was when last fitted. */
  readonly reach = new Sphere();
  readonly #stage: Stage;
  readonly #shot: ShotDocument;
  readonly #lighting: Lighting;
  readonly #ruins = createRuins();
  readonly #drone = createDrone();
  readonly #marker = createViewMarker();
  #scenery: Scenery = 'ruins';
  #model: Model | null = null;

  constructor(stage: Stage, shot: ShotDocument) {
    this.#stage = stage;
    this.#shot = shot;
    this.#lighting = new Lighting(stage);
    this.turret = new Turret(shot.camera);
    stage.scene.add(
      this.#ruins,
      this.track.model,
      this.turret.model,
      shot.camera.add(this.craft.add(this.#drone, this.#marker)),
    );
  }

  get scenery(): Scenery {
    return this.#scenery;
  }

  /** The last model opened, whether or not it is the scenery. */
  get model(): Model | null {
    return this.#model;
  }

  /** The model, if it is the scenery. */
  get shownModel(): Object3D | undefined {
    return this.#shown?.root;
  }

  /** The scenery that can be aimed at and flown into, without the ground. */
  get solids(): Object3D | undefined {
    return this.#scenery === 'ruins' ? this.#ruins : this.shownModel;
  }

  /** Whether the turret, the drone and the grid show. */
  get propsShown(): boolean {
    return this.turret.settings.shown ?? this.#scenery === 'ruins';
  }
  set propsShown(shown: boolean) {
    // Switching them back on in the ruins does not ask for them in the next model.
    const isUsual = shown === (this.#scenery === 'ruins');
    this.turret.settings = { ...this.turret.settings, shown: isUsual ? undefined : shown };
  }

  /** Round the model, if it is the scenery. */
  get shownBounds(): Box3 | undefined {
    return this.#shown?.bounds;
  }

  get #shown(): Model | null {
    return this.#scenery === 'model' ? this.#model : null;
  }

  /** The model stands as the shot's notes say, if they name it. */
  setScenery(scenery: Scenery, model = this.#model): void {
    const before = this.#shown;
    this.#scenery = scenery === 'model' && !model ? 'bare ground' : scenery;
    this.#model = model && this.#stand(model);
    this.#ruins.visible = scenery === 'ruins';
    const after = this.#shown;
    if (before && before !== after) freeModel(before);
    if (after) this.#stage.scene.add(after.root);
    if (after?.splats) this.#stage.scene.add(after.splats.painters);
    this.fit();
    this.#lighting.suit(after?.root, this.reach);
  }

  #stand(given: Model): Model {
    const { notes } = this.#shot;
    const noted = notedUp(notes, given);
    const model = noted && noted !== given.up ? turnModel(given, noted) : given;
    // Undo brings back a root whose scene has been given to a later one.
    model.root.add(model.scene).updateMatrixWorld();
    // A shot that names another model is still waiting for that one.
    const isNew = model.scene !== this.#model?.scene;
    if (!noted && this.#scenery === 'model' && (isNew || !notes.model))
      this.#shot.notes = { ...notes, pathOnModel: undefined, model: { name: model.source.file.name, up: model.up } };
    return model;
  }

  /** Sizes the ground, the shadows, the turret and the shake to the scenery, or on bare ground to the path. */
  fit(): void {
    const { track } = this;
    track.show(this.#shot.notes.track);
    const own = this.shownBounds ?? this.#shot.path.getBounds().clone().union(track.bounds);
    const bounds = this.#scenery === 'ruins' || own.isEmpty() ? RUINS_BOUNDS : own;
    bounds.getBoundingSphere(this.reach);
    if (this.#scenery === 'ruins') this.reach.radius = RUINS_RADIUS;
    this.reach.radius ||= 5;

    const { center, radius } = this.reach;
    const clearance = { ruins: 0, model: 0.001, 'bare ground': track.bounds.isEmpty() ? 0.06 : 0.001 }[this.#scenery];
    const floor = center.clone().setY(bounds.min.y - clearance * radius);
    this.#stage.fit(floor, radius);
    if (this.#shown) this.#stage.fitShadows(center, radius);
    this.turret.model.scale.setScalar(radius / RUINS_RADIUS);
    this.turret.model.position.copy(floor).addScaledVector(TURRET_SPOT, radius / RUINS_RADIUS);
    this.#shot.shakeScale = radius / MathUtils.clamp(radius, ...HUMAN_SIZE);
  }

  /** Moves the turret on, and puts the rider of a fly-over where `follower` has got to. */
  update(delta: number, follower: PathFollower = this.#shot.follower): void {
    this.track.show(this.#shot.notes.track);
    this.track.place(follower.values.track ?? follower.progress);
    this.craft.visible = this.#shot.path.waypoints.length > 0;
    this.turret.update(delta);
  }

  /** Readies the scene and a camera's projection for a render, so that nothing of the scenery is clipped or fogged. */
  prepare(camera: PerspectiveCamera): void {
    const { fog, ground, camera: editorCamera } = this.#stage;
    const { center, radius } = this.reach;
    const distance = camera.position.distanceTo(center);
    // The depth buffer is logarithmic, so it can span this much.
    camera.near = Math.min(radius / 1e4, FARTHEST_NEAR_PLANE);
    camera.far = distance + 1e4 * radius;
    camera.updateProjectionMatrix();
    fog.near = distance + radius;
    fog.far = distance + 12 * radius;

    this.track.prepare(camera);
    const { propsShown } = this;
    this.turret.model.visible = this.#drone.visible = propsShown;
    this.#marker.visible = !propsShown;
    ground.visible = propsShown || !this.#shown;
    const viewer = camera === editorCamera ? 'editor' : 'shot';
    if (viewer === 'editor') {
      this.craft.scale.setScalar(Math.min(camera.position.distanceTo(this.#shot.camera.position) / 80, radius / 25));
    }

    const splats = this.#shown?.splats;
    if (!splats) return;
    // A thumbnail's camera borrows the shot's order.
    if (viewer === 'editor' || camera === this.#shot.camera) {
      attempt('Could not draw the splats', () => splats.sort(viewer, camera));
    }
    splats.showTo(viewer);
  }

  /** Resolves when the shot's camera can be drawn exactly. The live view does not wait, and lets splats lag behind. */
  async settle(): Promise<void> {
    // The first call may only see an earlier sort out.
    for (let call = 0; call < 2; call++) await this.#shown?.splats?.sort('shot', this.#shot.camera);
  }
}
