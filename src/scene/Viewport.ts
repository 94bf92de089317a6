import type { Object3D, OrthographicCamera, PerspectiveCamera, Vector3 } from 'three';
import { lerp } from '../core/lerp.js';
import { heightOf } from '../math/lens.js';

/** A camera with a zoom. */
export type Lens = PerspectiveCamera | OrthographicCamera;

/** A share of the screen to keep clear at each edge. */
export interface Margins {
  /** A share of the screen's width. */
  readonly left: number;
  /** A share of the screen's width. */
  readonly right: number;
  /** A share of the screen's height. */
  readonly top: number;
  /** A share of the screen's height. */
  readonly bottom: number;
}

/** A camera that is rendered, and the aspect ratio that its views are made for. */
interface Screen {
  readonly lens: Lens | undefined;
  readonly framedFor: number | undefined;
}

/** The stand-in that a director is updating, and the screen that its view goes to. */
let standIn: Lens | undefined;
let standInScreen: Screen | undefined;

/** What a camera shows, to the right of its axis and above it: at a range of 1, or if it is flat, at any range. */
export class Viewport {
  left = -1;
  right = 1;
  bottom = -1;
  top = 1;
  /** Whether the camera is orthographic. */
  isFlat = false;
  /** The lens that it was read for, before any widening for `framedFor`. */
  fov = 0;
  zoom = 1;
  near = 0;
  /** The point that stays where it is as the lens widens. */
  #fixedX = 0;
  #fixedY = 0;

  /**
   * Reads what is shown through a camera with another fov and zoom, on a screen that may be narrower than it was
   * `framedFor`. A hidden canvas, which has no aspect, counts as square.
   */
  read(lens: Lens, fov = (lens as PerspectiveCamera).fov, zoom = lens.zoom, framedFor = 0): this {
    const flat = 'isOrthographicCamera' in lens ? lens : undefined;
    const { aspect, filmOffset, view } = lens as PerspectiveCamera;
    const scale = Math.max(1, framedFor / (aspectOf(lens) || Infinity) || 1) / zoom;
    const height = (flat ? flat.top - flat.bottom || 1 : heightOf(fov)) * scale;
    const width = flat
      ? (flat.right - flat.left || 1) * scale
      : height * (aspect > 0 && aspect < Infinity ? aspect : 1);
    const part = view?.enabled ? view : undefined;
    this.isFlat = !!flat;
    this.fov = fov ?? 0;
    this.zoom = zoom;
    this.near = lens.near;
    this.#fixedX = flat ? (flat.left + flat.right) / 2 : filmOffset / (lens as PerspectiveCamera).getFilmWidth() || 0;
    this.#fixedY = flat ? (flat.top + flat.bottom) / 2 : 0;
    this.left = this.#fixedX + width * ((part ? part.offsetX / part.fullWidth : 0) - 1 / 2);
    this.top = this.#fixedY - height * ((part ? part.offsetY / part.fullHeight : 0) - 1 / 2);
    this.right = this.left + width * (part ? part.width / part.fullWidth : 1);
    this.bottom = this.top - height * (part ? part.height / part.fullHeight : 1);
    return this;
  }

  /** The same for the screen that the camera's view ends up on, which for a stand-in is its director's. */
  readShown(lens: Lens, fov = (lens as PerspectiveCamera).fov, zoom = lens.zoom, framedFor?: number): this {
    const screen = lens === standIn ? standInScreen : undefined;
    return this.read(screen?.lens ?? lens, fov, zoom, screen ? screen.framedFor : framedFor);
  }

  /** Makes this what another viewport shows through a lens that is some times as wide. */
  widen(source: Viewport, factor: number): this {
    const x = source.#fixedX;
    const y = source.#fixedY;
    this.left = lerp(x, source.left, factor);
    this.right = lerp(x, source.right, factor);
    this.bottom = lerp(y, source.bottom, factor);
    this.top = lerp(y, source.top, factor);
    this.isFlat = source.isFlat;
    return this;
  }

  /** Makes this another viewport, less some margins. */
  inset({ left, right, bottom, top, isFlat }: Viewport, margins: Margins): this {
    this.left = left + margins.left * (right - left);
    this.right = right - margins.right * (right - left);
    this.bottom = bottom + margins.bottom * (top - bottom);
    this.top = top - margins.top * (top - bottom);
    this.isFlat = isFlat;
    return this;
  }

  /** Grows to hold another viewport. */
  join({ left, right, bottom, top }: Viewport): this {
    this.left = Math.min(this.left, left);
    this.right = Math.max(this.right, right);
    this.bottom = Math.min(this.bottom, bottom);
    this.top = Math.max(this.top, top);
    return this;
  }

  /** Grows to hold a point with a share of its own size to spare on each side, or a third of the way to the `screen`'s edge. */
  takeIn({ x, y }: { x: number; y: number }, spare: number, screen: Viewport): this {
    const across = spare * (this.right - this.left);
    const above = spare * (this.top - this.bottom);
    this.left = Math.min(this.left, x - Math.min(across, (x - screen.left) / 3));
    this.right = Math.max(this.right, x + Math.min(across, (screen.right - x) / 3));
    this.bottom = Math.min(this.bottom, y - Math.min(above, (y - screen.bottom) / 3));
    this.top = Math.max(this.top, y + Math.min(above, (screen.top - y) / 3));
    return this;
  }

  /** Sets `target` to the point that is shown at a place on the screen, whose x and y go from −1 to 1. Its z is 0. */
  pointAt(x: number, y: number, target: Vector3): Vector3 {
    return target.set(lerp(this.left, this.right, (x + 1) / 2), lerp(this.bottom, this.top, (y + 1) / 2), 0);
  }

  /** From its middle to the nearest edge. */
  get halfSpan(): number {
    return Math.min(this.right - this.left, this.top - this.bottom) / 2;
  }

  /** How far the corners of the near plane are from the camera. A surface any nearer may be cut open. */
  get reach(): number {
    const across = Math.max(-this.left, this.right);
    const above = Math.max(-this.bottom, this.top);
    return this.isFlat ? 0 : this.near * Math.sqrt(1 + across * across + above * above);
  }
}

/** Updates a stand-in, which is framed meanwhile for the screen that shows its view, if that has a lens of the same kind. */
export function showOn(screen: Screen, lens: Lens | undefined, update: () => void): void {
  const outerLens = standIn;
  const outerScreen = standInScreen;
  standIn = lens && screen.lens && 'fov' in lens === 'fov' in screen.lens ? lens : undefined;
  standInScreen = screen;
  try {
    update();
  } finally {
    standIn = outerLens;
    standInScreen = outerScreen;
  }
}

/** The width of a camera's view over its height. */
export function aspectOf(lens: Lens): number {
  return 'aspect' in lens ? lens.aspect : Math.abs((lens.right - lens.left) / (lens.top - lens.bottom));
}

/** The camera that an object is, or else the first that it carries, as a rig does. */
export function findLens(object: Object3D): Lens | undefined {
  if ('isPerspectiveCamera' in object || 'isOrthographicCamera' in object) return object as Lens;
  for (let i = 0; i < object.children.length; i++) {
    const lens = findLens(object.children[i]);
    if (lens) return lens;
  }
}
