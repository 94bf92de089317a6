import type { Object3D, OrthographicCamera, PerspectiveCamera } from 'three';
import { fovOf, heightOf } from '../math/lens.js';
import { WorkingPose } from './Pose.js';
import { aspectOf, type Lens } from './Viewport.js';

/** A camera's fov, or an orthographic one's zoom, as it was last framed, and as it was then shown. */
interface Widening {
  framed: number;
  shown: number;
}

/** All the writers of one camera share its record, so that none widens what another has. */
const widenings = /* @__PURE__ */ new WeakMap<Object3D, Widening>();

const NO_LENS = { fov: 0, zoom: 0 };

/** The one place that writes a pose and a lens to an object. */
export class PoseWriter {
  readonly object: Object3D;
  /** The aspect ratio that poses are made for. On a narrower screen the view is widened to keep its width. */
  framedFor: number | undefined;
  #lens: Lens | undefined;
  /** The same, if it has a field of view. */
  #perspective: PerspectiveCamera | undefined;
  #widening!: Widening;
  #widens = false;

  /** `lens` is the camera that takes the fov and the zoom, if that is not the object itself. */
  constructor(object: Object3D, lens?: Object3D) {
    this.object = object;
    this.lens = lens;
  }

  /** The camera that takes the fov and the zoom. Setting anything else leaves none, and `undefined` means the object. */
  get lens(): Lens | undefined {
    return this.#lens;
  }
  set lens(camera: Object3D | undefined) {
    const lens = camera ?? this.object;
    this.#perspective = 'isPerspectiveCamera' in lens ? (lens as PerspectiveCamera) : undefined;
    this.#lens = 'isOrthographicCamera' in lens ? (lens as OrthographicCamera) : this.#perspective;
    this.#widening = widenings.get(lens) ?? { framed: 1, shown: 1 };
    widenings.set(lens, this.#widening);
  }

  /** The camera's fov before any widening; 0 if it has none. One that the program has set since counts as not yet widened. */
  get fov(): number {
    const fov = this.#perspective?.fov ?? 0;
    return fov === this.#widening.shown ? this.#widening.framed : fov;
  }

  /** The camera's zoom before any widening; 0 if it has none. Controls change the widened zoom, so a new one has the widening in it. */
  get zoom(): number {
    const zoom = this.#lens?.zoom ?? 0;
    if (this.#perspective) return zoom;
    const { framed, shown } = this.#widening;
    return zoom === shown ? framed : zoom * (framed / shown);
  }

  /** The object's pose as it stands. */
  read(pose: WorkingPose = new WorkingPose()): WorkingPose {
    pose.position.copy(this.object.position);
    pose.quaternion.copy(this.object.quaternion);
    pose.fov = this.fov;
    pose.zoom = this.zoom;
    return pose;
  }

  /** Puts the object in a pose, and returns whether that moved it. */
  write(pose: WorkingPose): boolean {
    const { object } = this;
    const shifts = !pose.position.equals(object.position);
    const turns = !pose.quaternion.equals(object.quaternion);
    if (shifts) object.position.copy(pose.position);
    if (turns) object.quaternion.copy(pose.quaternion);
    if (!object.matrixAutoUpdate) object.updateMatrix();
    return (pose.fov > 0 || pose.zoom > 0 ? this.#writeLens(pose) : this.reframe()) || shifts || turns;
  }

  /** Follows a change of the camera's aspect or of `framedFor`, and returns whether the view changed. Call it on frames with no pose to write. */
  reframe(): boolean {
    return (this.framedFor !== undefined || this.#widens) && this.#writeLens(NO_LENS);
  }

  #writeLens(pose: { fov: number; zoom: number }): boolean {
    const lens = this.#lens;
    const perspective = this.#perspective;
    if (!lens) return false;
    const framed = perspective ? pose.fov || this.fov : pose.zoom || this.zoom;
    const factor = this.framedFor ? this.framedFor / aspectOf(lens) : 1;
    // A canvas that is hidden has no aspect.
    this.#widens = factor > 1 && factor < Infinity;
    const shown = !this.#widens ? framed : perspective ? fovOf(heightOf(framed) * factor) : framed / factor;
    this.#widening.framed = framed;
    this.#widening.shown = shown;

    const zoom = perspective ? pose.zoom || lens.zoom : shown;
    if (zoom === lens.zoom && (!perspective || shown === perspective.fov)) return false;
    if (perspective) perspective.fov = shown;
    lens.zoom = zoom;
    lens.updateProjectionMatrix();
    return true;
  }
}
