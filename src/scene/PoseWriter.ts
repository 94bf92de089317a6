import type { Object3D, OrthographicCamera, PerspectiveCamera } from 'three';
import { WorkingPose } from './Pose.js';

/** A camera that has a zoom. A perspective one has a field of view too. */
type Lens = PerspectiveCamera | OrthographicCamera;

/** What each camera's fov, or an orthographic one's zoom, was before it was widened and after. Writers share it, so that none widens twice. */
const widenings = /* @__PURE__ */ new WeakMap<Lens, { framed: number; shown: number }>();

const isPerspective = (lens: Lens): lens is PerspectiveCamera => 'isPerspectiveCamera' in lens;

/** The one place that writes a pose and a lens to an object. */
export class PoseWriter {
  readonly object: Object3D;
  /** The aspect ratio that poses are made for. On a narrower screen the view is widened to keep its width. */
  framedFor: number | undefined;
  #lens: Lens | undefined;
  #widens = false;

  /** `lens` is the camera that takes the fov and the zoom, if that is not the object itself. */
  constructor(object: Object3D, lens: Object3D = object) {
    this.object = object;
    this.lens = lens;
  }

  /** The camera that takes the fov and the zoom. Setting anything else leaves none, and `undefined` means the object. */
  get lens(): Lens | undefined {
    return this.#lens;
  }
  set lens(camera: Object3D | undefined) {
    const lens = camera ?? this.object;
    this.#lens = 'isPerspectiveCamera' in lens || 'isOrthographicCamera' in lens ? (lens as Lens) : undefined;
  }

  /** The camera's fov before any widening; 0 if it has none. */
  get fov(): number {
    const lens = this.#lens;
    return lens && isPerspective(lens) ? unwidened(lens, lens.fov) : 0;
  }

  /** The camera's zoom before any widening; 0 if it has none. */
  get zoom(): number {
    const lens = this.#lens;
    return !lens ? 0 : isPerspective(lens) ? lens.zoom : unwidened(lens, lens.zoom);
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
    if (!lens) return false;
    const perspective = isPerspective(lens);
    const aspect = perspective ? lens.aspect : Math.abs((lens.right - lens.left) / (lens.top - lens.bottom));
    // A canvas that is hidden has no aspect.
    const widening = aspect > 0 ? (this.framedFor ?? 0) / aspect : 0;
    const framed = perspective ? pose.fov || this.fov : pose.zoom || this.zoom;
    let shown = framed;
    if (widening > 1) {
      shown = perspective
        ? (Math.atan(Math.tan((framed * Math.PI) / 360) * widening) * 360) / Math.PI
        : framed / widening;
    }
    if (widening > 1 || this.#widens) {
      const record = widenings.get(lens) ?? { framed, shown };
      record.framed = framed;
      record.shown = shown;
      widenings.set(lens, record);
    }
    this.#widens = widening > 1;

    const zoom = perspective ? pose.zoom || lens.zoom : shown;
    if (zoom === lens.zoom && (!perspective || shown === lens.fov)) return false;
    if (perspective) lens.fov = shown;
    lens.zoom = zoom;
    lens.updateProjectionMatrix();
    return true;
  }
}

const NO_LENS = { fov: 0, zoom: 0 };

/**
 * A fov or zoom that is still as it was widened stands for what it was before. Another fov is the program's new
 * choice. Another zoom is a change to the widened one, as controls make, and so has the widening in it already.
 */
function unwidened(lens: Lens, shown: number): number {
  const record = widenings.get(lens);
  if (record?.shown === shown) return record.framed;
  return !record || isPerspective(lens) ? shown : shown * (record.framed / record.shown);
}
