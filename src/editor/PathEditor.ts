import { type Camera, EventDispatcher } from 'three';
import { clamp, wrap } from '../core/range.js';
import { checkBoolean, checkChoice, checkFinite, checkRecord, checkWhole, wrongType } from '../input/check.js';
import type { WaypointPath } from '../path/WaypointPath.js';
import type { WaypointChange, WaypointInput } from '../path/waypoint.js';
import type { EditMode } from './EditTarget.js';
import { Gizmo } from './Gizmo.js';
import { type ExtraState, History } from './History.js';
import { KeyInput, type Shortcuts } from './KeyInput.js';
import { addLeg, endsTake, extend, joinLegs, legAt, legCount, movableCount, reorder, splitLeg } from './legs.js';
import { PathHelper, type PathHelperOptions } from './PathHelper.js';
import { PointerInput } from './PointerInput.js';
import { Screen } from './Screen.js';
import { Selection } from './Selection.js';

/** Options of a `PathEditor`: these, and those of the `PathHelper` that it makes. */
export interface PathEditorOptions extends PathHelperOptions {
  /**
   * Where to listen for keys, such as `window`, or `null` for nowhere. Default: `domElement`, while it has focus. Keys
   * typed in a field or a menu are left alone.
   */
  keys?: EventTarget | null;
  /** State of your own to undo and redo along with the path. Default: none. */
  extra?: ExtraState;
}

/** The events of a `PathEditor`. */
export interface PathEditorEventMap {
  /** Something that the editor shows has changed: the moment to render, if you do so only on demand. */
  change: object;
  /** `selected` is now `index`. */
  select: { index: number | null };
  /** A step was recorded, undone or redone: the moment to save. */
  commit: object;
  /** `lookThrough` has moved the camera to waypoint `index`: the moment to move your controls' target. */
  look: { index: number };
}

/**
 * Selects, drags, rotates, inserts and deletes a path's waypoints by mouse, touch and keyboard, with undo and redo. The
 * last 200 steps are kept, or fewer above 100,000 waypoints. Rotating gives a waypoint a `quaternion` in place of any
 * `lookAt`. While the helper is hidden, only the undo and redo keys work.
 */
export class PathEditor extends EventDispatcher<PathEditorEventMap> {
  /** The path that is edited. */
  readonly path: WaypointPath;
  /** The drawn path and the gizmo. Add it to the scene, or to the object in whose coordinates the path lies. */
  readonly helper: PathHelper;
  /** @internal */
  readonly __v_skip = true;

  readonly #screen: Screen;
  readonly #history: History;
  readonly #selection: Selection;
  readonly #gizmo: Gizmo;
  readonly #pointer: PointerInput;
  readonly #lifetime = new AbortController();
  #enabled = true;
  /** The path's revision when the gizmo was last placed. */
  #shownRevision = -1;

  /** Listens on `domElement`, the canvas on which `camera` shows the scene. It needs no update call. */
  constructor(path: WaypointPath, camera: Camera, domElement: HTMLElement, options: PathEditorOptions = {}) {
    super();
    if (!camera?.isCamera) wrongType('camera', camera, 'a Camera');
    if (!domElement?.addEventListener) wrongType('domElement', domElement, "an element, such as the renderer's canvas");
    const { keys = domElement, extra, ...look } = checkRecord(options, 'options') as PathEditorOptions;
    if (keys !== null && !keys.addEventListener) wrongType('keys', keys, 'an EventTarget or null');
    if (extra && (typeof extra.save !== 'function' || typeof extra.restore !== 'function')) {
      wrongType('extra', extra, 'an object with save and restore methods');
    }

    this.helper = new PathHelper(path, look);
    this.path = path;
    this.#history = new History(path, extra);
    this.#selection = new Selection(path);
    this.#gizmo = new Gizmo(this.helper, camera, () => {
      if (this.#shownRevision !== path.revision) this.#placeGizmo();
    });
    this.#gizmo.controls.addEventListener('axis-changed', () => this.dispatchEvent({ type: 'change' }));

    const { signal } = this.#lifetime;
    this.#screen = new Screen(this.helper, camera, domElement);
    this.#pointer = new PointerInput(this, this.#gizmo, this.#screen, domElement, signal);
    if (keys) new KeyInput(this, this.#shortcuts(), this.#screen, keys, signal);
    // An element gets keys only if it can take the focus.
    if (keys === domElement && domElement.tabIndex < 0 && !domElement.hasAttribute('tabindex')) {
      domElement.tabIndex = 0;
      signal.addEventListener('abort', () => domElement.removeAttribute('tabindex'));
    }
  }

  /** Whether it answers to the pointer and keys, and shows its gizmo. Its methods work either way. Default true. */
  get enabled(): boolean {
    return this.#enabled;
  }
  set enabled(enabled: boolean) {
    this.#enabled = checkBoolean(enabled, 'enabled');
    this.#endDrag();
    this.#show();
  }

  /** What dragging and the arrow keys do. Default `'translate'`. */
  get mode(): EditMode {
    return this.#gizmo.controls.mode as EditMode;
  }
  set mode(mode: EditMode) {
    checkChoice(mode, 'mode', ['translate', 'rotate']);
    this.#endDrag();
    this.#gizmo.controls.mode = mode;
    this.#gizmo.controls.space = mode === 'rotate' ? 'local' : 'world';
    this.#show();
  }

  /** The index of the selected waypoint, or `null`. It keeps to the same waypoint when others come and go. */
  get selected(): number | null {
    return this.#selection.index;
  }

  /** Whether a pointer is holding a waypoint. */
  get dragging(): boolean {
    return this.#pointer.dragging;
  }

  /** Whether `undo` would do anything. */
  get canUndo(): boolean {
    return this.#history.canUndo;
  }

  /** Whether `redo` would do anything. */
  get canRedo(): boolean {
    return this.#history.canRedo;
  }

  /** Selects a waypoint, or with `null` none. */
  select(index: number | null): void {
    if (index !== null) checkWhole(index, 'index', 0, this.path.waypoints.length - 1);
    this.#endDrag();
    this.#selection.index = index;
    this.#show();
  }

  /** Selects the waypoint `step` places on, round the ends. Default 1; −1 is the previous one. */
  selectNext(step = 1): void {
    const count = this.path.waypoints.length;
    if (count) this.select(wrap((this.selected ?? (step > 0 ? -1 : 0)) + step, count));
  }

  /** Changes fields of the selected waypoint, as `path.setWaypoint` does, in one undo step. */
  set(fields: WaypointChange): void {
    this.#edit(() => this.preview(fields));
  }

  /** Like `set`, but leaves the step open for more, as during a drag. End it with `commit` or `cancel`. */
  preview(fields: WaypointChange): void {
    if (this.selected === null) return;
    this.path.setWaypoint(this.selected, fields);
    this.#show();
  }

  /**
   * Adds a waypoint on the path, at a distance along it, and selects it. By default it goes in the middle of the leg
   * that leaves the selected waypoint, or with none selected of the last leg. At the end of an open path, or before a
   * cut, it carries the path on. An empty path stays empty. The leg's `duration` is shared out, and its Bézier handles
   * are cut.
   */
  insert(distance?: number): void {
    const { path } = this;
    if (distance !== undefined) checkFinite(distance, 'distance');
    const count = path.waypoints.length;
    if (!count) return;
    if (distance === undefined && this.selected !== null && endsTake(path, this.selected)) {
      this.add(extend(path, this.selected));
      return;
    }
    let last = legCount(path) - 1;
    while (last > 0 && endsTake(path, last)) last--;
    const middle = { leg: Math.min(this.selected ?? last, legCount(path) - 1), share: 0.5 };
    const { leg, share } = distance === undefined ? middle : legAt(path, distance);
    this.#edit(() => {
      splitLeg(path, leg, share);
      this.#selection.index = leg + 1;
    });
  }

  /**
   * Adds a waypoint after the selected one, or else at the end, and selects it. Where times leave none for its leg, as
   * before a timed cut, the later ones are delayed. Unless it has its own timing, it gets a `duration` to suit the
   * path's mean speed.
   */
  add(waypoint: WaypointInput): void {
    const { path } = this;
    const end = movableCount(path);
    const index = Math.min((this.selected ?? end) + 1, end);
    this.#edit(() => {
      addLeg(path, index, waypoint);
      this.#selection.index = index;
    });
  }

  /** `add`s a waypoint with the camera's position, orientation and fov. */
  addFromView(): void {
    this.add(this.#screen.viewWaypoint());
  }

  /** Gives the selected waypoint the camera's position, orientation and fov. Its other fields stay. */
  setFromView(): void {
    this.set(this.#screen.viewWaypoint());
  }

  /** Puts the camera at the selected waypoint, facing its way and with its fov. It is no edit, and no undo step. */
  lookThrough(): void {
    const index = this.selected;
    if (index === null) return;
    this.#screen.lookThrough(index);
    this.dispatchEvent({ type: 'look', index });
    this.#show();
  }

  /** Moves the selected waypoint to another index. Times, durations and cuts stay with their places in the list. */
  reorder(index: number): void {
    const { path, selected } = this;
    if (selected === null) return;
    checkWhole(index, 'index', 0, path.waypoints.length - 1);
    const last = movableCount(path) - 1;
    if (selected > last) return;
    this.#edit(() => {
      reorder(path, selected, Math.min(index, last));
      this.#selection.index = Math.min(index, last);
    });
  }

  /** Deletes the selected waypoint, and selects the one before it. Timed waypoints after it keep their times. */
  remove(): void {
    const index = this.selected;
    if (index === null) return;
    this.#edit(() => {
      joinLegs(this.path, index);
      this.#selection.index = this.path.waypoints.length ? Math.max(index - 1, 0) : null;
    });
  }

  /** Makes one undo step of all that changed since the last, whoever changed it. Call it when a slider is let go. */
  commit(): void {
    this.#record(this.selected);
  }

  /** Drops all that changed since the last step, such as a drag that is under way. */
  cancel(): void {
    this.#pointer.release();
    this.#history.revert();
    this.#show();
  }

  /** Takes back the last step. Outside edits since that step are a step of their own, and go first. */
  undo(): void {
    this.#travel('undo');
  }

  /** Brings back the last step that was undone, unless something has been edited since. */
  redo(): void {
    this.#travel('redo');
  }

  /** Forgets all steps. The path stays as it is. */
  clearHistory(): void {
    this.#history.clear();
  }

  /** Stops listening, takes the helper out of the scene and frees its GPU resources. */
  dispose(): void {
    this.#pointer.release();
    this.#lifetime.abort();
    this.#gizmo.dispose();
    this.helper.dispose();
  }

  #shortcuts(): Shortcuts {
    const shift = (step: number): void =>
      this.reorder(clamp((this.selected ?? 0) + step, 0, this.path.waypoints.length - 1));
    return {
      n: () => this.selectNext(),
      p: () => this.selectNext(-1),
      m: () => (this.mode = 'translate'),
      r: () => (this.mode = 'rotate'),
      i: () => this.insert(),
      insert: () => this.insert(),
      v: () => this.addFromView(),
      u: () => this.setFromView(),
      l: () => this.lookThrough(),
      ',': () => shift(-1),
      '.': () => shift(1),
      delete: () => this.remove(),
      backspace: () => this.remove(),
      escape: () => (this.dragging ? this.cancel() : this.select(null)),
      'ctrl+z': () => this.undo(),
      'ctrl+shift+z': () => this.redo(),
      'ctrl+y': () => this.redo(),
    };
  }

  /** Makes `change` one undo step, or if it throws, leaves all as it was. */
  #edit(change: () => void): void {
    this.#pointer.release();
    this.commit();
    const { selected } = this;
    try {
      change();
    } catch (error) {
      this.cancel();
      throw error;
    }
    this.#show();
    this.#record(selected);
  }

  #record(selectedBefore: number | null): void {
    if (this.#history.commit(selectedBefore)) this.dispatchEvent({ type: 'commit' });
  }

  #travel(direction: 'undo' | 'redo'): void {
    this.#pointer.release();
    this.commit();
    const step = this.#history.travel(direction, this.selected);
    if (!step) return;
    this.select(step.selected !== null && step.selected < this.path.waypoints.length ? step.selected : null);
    this.dispatchEvent({ type: 'commit' });
  }

  #endDrag(): void {
    if (!this.dragging) return;
    this.#pointer.release();
    this.commit();
  }

  #show(): void {
    this.#placeGizmo();
    this.dispatchEvent({ type: 'change' });
  }

  #placeGizmo(): void {
    const index = this.selected;
    this.#shownRevision = this.path.revision;
    this.#gizmo.show(this.#enabled ? index : null);
    if (index === this.helper.selected) return;
    this.helper.selected = index;
    this.dispatchEvent({ type: 'select', index });
  }
}
