import { type Camera, Object3D, type Vector2 } from 'three';
import { TransformControls } from 'three/addons/controls/TransformControls.js';
import type { WaypointChange } from '../path/waypoint.js';
import type { PathHelper } from './PathHelper.js';

/** TransformControls takes a point from −1 to 1 with a `button`, though its types ask for a whole event. */
const asEvent = ({ x, y }: Vector2, button: number): PointerEvent => ({ x, y, button }) as PointerEvent;

/**
 * three's TransformControls, on a stand-in for the selected waypoint. They get no element to listen to: the editor
 * feeds them, so that it can keep a press from the camera's controls.
 */
export class Gizmo {
  readonly controls: TransformControls;
  readonly #helper: PathHelper;
  readonly #standIn = new Object3D();

  /** `beforeRender` runs whenever three updates the helper. */
  constructor(helper: PathHelper, camera: Camera, beforeRender: () => void) {
    this.#helper = helper;
    this.controls = new TransformControls(camera);
    this.controls.size = 0.8;
    const handles = this.controls.getHelper();
    // The handles place themselves in world space, so they must not inherit the helper's transform.
    handles.matrixWorldAutoUpdate = false;
    const watcher = new Object3D();
    watcher.updateMatrixWorld = beforeRender;
    helper.addOwn(watcher, this.#standIn, handles);
  }

  /** Moves the handles to a waypoint, or with `null` hides them. */
  show(index: number | null): void {
    if (index === null) {
      this.controls.detach();
      return;
    }
    this.#standIn.position.copy(this.#helper.path.waypoints[index].position);
    this.#helper.getFrame(index, this.#standIn.quaternion);
    this.controls.attach(this.#standIn);
  }

  /** Lights the handle under the pointer, and says whether there is one. */
  hover(pointer: Vector2): boolean {
    this.#helper.updateMatrixWorld(true);
    this.controls.pointerHover(asEvent(pointer, -1));
    return this.controls.axis !== null;
  }

  /** Starts a drag by the lit handle, or if `free`, across the view. */
  grab(pointer: Vector2, free: boolean): void {
    if (free) this.controls.axis = 'XYZ';
    this.#helper.updateMatrixWorld(true);
    this.controls.pointerDown(asEvent(pointer, 0));
  }

  /** Drags on, and returns what that changes on the waypoint. */
  drag(pointer: Vector2): WaypointChange {
    this.controls.pointerMove(asEvent(pointer, -1));
    if (this.controls.mode === 'translate') return { position: this.#standIn.position };
    return { quaternion: this.#helper.quaternionFor(this.#standIn.quaternion) };
  }

  release(): void {
    this.controls.pointerUp(null);
  }

  dispose(): void {
    this.controls.detach().getHelper().dispose();
  }
}
