import type { Object3D } from 'three';
import type { ModelAxes } from '../scene/ModelAxes.js';
import type { WorkingPose } from '../scene/Pose.js';
import { isPlaced } from '../scene/sceneGraph.js';
import { enterParent } from '../scene/spaces.js';
import { Viewpoint } from '../scene/Viewpoint.js';
import { WorldPose } from '../scene/WorldPose.js';
import type { Arrival, Footage } from './Footage.js';
import type { OwnView } from './OwnView.js';

/** A shot through an object that others move. It is read live, and faces as `lookAt` has it. */
export class ObjectFootage implements Footage {
  readonly seconds: number;
  at = 0;
  readonly values = {};
  readonly cuts = [];
  readonly space = null;
  readonly isLive = true;
  readonly #source: Viewpoint;
  readonly #camera: Object3D;
  readonly #nose: ModelAxes;
  readonly #own: OwnView;

  constructor(source: Object3D, seconds: number, camera: Object3D, nose: ModelAxes, own: OwnView) {
    this.seconds = seconds;
    this.#source = new Viewpoint(new WorldPose(source), camera, nose, 'object', 'sequence');
    this.#camera = camera;
    this.#nose = nose;
    this.#own = own;
    own.isLensNeeded = true;
  }

  refresh(): boolean {
    return false;
  }

  arrivals(): Arrival[] {
    return [];
  }

  sample(pose: WorkingPose): void {
    this.#source.read(pose);
    if (isPlaced(this.#camera.parent)) enterParent(pose, null, this.#camera, this.#nose);
    this.#own.fillLens(pose);
  }

  readLookAt(): undefined {}

  findSubject(): undefined {}

  aspectFor(usual: number, screen: number): number {
    return Math.max(usual, screen);
  }
}
