import { type Box3, BufferAttribute, BufferGeometry, Sphere } from 'three';
import { checkBetween, checkKeys, checkPositive } from '../input/check.js';
import type { PathGeometry } from '../path/PathGeometry.js';
import { asPath, type PathInput, type WaypointPath } from '../path/WaypointPath.js';
import { DrawnRange } from './DrawnRange.js';
import { FINENESS, Profile, type ShapeInput } from './Profile.js';
import { RingPlanner } from './RingPlanner.js';
import { Surface } from './Surface.js';
import { carryWidths, type KeptWidths, readWidths, widestOf, widthAlong } from './widths.js';

/** Options of `SweepGeometry`. `null` gives an option's default. */
export interface SweepGeometryOptions {
  /** What the shape is scaled by: a number, or one for each waypoint. Default 1. It may taper to 0. */
  width?: number | ArrayLike<number> | null;
  /**
   * The cross-section, with x to the left and y up. Default: a flat strip from x = 0.5 to −0.5, which faces up. A
   * `Shape` is closed, and may have holes. Points are closed only if the last is the first. A closed outline faces
   * outward and an open one up, in either order. Twelve sides look round, and eight have hard edges.
   */
  shape?: ShapeInput | null;
  /**
   * How far the mesh may be from the true surface, in scene units. Default: 1/500 of the widest cross-section, but at
   * least a millionth of the path's length.
   */
  tolerance?: number | null;
}

/** What a sweep was last built from. */
interface Source extends KeptWidths {
  readonly geometry: PathGeometry | undefined;
  readonly shape: ShapeInput;
  readonly tolerance: number | undefined;
}

const STRIP: ShapeInput = [
  [0.5, 0],
  [-0.5, 0],
];
/** The default tolerance is at least this share of the path's length, so that a thread along a long path stays light. */
const FINEST = 1e-6;

/**
 * A road, rail, tube or ribbon on a path's frames. `u` runs across it from 0 to 1, and `v` is the distance along it. It
 * closes without a seam, breaks at a cut, and has open ends. In a bend that is tighter than half the width, the outside
 * is rounded and the inside is mitred. Stretches that run closer together than the width overlap. On a slope a mitre
 * lies midway between its two edges' heights, and edges over half the width apart pass one above the other instead.
 */
export class SweepGeometry extends BufferGeometry {
  /** @internal Keeps Vue from wrapping it in a proxy. */
  readonly __v_skip = true;
  #path: WaypointPath;
  #source: Source = { geometry: undefined, widths: 1, shape: STRIP, tolerance: undefined };
  #surface!: Surface;
  #range!: DrawnRange;
  #from = 0;
  #to = Infinity;

  /** Throws a `TypeError` or `RangeError` for a bad option. A path with no length gives no triangles. */
  constructor(path: PathInput = [], options: SweepGeometryOptions = {}) {
    super();
    this.#path = asPath(path);
    this.update(options);
  }

  /** The path that it follows. */
  get path(): WaypointPath {
    return this.#path;
  }

  /**
   * Draws only the stretch between two distances along the path, and rebuilds nothing. On a closed path it may cross
   * the seam. With no arguments, all is drawn again. Rays hit only what is drawn.
   */
  setRange(from = 0, to = Infinity): this {
    checkBetween(from, 'from', -Infinity, Infinity);
    this.#to = checkBetween(to, 'to', -Infinity, Infinity);
    this.#from = from;
    this.#range.set(from, to);
    return this;
  }

  /**
   * Builds it again if the path has been edited or there are `changes`, and returns whether it did. The range stays, and
   * each width stays with its waypoint, also through a removal that is undone. Attributes that you added, such as
   * tangents or colours, are dropped with the old vertices: add them again when it returns true.
   */
  update(changes?: SweepGeometryOptions): boolean {
    const { geometry } = this.#path;
    if (changes === undefined && geometry === this.#source.geometry) return false;
    const source = this.#read(changes ?? {}, geometry);
    const widest = widestOf(source.widths);
    const profile = new Profile(source.shape, source.tolerance && source.tolerance / widest);
    const tolerance = source.tolerance ?? Math.max(FINENESS * profile.size * widest, FINEST * this.#path.length);
    const plan = geometry && new RingPlanner(geometry, profile, widthAlong(geometry, source.widths), tolerance);
    const surface = new Surface(plan?.rings ?? [], plan?.isLoop ?? false, profile);
    // Renderers free the old buffers, and take the new ones at the next frame.
    this.dispose();
    this.attributes = {};
    this.morphAttributes = {};
    this.setAttribute('position', new BufferAttribute(surface.positions, 3));
    this.setAttribute('normal', new BufferAttribute(surface.normals, 3));
    this.setAttribute('uv', new BufferAttribute(surface.uvs, 2));
    this.computeBoundingBox();
    this.boundingSphere = (this.boundingBox as Box3).getBoundingSphere(new Sphere());
    this.#adopt(source, surface);
    return true;
  }

  /** Copies a geometry. A copy of a sweep follows the same path, and has a range of its own. */
  override copy(other: BufferGeometry): this {
    super.copy(other);
    if (!(#source in other)) return this;
    this.#path = other.#path;
    this.#from = other.#from;
    this.#to = other.#to;
    this.#adopt(other.#source, other.#surface);
    return this;
  }

  #read(changes: SweepGeometryOptions, geometry: PathGeometry | undefined): Source {
    checkKeys(changes, 'options', ['width', 'shape', 'tolerance']);
    const old = this.#source;
    const { width, shape = old.shape, tolerance = old.tolerance } = changes;
    return {
      ...(width === undefined
        ? carryWidths(old, old.geometry, geometry)
        : { widths: readWidths(width ?? 1, geometry?.waypoints.length ?? 0) }),
      geometry,
      shape: shape ?? STRIP,
      tolerance: tolerance == null ? undefined : checkPositive(tolerance, 'tolerance'),
    };
  }

  #adopt(source: Source, surface: Surface): void {
    this.#source = source;
    this.#surface = surface;
    this.#range = new DrawnRange(this, surface, source.geometry?.closed ?? false);
    this.#range.set(this.#from, this.#to);
  }
}
