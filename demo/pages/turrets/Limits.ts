import { DoubleSide, Line, LineBasicMaterial, Mesh, MeshBasicMaterial, type Object3D, Vector3 } from 'three';
import { lerp, type TurretController, type TurretMotor } from 'three-path-follower';

/** How far past the muzzle the fan reaches. */
const REACH = 3.5;
const STEPS = 48;
const COLOR = '#4fd0ff';

/** Draws a turret's limits on its mount: a fan over the yaw range, with a wing at each end for the pitch range. */
export class Limits {
  readonly outline = new Line(undefined, new LineBasicMaterial({ color: COLOR }));
  readonly #fan = new Mesh(
    undefined,
    new MeshBasicMaterial({ color: COLOR, transparent: true, opacity: 0.25, side: DoubleSide, depthWrite: false }),
  );
  readonly #turret: TurretController;
  readonly #mount: Object3D;

  constructor(turret: TurretController, mount: Object3D) {
    this.#turret = turret;
    this.#mount = mount.add(this.outline, this.#fan);
    this.redraw();
  }

  redraw(): void {
    const { yaw, pitch } = this.#turret as Record<'yaw' | 'pitch', TurretMotor>;
    const rim = [
      ...this.#arc([yaw.min, pitch.max], [yaw.min, pitch.min]),
      ...this.#arc([yaw.min, pitch.min], [yaw.max, pitch.min]),
      ...this.#arc([yaw.max, pitch.min], [yaw.max, pitch.max]),
    ];
    const ceiling = this.#arc([yaw.max, pitch.max], [yaw.min, pitch.max]);
    const hub = new Vector3(0, rim[STEPS].y, 0);
    this.outline.geometry.setFromPoints([hub, ...rim, hub, ...ceiling]);
    this.#fan.geometry.setFromPoints(rim.slice(1).flatMap((point, i) => [hub, rim[i], point]));
    for (const { geometry } of [this.outline, this.#fan]) geometry.computeBoundingSphere();
  }

  /** The points that the bore passes through between two pairs of yaw and pitch, in the mount's coordinates. */
  #arc(from: [number, number], to: [number, number]): Vector3[] {
    return Array.from({ length: STEPS + 1 }, (_, i) => {
      const bore = this.#turret.getBoreAt(lerp(from[0], to[0], i / STEPS), lerp(from[1], to[1], i / STEPS));
      return this.#mount.worldToLocal(bore.at(REACH, new Vector3()));
    });
  }
}
