import type * as Navcat from 'navcat';
import { Box3, Matrix4, Quaternion, ShapeUtils, Vector3 } from 'three';
import type { Surfaces } from '../obstacles/Surfaces.js';
import { buildNavMesh, type Walker } from './buildNavMesh.js';

/** The plan is scaled to give a walker this height, as navcat's tolerances suit metres. */
const EYE_HEIGHT = 1.6;
/** A patch of floor that joins no other and is under this many square eye heights is a piece of furniture. */
const LEAST_AREA = 1.5;
/** A floor above a point counts as this many times as far from it. */
const OVERHEAD = 4;
/** A place from which a walker cannot see a point counts as this many eye heights further from it. */
const HIDDEN = 8;
/** A point may lie on a surface, so a line of sight stops this share short of it. */
const SHORT = 1e-3;

/** A place on a floor, in the plan's own coordinates, and the polygon that it is on. */
interface Spot {
  readonly ref: Navcat.NodeRef;
  readonly position: Navcat.StraightPathPoint['position'];
}

/** Where a walker's feet can be: a navigation mesh, asked in world coordinates. Its heights are rough. */
export class FloorPlan {
  readonly #navcat: typeof Navcat;
  readonly #mesh: Navcat.NavMesh;
  /** One unit of the plan, in the world. */
  readonly #unit: number;
  readonly #surfaces: Surfaces;
  /** The mesh has Y up, and its origin in the model. */
  readonly #toWorld = new Matrix4();
  readonly #toPlan = new Matrix4();
  readonly #bounds = new Box3();
  readonly #nodes: Navcat.NavMeshNode[];
  /** For each polygon, a number that it shares with those that can be walked to from it. */
  readonly #patches = new Map<Navcat.NodeRef, number>();

  constructor(navcat: typeof Navcat, surfaces: Surfaces, up: Vector3, given: Walker) {
    const { positions, indices } = surfaces.copyTriangles();
    const point = new Vector3();
    const turn = new Quaternion().setFromUnitVectors(new Vector3(0, 1, 0), up);
    this.#unit = given.eyeHeight / EYE_HEIGHT;
    const walker = { eyeHeight: EYE_HEIGHT, radius: given.radius / this.#unit, step: given.step / this.#unit };
    this.#toWorld.compose(point.fromArray(positions, 3 * indices[0]), turn, new Vector3().setScalar(this.#unit));
    this.#toPlan.copy(this.#toWorld).invert();
    for (let at = 0; at < positions.length; at += 3)
      point.fromArray(positions, at).applyMatrix4(this.#toPlan).toArray(positions, at);
    for (const vertex of indices) this.#bounds.expandByPoint(point.fromArray(positions, 3 * vertex));
    this.#navcat = navcat;
    this.#surfaces = surfaces;
    this.#mesh = buildNavMesh(navcat, positions, indices, this.#bounds, walker, this.#unit);
    this.#nodes = this.#dropFurniture();
  }

  get isEmpty(): boolean {
    return this.#nodes.length === 0;
  }

  /**
   * The nearest place on a floor that is at most `reach` to the side, and if possible has the point in sight. A floor is
   * no further for being up to eye height below. Given where a walker comes `from`, only those that it can get to count.
   */
  findFloor(point: Vector3, reach = Infinity, from?: Vector3): Vector3 | undefined {
    const spot = this.#findSpot(point, reach, from && this.#patches.get((this.#findSpot(from, Infinity) as Spot).ref));
    return spot && this.#inWorld(spot.position);
  }

  /** The corners of a short way between two places on the floors, if there is one. */
  findWay(from: Vector3, to: Vector3): Vector3[] | undefined {
    const { findNodePath, findStraightPath, FindNodePathResultFlags, DEFAULT_QUERY_FILTER } = this.#navcat;
    const [start, end] = [from, to].map((point) => this.#findSpot(point, Infinity) as Spot);
    const { flags, path } = findNodePath(
      this.#mesh,
      start.ref,
      end.ref,
      start.position,
      end.position,
      DEFAULT_QUERY_FILTER,
    );
    if (!(flags & FindNodePathResultFlags.COMPLETE_PATH)) return;
    return findStraightPath(this.#mesh, start.position, end.position, path).path.map(({ position }) =>
      this.#inWorld(position),
    );
  }

  /** The two ends of each edge of the floors, which have the floor on the same side. */
  getEdges(): Vector3[][] {
    const { getPolyWallSegments, DEFAULT_QUERY_FILTER } = this.#navcat;
    return this.#nodes.flatMap(({ ref }) => {
      const { segmentVerts, segmentRefs } = getPolyWallSegments(this.#mesh, ref, DEFAULT_QUERY_FILTER, false);
      return segmentRefs.map((_, i) => [6 * i, 6 * i + 3].map((at) => this.#inWorld(segmentVerts, at)));
    });
  }

  #inWorld(numbers: readonly number[], at = 0): Vector3 {
    return new Vector3().fromArray(numbers, at).applyMatrix4(this.#toWorld);
  }

  #findSpot(worldPoint: Vector3, reach: number, patch?: number): Spot | undefined {
    const { queryPolygons, getClosestPointOnPoly, createGetClosestPointOnPolyResult, DEFAULT_QUERY_FILTER } =
      this.#navcat;
    const point = worldPoint.clone().applyMatrix4(this.#toPlan);
    const limits = this.#bounds.clone().expandByScalar(EYE_HEIGHT);
    for (let range = EYE_HEIGHT; ; range *= 3) {
      const around = new Box3(point.clone(), point.clone()).expandByScalar(range + EYE_HEIGHT);
      const box = around.clone().intersect(limits);
      const corners = [...box.min, ...box.max] as Navcat.Heightfield['bounds'];
      let [best, least]: [Spot | undefined, number] = [undefined, Infinity];
      for (const ref of box.isEmpty() ? [] : queryPolygons(this.#mesh, corners, DEFAULT_QUERY_FILTER)) {
        if (patch !== undefined && this.#patches.get(ref) !== patch) continue;
        const { position } = getClosestPointOnPoly(
          createGetClosestPointOnPolyResult(),
          this.#mesh,
          ref,
          point.toArray(),
        );
        const aside = Math.hypot(position[0] - point.x, position[2] - point.z);
        const above = point.y - position[1];
        const distance = Math.hypot(aside, Math.max(above - EYE_HEIGHT, -OVERHEAD * above, 0));
        if (!(aside * this.#unit <= reach && distance < least)) continue;
        const eye = this.#inWorld([position[0], position[1] + EYE_HEIGHT, position[2]]);
        const isHidden = this.#surfaces.cast(eye, worldPoint.clone().lerp(eye, SHORT), 0) < Infinity;
        const cost = distance + (isHidden ? HIDDEN * EYE_HEIGHT : 0);
        if (cost < least) [best, least] = [{ ref, position }, cost];
      }
      if (least <= range || around.containsBox(limits)) return best;
    }
  }

  /** Closes the small patches that join no other, unless none is larger. Returns the polygons that are left. */
  #dropFurniture(): Navcat.NavMeshNode[] {
    const { nodes, links } = this.#mesh;
    const unseen = new Set(nodes.filter(({ allocated }) => allocated));
    const patches: { members: Navcat.NavMeshNode[]; area: number }[] = [];
    for (const seed of unseen) {
      const members = [seed];
      unseen.delete(seed);
      for (const member of members)
        for (const link of member.links) {
          const next = nodes[links[link].toNodeIndex];
          if (unseen.delete(next)) members.push(next);
        }
      for (const { ref } of members) this.#patches.set(ref, patches.length);
      patches.push({ members, area: members.reduce((sum, member) => sum + this.#areaOf(member), 0) });
    }
    const largest = patches.reduce((most, { area }) => Math.max(most, area), 0);
    const least = Math.min(largest, LEAST_AREA * EYE_HEIGHT ** 2);
    for (const { members, area } of patches) for (const member of members) member.flags = area >= least ? 1 : 0;
    return nodes.filter(({ allocated, flags }) => allocated && flags);
  }

  #areaOf({ tileId, polyIndex }: Navcat.NavMeshNode): number {
    const { polys, vertices } = this.#mesh.tiles[tileId];
    return Math.abs(
      ShapeUtils.area(polys[polyIndex].vertices.map((at) => ({ x: vertices[3 * at], y: vertices[3 * at + 2] }))),
    );
  }
}
