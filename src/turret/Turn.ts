/**
 * A quaternion with plain fields. three's can only be written through calls, and numbers passed to a call that the
 * engine does not inline are allocated.
 */
export class Turn {
  x = 0;
  y = 0;
  z = 0;
  w = 1;

  copy({ x, y, z, w }: Turn): this {
    this.x = x;
    this.y = y;
    this.z = z;
    this.w = w;
    return this;
  }

  equals({ x, y, z, w }: Turn): boolean {
    return this.x === x && this.y === y && this.z === z && this.w === w;
  }

  /** The rotation `b` followed by `a`. Either may be this one. */
  setProduct(a: Turn, b: Turn): this {
    const { x: ax, y: ay, z: az, w: aw } = a;
    const { x, y, z, w } = b;
    this.x = aw * x + ax * w + ay * z - az * y;
    this.y = aw * y + ay * w + az * x - ax * z;
    this.z = aw * z + az * w + ax * y - ay * x;
    this.w = aw * w - ax * x - ay * y - az * z;
    return this;
  }

  /** Half way from `a` to `b`, the shorter way. */
  setMidway(a: Turn, b: Turn): this {
    const dot = a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
    const shareA = 1 / Math.sqrt(2 + 2 * Math.abs(dot));
    const shareB = dot < 0 ? -shareA : shareA;
    this.x = shareA * a.x + shareB * b.x;
    this.y = shareA * a.y + shareB * b.y;
    this.z = shareA * a.z + shareB * b.z;
    this.w = shareA * a.w + shareB * b.w;
    return this;
  }

  /** The step that `stepRotation` takes, with its angle drawn from `allowance`, which keeps what is left over. */
  stepToward(goal: Turn, allowance: { radians: number }): void {
    const { x, y, z, w } = this;
    const dot = x * goal.x + y * goal.y + z * goal.z + w * goal.w;
    const sine = Math.sqrt(
      (goal.x - dot * x) ** 2 + (goal.y - dot * y) ** 2 + (goal.z - dot * z) ** 2 + (goal.w - dot * w) ** 2,
    );
    const whole = Math.atan(sine / Math.abs(dot));
    const half = allowance.radians / 2;
    allowance.radians = 2 * Math.max(0, half - whole);
    if (whole <= half) {
      this.copy(goal);
      return;
    }
    const toward = Math.sin(half) / (dot < 0 ? -sine : sine);
    const along = Math.cos(half);
    this.x = along * x + toward * (goal.x - dot * x);
    this.y = along * y + toward * (goal.y - dot * y);
    this.z = along * z + toward * (goal.z - dot * z);
    this.w = along * w + toward * (goal.w - dot * w);
  }
}

/** No rotation. */
export const NO_TURN = /* @__PURE__ */ new Turn();
