import { BoxGeometry, CylinderGeometry, Group, Mesh, MeshBasicMaterial, type Object3D, Vector3 } from 'three';
import { TurretController, type TurretMotor } from 'three-path-follower';
import { warn } from '../notices.js';
import { paint, solid } from './parts.js';

const BARREL_LENGTH = 3.6;
const point = new Vector3();

const DEFAULTS = { tracking: true, yawSpeed: 1.5, pitchSpeed: 1, acceleration: 6, highestPitch: 1.4 };

/** In seconds and radians. `shown` covers the drone and the grid too. Unless it is set, they show only in the ruins. */
export type TurretSettings = Readonly<typeof DEFAULTS & { shown?: boolean }>;

/** A two-motor turret that tracks a target, with a beam that shows when it is on it. */
export class Turret {
  readonly model = new Group();
  readonly controller: TurretController;
  readonly beam: Mesh;
  readonly #target: Object3D;
  #settings: TurretSettings = DEFAULTS;

  constructor(target: Object3D) {
    const [dark, bright] = [paint('#2b3247'), paint('#6fd3f7')];
    const head = solid(new BoxGeometry(2.2, 1.7, 2.2), bright);
    const tube = new CylinderGeometry(0.26, 0.4, BARREL_LENGTH, 8).rotateX(Math.PI / 2);
    const barrel = solid(tube.translate(0, 0, BARREL_LENGTH / 2), dark);
    barrel.add(solid(new CylinderGeometry(0.75, 0.75, 2.6, 10).rotateZ(Math.PI / 2), dark));
    barrel.position.y = 0.55;
    head.position.y = 2.75;

    const ray = new CylinderGeometry(0.06, 0.06, 1, 4).rotateX(Math.PI / 2).translate(0, 0, 0.5);
    this.beam = new Mesh(ray, new MeshBasicMaterial({ color: '#6fd3f7', transparent: true, opacity: 0.7 }));
    this.model.add(solid(new CylinderGeometry(1.2, 2.1, 1.9, 8).translate(0, 0.95, 0), dark), head);
    head.add(barrel.add(this.beam));

    this.#target = target;
    this.controller = new TurretController({ yaw: { object: head }, pitch: { object: barrel, min: -0.3 } });
    this.settings = DEFAULTS;
  }

  /** Setting them throws, and changes nothing, if the motors cannot take them. */
  get settings(): TurretSettings {
    return this.#settings;
  }
  set settings(settings: TurretSettings) {
    try {
      this.#drive(settings);
      this.#settings = settings;
    } finally {
      this.#drive(this.#settings);
    }
  }

  /** Takes stored settings. An earlier studio kept some that the motors refuse, and each of those gives way to its default. */
  restore(stored: TurretSettings): void {
    this.settings = DEFAULTS;
    for (const [name, value] of Object.entries(stored)) {
      try {
        this.settings = { ...this.#settings, [name]: value };
      } catch (error) {
        warn('A setting of the turret went back to its default', error);
      }
    }
  }

  #drive({ tracking, yawSpeed, pitchSpeed, acceleration, highestPitch }: TurretSettings): void {
    const { controller } = this;
    controller.target = tracking ? this.#target : null;
    Object.assign(controller.yaw as TurretMotor, { speed: yawSpeed, acceleration });
    Object.assign(controller.pitch as TurretMotor, { speed: pitchSpeed, acceleration, max: highestPitch });
  }

  update(delta: number): void {
    const { controller, beam } = this;
    controller.update(delta);
    beam.visible = controller.onTarget;
    beam.scale.z = (beam.parent as Object3D).worldToLocal(point.copy(this.#target.position)).length() || 1;
  }
}
