import { Matrix4, Object3D, Ray, Vector3 } from 'three';
import { checkRecord, outOfRange, wrongType } from '../input/check.js';
import { isObject3D, readDirection, readPoint } from '../input/points.js';
import { attachBeam, defaultForward } from '../scene/facing.js';
import { localMatrix, readPivot, readWorldMatrix } from '../scene/sceneGraph.js';
import { Linkage } from './Linkage.js';
import type { AnyTurretOptions, TurretMotorOptions } from './options.js';
import { ShapeWatch } from './ShapeWatch.js';
import { TurretPart } from './TurretPart.js';

const pivot = /* @__PURE__ */ new Vector3();
const matrix = /* @__PURE__ */ new Matrix4();

/** A turret's parts in the scene graph, read into numbers: its dimensions and where it is mounted. */
export class TurretModel {
  readonly base: TurretPart;
  /** The same as `base` when one object does all the turning. */
  readonly barrel: TurretPart;
  readonly linkage: Linkage;

  /** The object in whose coordinates `#bore` is given. */
  readonly #tip: Object3D;
  readonly #bore: Ray;
  #animatedBore: Ray | undefined;
  /** Null until the parts have been measured without error. */
  #watch: ShapeWatch | null = null;

  /** Checks the options, but changes nothing in the scene. */
  constructor({ object, yaw, pitch, muzzle, forward, up = Object3D.DEFAULT_UP }: AnyTurretOptions) {
    if (object === undefined && yaw === undefined && pitch === undefined)
      wrongType('object', object, 'an Object3D unless yaw or pitch is given');
    const base = motorPart(yaw, 'yaw') ?? motorPart(pitch, 'pitch') ?? new TurretPart(object, 'object');
    const barrel = motorPart(pitch, 'pitch') ?? base;
    this.base = base;
    this.barrel = barrel.object === base.object ? base : barrel;
    this.#tip = isObject3D(muzzle) ? muzzle : barrel.object;
    // −Z wins, so that a camera still looks where it aims when its muzzle is a plain object.
    const natural = defaultForward(this.#tip).min(defaultForward(barrel.object));
    this.#bore = new Ray(
      muzzle === undefined || isObject3D(muzzle) ? new Vector3() : readPoint(muzzle, 'muzzle'),
      forward === undefined ? natural : readDirection(forward, 'forward'),
    );
    this.linkage = new Linkage(readDirection(up, 'up'));
    this.measure();
    this.readMount(new Matrix4());
  }

  /** Makes the changes that the scene needs before the parts can be driven. */
  prepare(): void {
    this.base.adopt();
    this.barrel.adopt();
    for (const object of [this.barrel.object, this.#tip]) attachBeam(object, this.#bore.direction);
    this.measure();
  }

  /** Whether `linkage` is out of date. */
  hasChanged(): boolean {
    return this.#watch === null || this.#watch.changed();
  }

  /** The matrix to the world from mount space: the parent's axes, about the base's pivot. Throws if it is not finite. */
  readMount(mount: Matrix4): Matrix4 {
    const { object, label } = this.base;
    const e = readWorldMatrix(object.parent, mount).elements;
    const { x, y, z } = object.pivot ? readPivot(object, pivot) : object.position;
    e[12] += e[0] * x + e[4] * y + e[8] * z;
    e[13] += e[1] * x + e[5] * y + e[9] * z;
    e[14] += e[2] * x + e[6] * y + e[10] * z;
    // Every element has gone into these three, so one test covers them all.
    if (!Number.isFinite(e[12] + e[13] + e[14])) checkTransform(mount, `the world transform of ${label}`);
    return mount;
  }

  /** The bore in mount space as the scene has it, if an animation has turned a part, and otherwise `null`. */
  readAnimatedBore(mount: Matrix4): Ray | null {
    if (!this.base.isAnimated && !this.barrel.isAnimated) return null;
    this.#animatedBore ??= new Ray();
    const bore = this.#animatedBore.copy(this.#bore).applyMatrix4(readWorldMatrix(this.#tip, matrix));
    return mount.determinant() === 0 ? null : bore.applyMatrix4(matrix.copy(mount).invert());
  }

  /** Updates `linkage`. Throws for parts that are apart or not finite. */
  measure(): void {
    this.#watch = null;
    const { base, barrel } = this;
    const barrelToTip = lineage(this.#tip, 'muzzle', barrel);
    const baseToBarrel = lineage(barrel.object, barrel.label, base);
    const tipToHinge = descend(barrel, barrelToTip);
    const hingeToMount = new Matrix4();
    if (barrel !== base) {
      hingeToMount.makeTranslation(readPivot(barrel.object, pivot));
      hingeToMount.premultiply(descend(base, baseToBarrel.slice(0, -1)));
    }
    checkTransform(hingeToMount, `the transform from ${base.label} to ${barrel.label}`);
    checkTransform(tipToHinge, `the transform from ${barrel.label} to the muzzle`);
    this.linkage.measure(this.#bore.clone().applyMatrix4(tipToHinge), barrel.rest, hingeToMount);
    this.#watch = new ShapeWatch(base.object, barrel.object, [...baseToBarrel, ...barrelToTip]);
    base.setAxis(this.linkage.up);
    if (barrel !== base) barrel.setAxis(this.linkage.pitchAxis);
  }
}

function motorPart(motor: TurretMotorOptions | undefined, label: string): TurretPart | undefined {
  if (motor === undefined) return undefined;
  if (isObject3D(motor)) wrongType(label, motor, "a motor's settings, such as { object }");
  return new TurretPart(checkRecord(motor, label).object, `${label}.object`);
}

/** The objects that lead down from `ancestor`, which is left out, to `object`. Throws if none do. */
function lineage(object: Object3D, label: string, ancestor: TurretPart): Object3D[] {
  const nodes: Object3D[] = [];
  for (let node: Object3D | null = object; node !== ancestor.object; node = node.parent) {
    if (node === null)
      return outOfRange(label, object.name || object.type, `under ${ancestor.label} in the scene graph`);
    nodes.unshift(node);
  }
  return nodes;
}

/** From the coordinates of the last of `nodes` up to those that `part` turns in, with `part` at rest. */
function descend(part: TurretPart, nodes: Object3D[]): Matrix4 {
  return nodes.reduce((matrix, node) => matrix.multiply(localMatrix(node)), part.restMatrix());
}

function checkTransform({ elements }: Matrix4, label: string): void {
  const bad = elements.find((element) => !Number.isFinite(element));
  if (bad !== undefined) outOfRange(`part of ${label}`, bad, 'finite');
}
