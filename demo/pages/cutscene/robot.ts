import { Group, type Mesh, Object3D, SphereGeometry, type Vector3Tuple } from 'three';
import { Model } from '../common/Model.js';

const SHELL = '#f2ece0';
const TRIM = '#ff7a3d';
const JOINT = '#39425d';

/** Hangs a part on another, at the point that it turns about. A clip finds it by its name. */
function attach(parent: Object3D, name: string, model: Model, at: Vector3Tuple): Mesh {
  const part = Object.assign(model.toMesh(), { name });
  parent.add(part);
  part.position.fromArray(at);
  return part;
}

/** A robot that faces +Z, with its feet at the origin. Its `Face` does not bob as it walks, so a camera can follow that. */
export function createRobot(): Group {
  const robot = Object.assign(new Group(), { name: 'Robot' });
  const trunk = new Model()
    .box(JOINT, [0.36, 0.16, 0.24], [0, -0.06, 0])
    .box(SHELL, [0.52, 0.48, 0.34], [0, 0.1, 0])
    .box(TRIM, [0.2, 0.14, 0.03], [0, 0.32, 0.18])
    .box(TRIM, [0.38, 0.38, 0.16], [0, 0.16, -0.25]);
  const body = attach(robot, 'Body', trunk, [0, 0.8, 0]);
  const head = new Model()
    .box(SHELL, [0.46, 0.34, 0.38], [0, 0.04, 0])
    .box(JOINT, [0.38, 0.2, 0.03], [0, 0.11, 0.19])
    .column(JOINT, [0.012, 0.012, 0.2], [0.12, 0.38, 0])
    .add(TRIM, new SphereGeometry(0.045, 8, 6), [0.12, 0.6, 0]);
  for (const side of [-1, 1]) head.box('#8ff3ff', [0.07, 0.1, 0.02], [0.09 * side, 0.16, 0.21]);
  attach(body, 'Head', head, [0, 0.58, 0]);

  for (const [name, side] of Object.entries({ Left: 1, Right: -1 })) {
    const arm = new Model()
      .add(TRIM, new SphereGeometry(0.1, 8, 6))
      .box(SHELL, [0.12, 0.46, 0.13], [0, -0.5, 0])
      .box(JOINT, [0.14, 0.13, 0.15], [0, -0.63, 0]);
    attach(body, `${name}Arm`, arm, [0.35 * side, 0.5, 0]);
    const thigh = new Model().box(SHELL, [0.16, 0.36, 0.18], [0, -0.38, 0]);
    const shin = new Model().box(JOINT, [0.13, 0.33, 0.14], [0, -0.31, 0]).box(TRIM, [0.18, 0.1, 0.3], [0, -0.4, 0.05]);
    attach(attach(body, `${name}Thigh`, thigh, [0.13 * side, 0, 0]), `${name}Shin`, shin, [0, -0.4, 0]);
  }
  return robot.add(Object.assign(new Object3D(), { name: 'Face' }).translateY(1.3));
}
