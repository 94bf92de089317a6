export type {
  BallTurretOptions,
  LiveTurretOptions,
  MotorTurretOptions,
  PlannedTarget,
  TurretArc,
  TurretMotor,
  TurretMotorOptions,
  TurretOptions,
  TurretSolution,
  TurretTarget,
} from './options.js';
export { TurretController, type TurretEventMap } from './TurretController.js';
