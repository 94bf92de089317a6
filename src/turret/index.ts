export type {
  BallTurretOptions,
  LiveTurretOptions,
  MotorTurretOptions,
  TurretMotor,
  TurretMotorOptions,
  TurretOptions,
  TurretTarget,
} from './options.js';
export { TurretController, type TurretEventMap } from './TurretController.js';
