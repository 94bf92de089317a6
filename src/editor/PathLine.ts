import { type ColorRepresentation, Vector3 } from 'three';
import { LineMaterial } from 'three/addons/lines/LineMaterial.js';
import { LineSegments2 } from 'three/addons/lines/LineSegments2.js';
import { LineSegmentsGeometry } from 'three/addons/lines/LineSegmentsGeometry.js';
import { clamp } from '../core/range.js';
import type { WaypointPath } from '../path/WaypointPath.js';
import { legCount } from './legs.js';
import { ScreenQuads } from './ScreenQuads.js';
import { markChanged, writeVertex } from './vertices.js';

const MOST_PER_LEG = 48;
/** The legs share this many segments, down to one each. */
const BUDGET = 4096;
/** Past this many legs, a segment spans several. */
const MOST_SEGMENTS = 32768;

const point = /* @__PURE__ */ new Vector3();
const end = /* @__PURE__ */ new Vector3();

/** How many segments to draw a path with. Each leg has a whole number of them, so that corners stay sharp. */
export function segmentCount(path: WaypointPath): number {
  if (path.length === 0) return 0;
  const legs = legCount(path);
  return Math.min(legs * clamp(Math.floor(BUDGET / legs), 1, MOST_PER_LEG), MOST_SEGMENTS);
}

/** The path as a line of constant width on screen. */
export class PathLine extends LineSegments2 {
  readonly quads: ScreenQuads;

  constructor(color: ColorRepresentation, linewidth: number, opacity: number) {
    const transparent = opacity < 1;
    super(undefined, new LineMaterial({ color, linewidth, opacity, transparent, depthWrite: !transparent }));
    this.material.toneMapped = false;
    this.quads = new ScreenQuads(this, { color, opacity, transparent, depthWrite: !transparent }, (quads) => {
      const { array, count } = this.geometry.attributes.instanceStart;
      quads.resize(count);
      for (let i = 0; i < count; i++)
        quads.setBand(i, point.fromArray(array, 6 * i), end.fromArray(array, 6 * i + 3), linewidth);
    });
  }

  /** Traces the path, relative to this object's position. */
  draw(path: WaypointPath): void {
    const count = segmentCount(path);
    if (this.geometry.attributes.instanceStart?.count !== count) {
      this.geometry.dispose();
      this.geometry = new LineSegmentsGeometry().setPositions(new Float32Array(6 * count));
    }
    // The start and the end of each segment lie in turn in one array.
    const { instanceStart } = this.geometry.attributes;
    markChanged(this.geometry, instanceStart);
    for (let i = 0; count > 0 && i <= count; i++) {
      path.getPoint(i / count, point).sub(this.position);
      if (i > 0) writeVertex(instanceStart.array, 2 * i - 1, point);
      if (i < count) writeVertex(instanceStart.array, 2 * i, point);
    }
  }
}
