import { BoxGeometry, CylinderGeometry, Group, Mesh, MeshBasicMaterial, type Object3D, Vector3 } from 'three';
import { TurretController, type TurretMotor } from 'three-path-follower';
import { paint, solid } from './parts.js';

const BARREL_LENGTH = 3.6;
const point = new Vector3();

const DEFAULTS = { tracking: true, yawSpeed: 1.5, pitchSpeed: 1, acceleration: 6, highestPitch: 1.4 };

/** In seconds and radians. `shown` covers the drone and the grid too. Unless it is set, they show only in the ruins. */
export type TurretSettings = Readonly<typeof DEFAULTS & { shown?: boolean }>;

/** A two-motor turret that tracks a target, with a beam that shows when it is on it. */
export class Turret {
  readonly model = new Group();
  settings: TurretSettings = DEFAULTS;
  readonly controller: TurretController;
  readonly beam: Mesh;
  readonly #target: Object3D;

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
  }

  update(delta: number): void {
    const { controller, beam } = this;
    const { tracking, yawSpeed, pitchSpeed, acceleration, highestPitch } = this.settings;
    controller.target = tracking ? this.#target : null;
    Object.assign(controller.yaw as TurretMotor, { speed: yawSpeed, acceleration });
    Object.assign(controller.pitch as TurretMotor, { speed: pitchSpeed, acceleration, max: highestPitch });
    controller.update(delta);
    beam.visible = controller.onTarget;
    beam.scale.z = (beam.parent as Object3D).worldToLocal(point.copy(this.#target.position)).length() || 1;
  }
}
