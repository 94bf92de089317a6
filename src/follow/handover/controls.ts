import { type Object3D, Vector3 } from 'three';

/** What a hand-over needs of OrbitControls, camera-controls or the like. Only `enabled` is required. */
export interface HandOverControls {
  enabled: boolean;
  minDistance?: number;
  maxDistance?: number;
}

/** three's orbiting controls: OrbitControls, MapControls and TrackballControls. */
interface OrbitLike extends HandOverControls {
  target: Vector3;
  update(): void;
}

/** The camera-controls package. */
interface CameraControlsLike extends HandOverControls {
  azimuthAngle: number;
  polarAngle: number;
  distance: number;
  getTarget(target: Vector3, atEnd: boolean): Vector3;
  setLookAt(...eyeAndTarget: number[]): void;
  setFocalOffset(x: number, y: number, z: number): void;
  rotateTo(azimuth: number, polar: number): void;
  dollyTo(distance: number): void;
  update(delta: number): void;
}

/** The point that controls orbit, if they have one. */
export function orbitTargetOf(controls: HandOverControls | undefined): Vector3 | undefined {
  if (controls && 'setLookAt' in controls) return (controls as CameraControlsLike).getTarget(new Vector3(), false);
  const { target } = (controls ?? {}) as OrbitLike;
  return target?.isVector3 ? target.clone() : undefined;
}

/** Has orbiting controls take the camera where it stands, at rest and within their limits. That may move it. */
export function seat(controls: HandOverControls, camera: Object3D, target: Vector3): void {
  const eye = camera.position.clone();
  if ('setLookAt' in controls) {
    const rig = controls as CameraControlsLike;
    rig.setLookAt(...eye.toArray(), ...target.toArray());
    rig.setFocalOffset(0, 0, 0);
    // Only these two setters apply the limits.
    rig.rotateTo(rig.azimuthAngle, rig.polarAngle);
    rig.dollyTo(rig.distance);
    rig.update(0);
    return;
  }
  const orbit = controls as OrbitLike & Record<string, unknown>;
  const undamped = Object.entries({ enableDamping: false, autoRotate: false, staticMoving: true }).filter(
    ([key]) => key in orbit,
  );
  const saved = undamped.map(([key]) => [key, orbit[key]]);
  Object.assign(orbit, Object.fromEntries(undamped));
  // Without damping, the first update spends all the inertia that is left, and the second has none.
  for (let updates = 0; updates < 2; updates++) {
    camera.position.copy(eye);
    orbit.target.copy(target);
    orbit.update();
  }
  Object.assign(orbit, Object.fromEntries(saved));
}
