import { Box3, type Object3D, PMREMGenerator, Sphere, type Texture, Vector3 } from 'three';
import { RoomEnvironment } from 'three/addons/environments/RoomEnvironment.js';
import type { Stage } from '../../shared/Stage.js';
import type { ShotDocument } from '../ShotDocument.js';
import { createCraft } from './craft.js';
import { freeModel } from './parts.js';
import { createRuins, RUINS_RADIUS } from './ruins.js';
import { type Model, RUINS_BOUNDS, type Scenery } from './scenery.js';
import { Turret } from './Turret.js';

/** Where the turret stands in a scene the size of the ruins. */
const TURRET_SPOT = new Vector3(17, 0, 5);

/** The scenery, the craft that carries the shot's camera, and the turret that tracks it. */
export class World {
  readonly craft = createCraft();
  readonly turret: Turret;
  /** Round the path and the scenery, as they were when last fitted. */
  readonly reach = new Sphere();
  readonly #stage: Stage;
  readonly #shot: ShotDocument;
  readonly #ruins = createRuins();
  #scenery: Scenery = 'ruins';
  #model: Model | null = null;
  #reflections: Texture | undefined;

  constructor(stage: Stage, shot: ShotDocument) {
    this.#stage = stage;
    this.#shot = shot;
    this.turret = new Turret(shot.camera);
    stage.scene.add(this.#ruins, this.turret.model, shot.camera.add(this.craft));
    stage.scene.environmentIntensity = 0.3;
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
    return this.#scenery === 'model' ? this.#model?.root : undefined;
  }

  setScenery(scenery: Scenery, model = this.#model): void {
    const { scene } = this.#stage;
    const before = this.shownModel;
    this.#scenery = scenery === 'model' && !model ? 'bare ground' : scenery;
    this.#model = model;
    this.#ruins.visible = scenery === 'ruins';
    const after = this.shownModel;
    if (before && before !== after) freeModel(before.removeFromParent());
    if (after) scene.add(after);
    // Metal with nothing to reflect is black.
    scene.environment = after ? this.#getReflections() : null;
    this.fit();
  }

  /** Sizes the ground, the light and the turret to the path and the scenery. */
  fit(): void {
    const bounds = this.#shot.path.getBounds();
    const pathRadius = bounds.getBoundingSphere(this.reach).radius;
    if (this.shownModel) bounds.union(new Box3().setFromObject(this.shownModel));
    if (this.#scenery === 'ruins' || bounds.isEmpty()) bounds.copy(RUINS_BOUNDS);
    bounds.getBoundingSphere(this.reach);
    if (this.#scenery === 'ruins') this.reach.radius = RUINS_RADIUS;
    this.reach.radius ||= 5;

    const { center, radius } = this.reach;
    const clearance = { ruins: 0, model: 0.001, 'bare ground': 0.06 }[this.#scenery];
    const floor = center.clone().setY(bounds.min.y - clearance * radius);
    this.#stage.fit(floor, radius);
    this.turret.model.scale.setScalar(radius / RUINS_RADIUS);
    this.turret.model.position.copy(floor).addScaledVector(TURRET_SPOT, radius / RUINS_RADIUS);
    this.#shot.camera.near = (pathRadius > 0 ? Math.min(pathRadius, radius) : radius) / 200;
    this.#shot.camera.far = 40 * radius;
  }

  #getReflections(): Texture {
    if (!this.#reflections) {
      const [generator, room] = [new PMREMGenerator(this.#stage.renderer), new RoomEnvironment()];
      this.#reflections = generator.fromScene(room, 0, 0.1, 100, { size: 32 }).texture;
      generator.dispose();
      room.dispose();
    }
    return this.#reflections;
  }
}
