import { checkKeys, checkRecord, wrongType } from '../input/check.js';
import { isObject3D } from '../input/points.js';
import { BallDrive } from './BallDrive.js';
import { MotorDrive } from './MotorDrive.js';
import type { BallTurretOptions, MotorTurretOptions, TurretMotorOptions, TurretOptions } from './options.js';
import { Part } from './Part.js';
import { Rig } from './Rig.js';

const SHARED_KEYS = 'muzzle forward up target targetVelocity projectileSpeed gravity aimTolerance';

/** Builds the kind of turret that the options describe. Changes nothing in the scene. */
export function assemble(options: TurretOptions): { rig: Rig; drive: BallDrive | MotorDrive } {
  checkRecord(options, 'options');
  const { object, yaw, pitch } = options as BallTurretOptions & MotorTurretOptions;
  const base = motorPart(yaw, 'yaw') ?? motorPart(pitch, 'pitch');
  checkKeys(options, 'options', `${base ? 'yaw pitch' : 'object speed coneAngle'} ${SHARED_KEYS}`.split(' '));
  if (base) {
    const rig = new Rig(base, motorPart(pitch, 'pitch') ?? base, options);
    return { rig, drive: new MotorDrive(rig, { yaw, pitch }) };
  }
  if (object === undefined) wrongType('object', object, 'an Object3D unless yaw or pitch is given');
  const ball = new Part(object, 'object');
  const rig = new Rig(ball, ball, options);
  return { rig, drive: new BallDrive(rig) };
}

function motorPart(motor: TurretMotorOptions | undefined, label: string): Part | undefined {
  if (motor === undefined) return undefined;
  if (isObject3D(motor)) wrongType(label, motor, "a motor's settings, such as { object }");
  checkKeys(motor, label, ['object', 'speed', 'acceleration', 'min', 'max']);
  return new Part(motor.object, `${label}.object`);
}
