import { MathUtils, type Vector3 } from 'three';
import type { TurretMotor } from 'three-path-follower';
import { find } from '../../shared/dom.js';
import { addControls } from '../common/controls.js';
import type { Gun } from './Gun.js';
import type { Limits } from './Limits.js';
import { PRIORITIES } from './recipe.js';

/** Controls for the guns, of which the first is the tank's. `gravity` is the vector that the shells fall by. */
export function addPanel(guns: Gun[], gravity: Vector3, limits: Limits): void {
  const [{ turret }] = guns;
  const { yaw, pitch } = turret as Record<'yaw' | 'pitch', TurretMotor>;
  const settings = {
    gravity: -gravity.y,
    yaw: Math.round(MathUtils.radToDeg(yaw.max)),
    pitch: Math.round(MathUtils.radToDeg(pitch.max)),
    lead: true,
    priority: guns[0].priority,
  };
  const gui = addControls(find('#controls'));
  gui.add(settings, 'priority', Object.keys(PRIORITIES)).name('shoot first');
  gui.add(settings, 'lead').name('lead targets');
  gui.add(settings, 'gravity', 1, 20, 0.01);
  gui.add(turret, 'projectileSpeed', 10, 80, 1).name('tank shell speed');
  gui.add(settings, 'yaw', 10, 180, 1).name('yaw limit °');
  gui.add(settings, 'pitch', 10, 85, 1).name('pitch limit °');
  gui.onChange(() => {
    gravity.y = -settings.gravity;
    for (const gun of guns) {
      gun.priority = settings.priority;
      gun.turret.set({ gravity, targetVelocity: settings.lead ? null : [0, 0, 0] });
    }
    yaw.max = MathUtils.degToRad(settings.yaw);
    yaw.min = -yaw.max;
    pitch.max = MathUtils.degToRad(settings.pitch);
    limits.redraw();
  });
}
