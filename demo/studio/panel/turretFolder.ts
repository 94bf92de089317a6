import { MathUtils } from 'three';
import type { Studio } from '../Studio.js';
import type { TurretSettings } from '../world/Turret.js';
import type { Folder, Range } from './Folder.js';

/** Each is in radians, and shown in degrees. */
const ANGLES: [Exclude<keyof TurretSettings, 'tracking' | 'shown'>, string, Range][] = [
  ['yawSpeed', 'yaw (°/s)', [0, 240, 1]],
  ['pitchSpeed', 'pitch (°/s)', [0, 240, 1]],
  ['acceleration', 'ramp (°/s²)', [10, 900, 1]],
  ['highestPitch', 'top pitch (°)', [0, 90, 1]],
];

/** The motors of the turret that tracks the craft. */
export function addTurretFolder(panel: Folder, { world: { turret } }: Studio): void {
  const folder = panel.folder('Turret');
  const change = (fields: Partial<TurretSettings>): void => {
    turret.settings = { ...turret.settings, ...fields };
  };
  folder.field(
    'tracking',
    () => turret.settings.tracking,
    (tracking) => change({ tracking }),
  );
  for (const [name, label, range] of ANGLES) {
    const get = (): number => MathUtils.radToDeg(turret.settings[name]);
    folder.slider(label, range, get, (degrees) => change({ [name]: MathUtils.degToRad(degrees) }));
  }
}
