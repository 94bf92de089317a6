import { useFrame } from '@react-three/fiber';
import { useMemo } from 'react';
import { type Camera, type Object3D, type PerspectiveCamera, Quaternion, Vector3 } from 'three';
import { ORDER } from './useStep.js';

/** What controls write to a camera. */
class ControlledPose {
  readonly position = new Vector3();
  readonly quaternion = new Quaternion();
  zoom = 1;

  copy({ position, quaternion, zoom }: PerspectiveCamera): this {
    this.position.copy(position);
    this.quaternion.copy(quaternion);
    this.zoom = zoom;
    return this;
  }

  equals({ position, quaternion, zoom }: PerspectiveCamera): boolean {
    return this.position.equals(position) && this.quaternion.equals(quaternion) && this.zoom === zoom;
  }

  writeTo(camera: PerspectiveCamera): void {
    camera.position.copy(this.position);
    camera.quaternion.copy(this.quaternion);
    if (camera.zoom === this.zoom) return;
    camera.zoom = this.zoom;
    camera.updateProjectionMatrix();
  }
}

/**
 * drei's `CameraControls` write their own pose on every frame, even while disabled. Controls that are in use write a
 * new pose, so one that is only the last again is undone.
 */
class CameraHold {
  readonly #camera: PerspectiveCamera;
  readonly #before = new ControlledPose();
  #written: ControlledPose | undefined;

  constructor(camera: Object3D) {
    this.#camera = camera as PerspectiveCamera;
  }

  beforeControls(): void {
    this.#before.copy(this.#camera);
  }

  /** The controls' first write has no earlier one to compare with. It is undone if a hook has placed the camera. */
  afterControls(isPlaced: boolean): void {
    const camera = this.#camera;
    if (this.#before.equals(camera)) return;
    const isStale = this.#written?.equals(camera) ?? isPlaced;
    this.#written = (this.#written ?? new ControlledPose()).copy(camera);
    if (isStale) this.#before.writeTo(camera);
  }
}

/** Keeps controls that nobody is using from pulling a camera back to where they last had it. */
export function useHeldCamera(object: Object3D | undefined, isPlaced: () => boolean): void {
  const hold = useMemo(() => (object && (object as Camera).isCamera ? new CameraHold(object) : undefined), [object]);
  useFrame(() => hold?.beforeControls(), ORDER.beforeControls);
  useFrame(() => hold?.afterControls(isPlaced()), ORDER.afterControls);
}
