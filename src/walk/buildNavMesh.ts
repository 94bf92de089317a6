import type * as Navcat from 'navcat';
import type { Box3 } from 'three';

/** The size of whoever walks, in scene units. */
export interface Walker {
  readonly eyeHeight: number;
  readonly radius: number;
  readonly step: number;
}

/** The scene is cut into square cells, so many to a walker's radius. */
export const CELLS_PER_RADIUS = 3;
/** The room that a walker needs overhead, in eye heights. */
const HEADROOM = 1.1;
/** The steepest ramp, in degrees. */
const STEEPEST = 50;
/** Floor that rises by this many steps from one side of a cell to the other is too steep. */
const LEDGE = 1.3;
// Lengths in cells.
/** A tile's side, the margin round it that is rasterized too, and a polygon's longest edge on a slope. */
const TILE = 72;
const BORDER = CELLS_PER_RADIUS + 2;
const LONGEST_EDGE = 12;
/** This many tiles take a few minutes. */
const MOST_TILES = 20_000;

/**
 * The navigation mesh of some triangles, with Y up. navcat's own `generateTiledNavMesh` keeps every tile's cells, which
 * is a gigabyte on a large level, so this runs its steps one tile at a time. `unit` turns the triangles' lengths
 * into the scene's, for an error's message.
 */
export function buildNavMesh(
  navcat: typeof Navcat,
  positions: Float64Array,
  indices: Uint32Array,
  bounds: Box3,
  walker: Walker,
  unit: number,
): Navcat.NavMesh {
  const cell = walker.radius / CELLS_PER_RADIUS;
  const side = TILE * cell;
  const mesh = navcat.createNavMesh();
  mesh.tileWidth = mesh.tileHeight = side;
  bounds.min.toArray(mesh.origin);
  const columns = Math.floor((bounds.max.x - bounds.min.x) / side) + 1;
  const rows = Math.floor((bounds.max.z - bounds.min.z) / side) + 1;
  if (columns * rows > MOST_TILES) {
    const size = [columns, rows].map((tiles) => +(tiles * side * unit).toPrecision(4)).join(' by ');
    throw new RangeError(
      `the scene is ${size}, too large for a radius of ${+(walker.radius * unit).toPrecision(4)}. Leave out any sky or distant ground, or give eyeHeight in the scene's units`,
    );
  }

  const bins = Array.from({ length: columns * rows }, (): number[] => []);
  for (let at = 0; at < indices.length; at += 3) {
    const [a, b, c] = faceUp(positions, indices[at], indices[at + 1], indices[at + 2]);
    const [[left, right], [near, far]] = [0, 2].map((axis) => {
      const tiles = [a, b, c].map((vertex) => (positions[3 * vertex + axis] - mesh.origin[axis]) / side);
      const last = Math.min(Math.max(...tiles) + BORDER / TILE, (axis ? rows : columns) - 1);
      return [Math.max(Math.floor(Math.min(...tiles) - BORDER / TILE), 0), last];
    });
    for (let x = left; x <= right; x++) for (let z = near; z <= far; z++) bins[x + z * columns].push(a, b, c);
  }
  bins.forEach((bin, index) => {
    const [tileX, tileY] = [index % columns, Math.floor(index / columns)];
    const [x, z] = [bounds.min.x + tileX * side - BORDER * cell, bounds.min.z + tileY * side - BORDER * cell];
    const width = side + 2 * BORDER * cell;
    const box: Navcat.Heightfield['bounds'] = [x, bounds.min.y, z, x + width, bounds.max.y + walker.step, z + width];
    const tile = bin.length > 0 && meshTile(navcat, positions, bin, box, walker);
    if (!tile) return;
    const add = (): void => navcat.addTile(mesh, navcat.buildTile({ ...tile, tileX, tileY, tileLayer: 0 }));
    // navcat numbers the first polygon 0, and takes a way onto that for a wall. A tile that replaces another is renumbered.
    if (mesh.nodes.length === 0) add();
    add();
  });
  return mesh;
}

/** A triangle's corners, wound so that it faces up. A floor is a floor whichever side of it is drawn. */
function faceUp(positions: Float64Array, a: number, b: number, c: number): number[] {
  const from = (vertex: number, axis: number): number => positions[3 * vertex + axis] - positions[3 * a + axis];
  return from(b, 2) * from(c, 0) >= from(b, 0) * from(c, 2) ? [a, b, c] : [a, c, b];
}

function meshTile(
  navcat: typeof Navcat,
  positions: Float64Array,
  indices: number[],
  box: Navcat.Heightfield['bounds'],
  { eyeHeight, radius, step }: Walker,
): Omit<Navcat.NavMeshTileParams, 'tileX' | 'tileY' | 'tileLayer'> | undefined {
  const [cellSize, cellHeight] = [radius / CELLS_PER_RADIUS, eyeHeight / 64];
  const [height, climb] = [HEADROOM * eyeHeight, step].map((length) => Math.ceil(length / cellHeight - 1e-6));
  const context = navcat.BuildContext.create();
  const areas = new Uint8Array(indices.length / 3);
  navcat.markWalkableTriangles(positions, indices, areas, STEEPEST);
  const spans = navcat.createHeightfield(TILE + 2 * BORDER, TILE + 2 * BORDER, box, cellSize, cellHeight);
  navcat.rasterizeTriangles(context, spans, positions, indices, areas, climb);
  navcat.filterLowHangingWalkableObstacles(spans, climb);
  navcat.filterWalkableLowHeightSpans(spans, height);
  const open = navcat.buildCompactHeightfield(context, height, climb, spans);
  // Only a tile with slopes needs the ledge filter, short edges and a detail mesh.
  const isSloped = hasSlopes(open, climb);
  if (isSloped) {
    navcat.filterLedgeSpans(spans, height, LEDGE * climb);
    closeSteepLedges(navcat, open, spans);
  }
  navcat.erodeWalkableArea(CELLS_PER_RADIUS, open);
  navcat.buildRegionsMonotone(context, open, BORDER, 8, 400);
  const contours = navcat.buildContours(
    context,
    open,
    1.1,
    isSloped ? LONGEST_EDGE : TILE / 2,
    navcat.ContourBuildFlags.CONTOUR_TESS_WALL_EDGES,
  );
  const polygons = navcat.buildPolyMesh(context, contours, 6);
  if (polygons.nPolys === 0) return;
  polygons.flags.fill(1);
  const detail = isSloped && navcat.buildPolyMeshDetail(context, polygons, open, eyeHeight / 2, step);
  const { vertices, polys } = navcat.polyMeshToTilePolys(polygons);
  return {
    ...(detail ? navcat.polyMeshDetailToTileDetailMesh(polys, detail) : navcat.polysToTileDetailMesh(polys)),
    bounds: polygons.bounds,
    vertices,
    polys,
    cellSize,
    cellHeight,
    walkableHeight: HEADROOM * eyeHeight,
    walkableRadius: radius,
    walkableClimb: step,
  };
}

/**
 * Closes the ledges of `filtered` that have floor all round, as on a ladder or the frame of a bed. Erosion sees to those
 * beside a drop, and closing them first would take a cell more from each side of a stair.
 */
function closeSteepLedges(navcat: typeof Navcat, open: Navcat.CompactHeightfield, filtered: Navcat.Heightfield): void {
  const { cells, spans, areas } = open;
  const isInland = (at: number): boolean =>
    [0, 1, 2, 3].every((way) => navcat.getCon(spans[at], way) !== navcat.NOT_CONNECTED);
  cells.forEach(({ index, count }, column) => {
    for (let span = filtered.spans[column]; span; span = span.next ?? null)
      for (let at = index; !span.area && at < index + count; at++)
        if (spans[at].y === span.max && isInland(at)) areas[at] = 0;
  });
}

/** Whether any two floors of a tile are within a step of each other. If none are, each polygon is flat between its corners. */
function hasSlopes({ spans }: Navcat.CompactHeightfield, climb: number): boolean {
  const levels = new Set<number>();
  for (const { y } of spans) levels.add(y);
  return [...levels].sort((a, b) => a - b).some((level, i, all) => level - all[i - 1] <= climb);
}
