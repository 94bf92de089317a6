import type { Object3D, Quaternion } from 'three';
import { isObject3D } from '../input/points.js';
import type {
  AnyTurretOptions,
  BallTurretOptions,
  MotorTurretOptions,
  TurretMotorOptions,
  TurretOptions,
} from '../turret/options.js';
import { TurretController } from '../turret/TurretController.js';
import { setChanged, type WithRefs } from './props.js';
import { type Lifecycle, useMounted } from './useMounted.js';
import { useRetirement } from './useRetirement.js';
import { ORDER, useStep } from './useStep.js';

/** The options of a `TurretController`. Each `object`, the `muzzle` and the `target` may be refs. */
export type UseTurretOptions =
  | WithRefs<BallTurretOptions, 'object' | 'muzzle' | 'target'>
  | (WithRefs<Omit<MotorTurretOptions, 'yaw' | 'pitch'>, 'muzzle' | 'target'> & {
      yaw?: WithRefs<TurretMotorOptions, 'object'>;
      pitch?: WithRefs<TurretMotorOptions, 'object'>;
    });

/** A turret counts from the pose that it finds, so each puts its parts back for the next. */
const restPoses = /* @__PURE__ */ new WeakMap<TurretController, [Object3D, Quaternion][]>();

function returnToRest(turret: TurretController): void {
  for (const [part, rest] of restPoses.get(turret) ?? []) part.quaternion.copy(rest);
}

const partsOf = ({ object, yaw, pitch }: AnyTurretOptions): unknown[] => [object, yaw?.object, pitch?.object];

const LIFECYCLE: Lifecycle<TurretController, AnyTurretOptions> = {
  fixedOf(options) {
    const parts = [...partsOf(options), options.muzzle];
    return parts.includes(null) ? null : [parts, options.forward, options.up];
  },
  create(options, replaced) {
    if (replaced) {
      returnToRest(replaced);
      restPoses.delete(replaced);
    }
    const parts = partsOf(options).filter(isObject3D);
    const rests = parts.map((part): [Object3D, Quaternion] => [part, part.quaternion.clone()]);
    const turret = new TurretController(options as TurretOptions);
    restPoses.set(turret, rests);
    return turret;
  },
  change(turret, before, after) {
    setChanged(turret, liveOf(before), liveOf(after));
    for (const name of ['yaw', 'pitch'] as const) {
      const motor = turret[name];
      if (motor) setChanged(motor, before[name] as object, after[name] as object);
    }
  },
};

function liveOf(options: AnyTurretOptions): object {
  const { object: _object, yaw: _yaw, pitch: _pitch, muzzle: _muzzle, forward: _forward, up: _up, ...live } = options;
  return live;
}

/**
 * A `TurretController` that is updated on every frame, after the followers. It is `null` until its parts have mounted,
 * and a new one if they, `muzzle`, `forward` or `up` change. Any other option is live, and goes back to its default if
 * it is taken out. A bad one throws as it does in the constructor. On unmounting, the parts return to their rest pose.
 */
export function useTurret(options: UseTurretOptions): TurretController | null {
  const [turret, running] = useMounted(LIFECYCLE, options);
  useStep((delta) => running.current?.update(delta) === true, ORDER.watching);
  useRetirement(turret, returnToRest);
  return turret;
}
