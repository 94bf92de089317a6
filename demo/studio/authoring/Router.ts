import type { Remote } from 'comlink';
import { type InstancedMesh, Matrix4, type Mesh, type Object3D, Vector3 } from 'three';
import type { WaypointFields, WaypointPathOptions } from 'three-path-follower';
import { Job, type Report } from '../Job.js';
import { tell, warn } from '../notices.js';
import type { Studio } from '../Studio.js';
import type { Clearance } from './Clearance.js';
import type { Planner, Routed } from './worker.js';

type Plan = (
  api: Remote<Planner>,
  given: [Float64Array, readonly WaypointFields[], WaypointPathOptions],
  report: Report,
) => Promise<Routed>;

export const startPlanner = (): Worker => new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });

/** The corners of every visible triangle, in world coordinates, which a worker can be sent. */
function cornersOf(roots: readonly Object3D[]): Float64Array {
  const corners: number[] = [];
  const [corner, matrix] = [new Vector3(), new Matrix4()];
  const add = (mesh: Mesh): void => {
    const { index, attributes } = mesh.geometry;
    const instances = (mesh as InstancedMesh).isInstancedMesh ? (mesh as InstancedMesh) : undefined;
    for (let instance = 0; instance < (instances?.count ?? 1); instance++) {
      instances?.getMatrixAt(instance, matrix);
      (instances ? matrix : matrix.identity()).premultiply(mesh.matrixWorld);
      const count = (index ?? attributes.position).count;
      for (let at = 0; at < count - (count % 3); at++)
        corners.push(...mesh.getVertexPosition(index?.getX(at) ?? at, corner).applyMatrix4(matrix));
    }
  };
  for (const root of roots) root.traverseVisible((object) => (object as Mesh).isMesh && add(object as Mesh));
  return new Float64Array(corners);
}

/** Adds the waypoints that take the path round the scenery, in a worker, as one undo step. */
export class Router {
  readonly #studio: Studio;
  readonly #clearance: Clearance;
  readonly #job = new Job<Planner>(startPlanner);
  isBusy = false;

  constructor(studio: Studio, clearance: Clearance) {
    this.#studio = studio;
    this.#clearance = clearance;
  }

  async fly(): Promise<void> {
    const { gap } = this.#clearance;
    const plan: Plan = (api, given, report) => api.fly(...given, gap, report);
    await this.#route(plan, `keeps ${gap} from the scenery`, 'Move a waypoint, or lower the clearance under Path.');
  }

  async walk(): Promise<void> {
    const plan: Plan = (api, given, report) => api.walk(...given, report);
    await this.#route(plan, 'goes on foot, at eye height', 'Put each waypoint over a floor that can be walked to.');
  }

  async #route(plan: Plan, outcome: string, advice: string): Promise<void> {
    const { editor, shot } = this.#studio;
    const { path } = shot;
    editor.commit();
    const { closed, tension, bias, continuity, alpha, natural, clampHeight, up, waypoints, revision } = path;
    const shape = { closed, tension, bias, continuity, alpha, natural, clampHeight, up };
    const { solids } = this.#studio.world;
    this.isBusy = true;
    try {
      const routed = await this.#job.callWithNotice('Reading the scenery', (api, report) =>
        plan(api, [cornersOf(this.#clearance.scenery), waypoints, shape], report),
      );
      if (!routed) return;
      editor.commit();
      if (path.revision !== revision || this.#studio.world.solids !== solids)
        return tell('The shot changed while it was being routed, so the route was not kept.');
      path.setWaypoints(routed.waypoints);
      // With no pace chosen, any length would be rushed through in ten seconds.
      if (routed.speed && !(shot.options.speed ?? shot.options.duration)) shot.set('speed', routed.speed);
      editor.commit();
      const added = routed.waypoints.length - waypoints.length;
      tell(`The path now ${outcome}, with ${added} more waypoint${added === 1 ? '' : 's'}.`);
    } catch (error) {
      warn('Could not route round the scenery', `${(error as Error).message}. ${advice}`);
    } finally {
      this.isBusy = false;
    }
  }
}
