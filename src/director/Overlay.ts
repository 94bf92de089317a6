import { Vector3 } from 'three';
import { type Modifier, ModifierChain, type ModifierFrame } from '../scene/Modifier.js';
import { WorkingPose } from '../scene/Pose.js';
import type { WorldPose } from '../scene/WorldPose.js';

const working = /* @__PURE__ */ new WorkingPose();

/** A director's modifiers. They are taken off the camera before it plans or moves, so that they never build up. */
export class Overlay {
  readonly #world: WorldPose;
  readonly #chain = new ModifierChain();
  readonly #frame: ModifierFrame;
  /** The camera's own pose and the values without them, and its pose with them. */
  readonly #plain = new WorkingPose();
  readonly #plainValues: Record<string, number> = {};
  readonly #shown = new WorkingPose();
  #isOn = false;
  #aimedAt: Vector3 | undefined;

  constructor(world: WorldPose, values: Record<string, number>) {
    this.#world = world;
    this.#chain.pose.values = values;
    this.#frame = { delta: 0, time: 0, object: world.writer.object };
  }

  /** The world point that one of them has aimed the camera at, in place of the director's own. */
  get aimedAt(): Vector3 | undefined {
    return this.#isOn ? this.#aimedAt : undefined;
  }

  /** Runs some modifiers on the camera as it stands, and returns whether it now shows something new. */
  putOn(
    modifiers: readonly Modifier[],
    delta: number,
    subject: Vector3 | undefined,
    isCut: boolean,
    isFlying: boolean,
  ): boolean {
    const { writer } = this.#world;
    const chain = this.#chain;
    this.#frame.delta = delta;
    this.#frame.time += delta;
    this.#frame.isFlying = isFlying;
    this.#frame.framedFor = writer.framedFor;
    chain.pose.lookAt = subject;
    chain.hasJumped ||= isCut;
    writer.read(this.#plain);
    Object.assign(this.#plainValues, chain.pose.values);
    chain.apply(modifiers, this.#world.read(working), this.#frame);
    this.#aimedAt = chain.pose.lookAt === subject ? undefined : chain.pose.lookAt;
    this.#world.write(working);
    const isNew = !writer.read(working).equals(this.#shown);
    this.#shown.copy(working);
    this.#isOn = true;
    return isNew;
  }

  /** Puts back whatever others have not changed since. Returns false if they have moved the camera. */
  takeOff(): boolean {
    if (!this.#isOn) return true;
    const { writer } = this.#world;
    const plain = this.#plain;
    const shown = this.#shown;
    const { position, quaternion, fov, zoom } = writer.read(working);
    const isAsLeft = position.equals(shown.position) && quaternion.equals(shown.quaternion);
    if (isAsLeft) working.copy(plain);
    working.fov = fov === shown.fov ? plain.fov : fov;
    working.zoom = zoom === shown.zoom ? plain.zoom : zoom;
    writer.write(working);
    Object.assign(this.#chain.pose.values, this.#plainValues);
    this.#isOn = false;
    return isAsLeft;
  }

  /** The part of the way that they have moved the camera which they would give up in flight. */
  measureDrop(modifiers: readonly Modifier[]): Vector3 {
    if (!this.#isOn || this.#frame.isFlying) return new Vector3();
    const shown = this.#world.read();
    return this.without(() => {
      const flown = this.#world.read();
      // Others have moved the camera, or there is nothing to give up.
      if (flown.position.equals(shown.position)) return new Vector3();
      this.#chain.apply(modifiers, flown, { ...this.#frame, delta: 0, isFlying: true });
      return shown.position.sub(flown.position);
    });
  }

  /** Leaves them on the camera, as its controls go on from there. */
  keep(): void {
    this.#isOn = false;
  }

  /** Undoes what `keep` left of them in the lens of a move's first pose, as they are about to run again. */
  unkeep(start: WorkingPose): WorkingPose {
    if (start.fov === this.#shown.fov) start.fov = this.#plain.fov;
    if (start.zoom === this.#shown.zoom) start.zoom = this.#plain.zoom;
    return start;
  }

  /** Does something with them off, and leaves the camera and the values as it found them. */
  without<Result>(action: () => Result): Result {
    if (!this.#isOn) return action();
    const { writer } = this.#world;
    const [found, values] = [writer.read(), { ...this.#chain.pose.values }];
    this.takeOff();
    try {
      return action();
    } finally {
      writer.write(found);
      Object.assign(this.#chain.pose.values, values);
      this.#isOn = true;
    }
  }
}
