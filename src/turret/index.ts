export type {
  BallTurretOptions,
  MotorTurretOptions,
  TurretMotor,
  TurretMotorOptions,
  TurretOptions,
  TurretTarget,
} from './options.js';
export { TurretController, type TurretEventMap } from './TurretController.js';
