import { MathUtils, Vector3 } from 'three';
import type { TurretController, TurretMotor } from 'three-path-follower';
import { find } from '../../shared/dom.js';
import { addControls } from '../common/controls.js';
import type { Limits } from './Limits.js';

/** Controls for the gun. `gravity` is the vector that the shells fall by. */
export function addPanel(turret: TurretController, gravity: Vector3, limits: Limits): void {
  const { yaw, pitch } = turret as Record<'yaw' | 'pitch', TurretMotor>;
  const settings = {
    gravity: -gravity.y,
    yaw: Math.round(MathUtils.radToDeg(yaw.max)),
    pitch: Math.round(MathUtils.radToDeg(pitch.max)),
    lead: true,
  };
  const gui = addControls(find('#controls'));
  gui.add(turret, 'projectileSpeed', 20, 80, 1).name('shell speed');
  gui.add(settings, 'gravity', 1, 20, 0.01);
  gui.add(settings, 'yaw', 10, 180, 1).name('yaw limit °');
  gui.add(settings, 'pitch', 10, 85, 1).name('pitch limit °');
  gui.add(settings, 'lead').name('lead targets');
  gui.onChange(() => {
    turret.gravity = gravity.setY(-settings.gravity);
    turret.targetVelocity = settings.lead ? null : new Vector3();
    yaw.max = MathUtils.degToRad(settings.yaw);
    yaw.min = -yaw.max;
    pitch.max = MathUtils.degToRad(settings.pitch);
    limits.redraw();
  });
}
