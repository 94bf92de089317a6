import { Quat } from './Quat.js';
import type { Xyzw } from './types.js';

const outer = /* @__PURE__ */ new Quat();

/** A share of the shorter turn from `a` to `b`, but at most `maxAngle` radians. Arriving gives an exact copy of `b`. */
export function slerp(a: Xyzw, b: Xyzw, share: number, target: Quat, maxAngle = Infinity): Quat {
  const { x: ax, y: ay, z: az, w: aw } = a;
  const { x, y, z, w } = b;
  const dot = ax * x + ay * y + az * z + aw * w;
  // The part of b at right angles to a. Scaling by |a|² makes it exactly zero for equal input that is not quite unit.
  const norm = ax * ax + ay * ay + az * az + aw * aw;
  const px = norm * x - dot * ax;
  const py = norm * y - dot * ay;
  const pz = norm * z - dot * az;
  const pw = norm * w - dot * aw;
  const sine = Math.sqrt(px * px + py * py + pz * pz + pw * pw);
  // acos has no need to wait for the sine, but it cannot resolve small angles.
  const whole = Math.abs(dot) < 0.99 ? Math.acos(Math.abs(dot)) : Math.atan(sine / Math.abs(dot));
  const half = Math.min(share * whole, maxAngle / 2);
  if (half === whole) return target.copy(b);
  const along = Math.cos(half);
  const across = Math.sin(half) / (dot < 0 ? -sine : sine);
  target.x = along * ax + across * px;
  target.y = along * ay + across * py;
  target.z = along * az + across * pz;
  target.w = along * aw + across * pw;
  return target;
}

/** A share of the way from `b` to `c`, drawn on the way toward the turn between their neighbours `a` and `d`. */
export function blendFour(a: Xyzw, b: Xyzw, c: Xyzw, d: Xyzw, share: number, target: Quat): Quat {
  slerp(a, d, share, outer);
  return slerp(slerp(b, c, share, target), outer, share * (2 * (1 - share)), target);
}
