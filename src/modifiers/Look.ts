import { Vector3 } from 'three';
import { clamp } from '../core/range.js';
import { checkFinite } from '../input/check.js';
import type { Quat } from '../math/Quat.js';
import { Turn, type TurnAxes } from '../math/Turn.js';
import type { Stage } from '../play/Stage.js';

const turn = /* @__PURE__ */ new Turn();
const nose = /* @__PURE__ */ new Vector3();

/** A turn of the head on top of a follower's pose, in radians. */
export interface Look {
  /** To the left, about the path's up. */
  yaw: number;
  /** Upward. It stops where the view would pass straight up or down. */
  pitch: number;
}

/** Throws unless both angles are finite numbers. */
export function checkLook(look: Look): Look {
  checkFinite(look?.yaw, 'look.yaw');
  checkFinite(look.pitch, 'look.pitch');
  return look;
}

/** The stage that makes a look's turn. */
export function lookStage(look: Look): Stage {
  return {
    prepare: () => checkLook(look),
    apply(pose, { shot }) {
      if (look.yaw || look.pitch) turnHead(look, shot.aim, pose.quaternion);
    },
  };
}

function turnHead({ yaw, pitch }: Look, { nose: axes, up }: TurnAxes, target: Quat): void {
  const rise = Math.asin(clamp(nose.copy(axes.forward).applyQuaternion(target).dot(up), -1, 1));
  // A view that is on its side or upside down, as on a coaster, pitches freely.
  const isLevel = Math.abs(nose.copy(axes.left).applyQuaternion(target).dot(up)) < 1e-6;
  const limit = isLevel && nose.copy(axes.up).applyQuaternion(target).dot(up) > -1e-6 ? Math.PI / 2 : Infinity;
  turn.yaw = yaw;
  turn.body.copy(axes.left).multiplyScalar(-clamp(pitch, -limit - rise, limit - rise));
  turn.applyTo(target, up);
}
