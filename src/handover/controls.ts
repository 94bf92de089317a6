import { type Object3D, type PerspectiveCamera, Vector3 } from 'three';
import { clamp, wrapAngle } from '../core/range.js';

/**
 * What a hand-over needs of OrbitControls, camera-controls or the like. Only `enabled` is required. camera-controls and
 * three's orbit, map, trackball, arcball and first-person controls are known, and any others get a level camera.
 */
export interface HandOverControls {
  /** It is turned on when the controls get the camera, and off when it is taken back. */
  enabled: boolean;
  /** The nearest that the controls come to their target, in scene units. */
  minDistance?: number;
  /** The furthest that they go from it. */
  maxDistance?: number;
}

/** three's controls that keep a view of their own: those that orbit a `target`, and FirstPersonControls. */
interface ThreeControls extends HandOverControls {
  target?: Vector3;
  lookAt?(point: Vector3): void;
  updateMatrixState?(): void;
  update(delta: number): void;
}

/** Trackball and fly controls miss the release of a pointer or a key while they are off, and have no public way to reset. */
interface HeldInput {
  keyState?: number;
  _status?: number;
  _moveState?: Record<string, number>;
  _updateMovementVector?(): void;
  _updateRotationVector?(): void;
}

/** The camera-controls package. */
interface CameraControlsLike extends HandOverControls {
  azimuthAngle: number;
  minAzimuthAngle: number;
  maxAzimuthAngle: number;
  polarAngle: number;
  distance: number;
  getTarget(target: Vector3, atEnd: boolean): Vector3;
  setLookAt(...eyeAndTarget: number[]): void;
  setFocalOffset(x: number, y: number, z: number): void;
  rotateTo(azimuth: number, polar: number): void;
  dollyTo(distance: number): void;
  zoomTo(zoom: number): void;
  update(delta: number): void;
}

/** The settings under which three's controls spend all their inertia in one update. */
const UNDAMPED = { enabled: true, enableDamping: false, dampingFactor: 1, autoRotate: false, staticMoving: true };

/** The world point that controls orbit, if they have one. */
export function orbitTargetOf(controls: HandOverControls | undefined): Vector3 | undefined {
  if (controls && 'setLookAt' in controls) return (controls as CameraControlsLike).getTarget(new Vector3(), false);
  const { target } = (controls ?? {}) as ThreeControls;
  return target?.isVector3 ? target.clone() : undefined;
}

/** Whether controls tilt the camera's `up` as they are dragged, as a trackball and an arcball do. */
export function tiltsUp(controls: HandOverControls | undefined): boolean {
  return controls !== undefined && ('staticMoving' in controls || 'updateMatrixState' in controls);
}

/**
 * Has controls take the camera where it stands, facing a world point, at rest and within their limits. That may move
 * it. Returns false for controls that keep no view of their own, and so need nothing.
 */
export function seat(controls: HandOverControls, camera: Object3D, target: Vector3): boolean {
  dropInput(controls as HeldInput);
  if ('setLookAt' in controls) seatCameraControls(controls as CameraControlsLike, camera, target);
  else if ('lookSpeed' in controls || orbitTargetOf(controls)) seatThreeControls(controls as never, camera, target);
  else return false;
  return true;
}

function dropInput(controls: HeldInput): void {
  if ('keyState' in controls) Object.assign(controls, { state: -1, keyState: -1, _pointers: [], _lastAngle: 0 });
  for (const key in controls._moveState) controls._moveState[key] = controls._status = 0;
  controls._updateMovementVector?.();
  controls._updateRotationVector?.();
}

function seatCameraControls(controls: CameraControlsLike, camera: Object3D, target: Vector3): void {
  controls.setLookAt(...camera.position, ...target);
  controls.setFocalOffset(0, 0, 0);
  // Its azimuth counts whole turns, so take the count that suits the limits.
  const { azimuthAngle, minAzimuthAngle: min, maxAzimuthAngle: max } = controls;
  const middle = max - min < 2 * Math.PI ? (min + max) / 2 : clamp(azimuthAngle, min + Math.PI, max - Math.PI);
  // Only these setters apply the limits.
  controls.rotateTo(middle + wrapAngle(azimuthAngle - middle), controls.polarAngle);
  controls.dollyTo(controls.distance);
  controls.zoomTo((camera as PerspectiveCamera).zoom ?? 1);
  controls.update(0);
}

function seatThreeControls(controls: ThreeControls & Record<string, unknown>, camera: Object3D, target: Vector3): void {
  const eye = camera.position.clone();
  const undamped = Object.entries(UNDAMPED).filter(([key]) => key in controls);
  const saved = undamped.map(([key]) => [key, controls[key]]);
  Object.assign(controls, Object.fromEntries(undamped));
  // The first update spends all the inertia that is left, and the second has none.
  for (let updates = 0; updates < 2; updates++) {
    camera.position.copy(eye);
    controls.target?.copy(target);
    controls.lookAt?.(target);
    // An arcball works from its own copy of the camera's matrix.
    camera.updateMatrix();
    controls.updateMatrixState?.();
    controls.update(0);
  }
  Object.assign(controls, Object.fromEntries(saved));
}
