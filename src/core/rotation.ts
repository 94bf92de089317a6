import type { Xyzw, XyzwTarget } from './types.js';

/** The angle in radians, 0..π, of the shorter turn from `a` to `b`. Right for tiny angles and for float32 input. */
export function angleBetween(a: Xyzw, b: Xyzw): number {
  const x = a.w * b.x - a.x * b.w - (a.y * b.z - a.z * b.y);
  const y = a.w * b.y - a.y * b.w - (a.z * b.x - a.x * b.z);
  const z = a.w * b.z - a.z * b.w - (a.x * b.y - a.y * b.x);
  return 2 * Math.atan2(Math.sqrt(x * x + y * y + z * z), Math.abs(a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w));
}

/**
 * Turns from `a` the shorter way toward `b`, by `share` of the angle between them but at most `maxAngle` radians.
 * A turn that arrives gives an exact copy of `b`.
 */
export function turnToward<T extends XyzwTarget>(a: Xyzw, b: Xyzw, share: number, maxAngle: number, target: T): T {
  const { x: ax, y: ay, z: az, w: aw } = a;
  let { x, y, z, w } = b;
  const dot = ax * x + ay * y + az * z + aw * w;
  // The part of b at right angles to a. Scaling by |a|² makes it exactly zero for equal input that is not quite unit.
  const norm = ax * ax + ay * ay + az * az + aw * aw;
  const px = norm * x - dot * ax;
  const py = norm * y - dot * ay;
  const pz = norm * z - dot * az;
  const pw = norm * w - dot * aw;
  const sine = Math.sqrt(px * px + py * py + pz * pz + pw * pw);
  const whole = Math.atan(sine / Math.abs(dot));
  const half = Math.min(share * whole, maxAngle / 2);
  if (half !== whole) {
    const along = Math.cos(half);
    const across = Math.sin(half) / (dot < 0 ? -sine : sine);
    x = along * ax + across * px;
    y = along * ay + across * py;
    z = along * az + across * pz;
    w = along * aw + across * pw;
  }
  return target.set(x, y, z, w);
}
