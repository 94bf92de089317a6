import { Mesh, MeshBasicMaterial, type Object3D, RingGeometry } from 'three';
import type { TurretController } from 'three-path-follower';
import { chooseTarget, PRIORITIES, type Target } from './recipe.js';
import type { Shells } from './Shells.js';

/** A turret with a crew, who choose its target, fire, reload, and report. */
export class Gun {
  readonly turret: TurretController;
  /** Rings the present target. */
  readonly sight = new Mesh(
    new RingGeometry(2.7, 3, 32),
    new MeshBasicMaterial({ depthTest: false, transparent: true }),
  );
  priority: keyof typeof PRIORITIES = 'soonest hit';
  /** A target that the visitor has picked. While it lives, it comes first whenever it is in reach. */
  ordered: Target | undefined;
  target: Target | undefined;
  readonly #name: string;
  readonly #shells: Shells;
  readonly #reloadSeconds: number;
  #reloading = 0;
  /** The ordered target, while the gun cannot hit it. */
  #deferred: Target | undefined;
  /** Whether there is anything left to shoot at, in reach or not. */
  #hasWork = false;

  constructor(name: string, turret: TurretController, shells: Shells, reloadSeconds: number) {
    this.#name = name;
    this.turret = turret;
    this.#shells = shells;
    this.#reloadSeconds = reloadSeconds;
  }

  /** Call it once the mount and the targets have moved. */
  update(delta: number, targets: Target[]): void {
    const { turret } = this;
    const open = targets.filter((target) => target.alive && !this.#shells.areBoundFor(target));
    if (!this.ordered?.alive) this.ordered = undefined;
    const { ordered } = this;
    const costOf = PRIORITIES[this.priority];
    const obeyed = ordered && chooseTarget(turret, [ordered], costOf);
    const target = obeyed ?? chooseTarget(turret, open, costOf) ?? ordered;
    this.#deferred = target === ordered ? undefined : ordered;
    this.target = target;
    this.#hasWork = open.length > 0;
    turret.target = target?.follower ?? null;
    turret.update(delta);
    this.#reloading -= delta;
    if (target && turret.onTarget && this.#reloading <= 0 && open.includes(target)) {
      this.#shells.fire(turret, target);
      this.#reloading = this.#reloadSeconds;
    }
  }

  /** Says in `line` what the gun is doing, and turns its sight to `camera`. */
  report(line: HTMLElement, camera: Object3D): void {
    const { target, turret, sight } = this;
    const isUnreachable = target ? !turret.reachable : this.#hasWork;
    const waiting = this.#deferred ? `, until ${this.#deferred.name} is in reach` : '';
    line.textContent = `${this.#name}: ${this.#describe()}${waiting}`;
    line.classList.toggle('unreachable', isUnreachable);
    sight.visible = target !== undefined;
    sight.material.color.set(isUnreachable ? '#ff3b30' : '#ffffff');
    sight.quaternion.copy(camera.quaternion);
    if (target) sight.position.copy(target.follower.object.position);
  }

  #describe(): string {
    const { target, turret } = this;
    if (!target) return this.#hasWork ? 'every target is out of reach' : 'waiting for a target';
    if (turret.reachable) return `${target.name}, ${turret.timeToImpact.toFixed(1)} s of flight`;
    return `${target.name} is out of reach (${turret.timeToImpact === Infinity ? 'too far' : 'past its limits'})`;
  }
}
