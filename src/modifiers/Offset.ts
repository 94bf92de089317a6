import type { Vector3 } from 'three';
import { decay, decayRate } from '../math/decay.js';
import { Turn, type TurnAxes } from '../math/Turn.js';
import { WorkingPose } from '../scene/Pose.js';
import { INSTANT } from '../timing/CruiseAxis.js';

/** A difference is a list of parts: the position's x, y and z, the yaw, the rest of the turn's three, the fov, the zoom, and then the values. */
const YAW = 3;
const FOV = 7;

const turn = /* @__PURE__ */ new Turn();

/** A pose, and the named values that go with it. */
export interface Snapshot {
  readonly pose: WorkingPose;
  readonly values: Record<string, number>;
}

/** One object's difference from its planned pose, as it decays. The turn is kept as a `Turn`, so level views stay level. */
export class Offset {
  /** The object and the same an instant later, before a change and then after it. */
  readonly snapshots: Snapshot[] = Array.from({ length: 4 }, () => ({ pose: new WorkingPose(), values: {} }));
  /** Whether either pair lies across a cut, and so shows no rate. */
  crossesCut = false;
  /** The offset and the rate of each part. */
  readonly #offsets: number[] = [];
  readonly #rates: number[] = [];
  readonly #names: string[] = [];

  /** Takes on the step between its snapshots, and returns whether there is one. For a step that was passed `age` seconds ago, only the turn rate counts. */
  absorb(axes: TurnAxes, speed: number, age?: number): boolean {
    for (const name in this.snapshots[2].values) if (!this.#names.includes(name)) this.#names.push(name);
    const [now, later] = [0, 1].map((i) => this.#difference(this.snapshots[i], this.snapshots[2 + i], axes));
    let hasStep = false;
    now.forEach((step, part) => {
      const rate = this.crossesCut ? 0 : (later[part] - step) / INSTANT;
      const offset = age === undefined ? step : age * rate;
      // What is only the error of measuring must not take the object off its path.
      const counts =
        (age === undefined || (part >= YAW && part < FOV)) &&
        1e3 * Math.abs(offset) + Math.abs(rate) > 1e-3 * (part < YAW ? speed : 1);
      this.#offsets[part] = (this.#offsets[part] ?? 0) + (counts ? offset : 0);
      this.#rates[part] = (this.#rates[part] ?? 0) + (counts ? rate : 0);
      hasStep ||= counts;
    });
    return hasStep;
  }

  /** Lets some seconds pass, of those that are `left`. */
  fade(seconds: number, left: number): void {
    for (let part = 0; part < this.#offsets.length; part++) {
      const offset = this.#offsets[part];
      this.#offsets[part] = decay(offset, this.#rates[part], seconds, left);
      this.#rates[part] = decayRate(offset, this.#rates[part], seconds, left);
    }
  }

  /** Adds what is left of the difference to a pose, and to any values. */
  apply(pose: WorkingPose, up: Vector3, values?: Record<string, number>): void {
    const offsets = this.#offsets;
    if (offsets.length === 0) return;
    pose.position.add(turn.body.fromArray(offsets));
    turn.yaw = offsets[YAW];
    turn.body.fromArray(offsets, YAW + 1);
    turn.applyTo(pose.quaternion, up);
    pose.fov = Math.min(pose.fov * Math.exp(offsets[FOV]), 179.9);
    pose.zoom *= Math.exp(offsets[FOV + 1]);
    for (let i = 0; values && i < this.#names.length; i++)
      if (this.#names[i] in values) values[this.#names[i]] += offsets[FOV + 2 + i];
  }

  /** A lens or a value that only one of the two has makes no difference. */
  #difference({ pose: before, values: old }: Snapshot, { pose: after, values }: Snapshot, axes: TurnAxes): number[] {
    turn.between(after.quaternion, before.quaternion, axes);
    const lens = (['fov', 'zoom'] as const).map(
      (key) => before[key] && after[key] && Math.log(before[key] / after[key]),
    );
    const named = this.#names.map((name) => old[name] - values[name] || 0);
    return [...before.position.clone().sub(after.position), turn.yaw, ...turn.body, ...lens, ...named];
  }
}
