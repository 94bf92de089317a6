import { checkBetween, checkBoolean, checkKeys, outOfRange, show, wrongType } from '../input/check.js';
import { checkTimes } from '../path/checkTimes.js';
import { openSaved, type SavedHeader, savedHeader } from '../path/saved.js';
import { PATH_OPTIONS, type WaypointPathOptions } from '../path/settings.js';
import { WaypointPath, type WaypointPathJSON } from '../path/WaypointPath.js';
import { inPart, readWaypoint, type Waypoint, type WaypointInput } from '../path/waypoint.js';
import { joinLists } from './joinLists.js';
import { type Junction, RouteGraph } from './RouteGraph.js';
import { traceRoute } from './traceRoute.js';

/** Options of a `PathNetwork`. All but `oneWay` go to each of its paths. */
export interface PathNetworkOptions extends Omit<WaypointPathOptions, 'closed'> {
  /** Whether lists may be travelled only in their own order: one answer for all, or one for each. Default false. */
  oneWay?: boolean | readonly boolean[];
}

/** Options of `route`. */
export interface RouteOptions {
  /** The names of junctions to keep away from. Default none. */
  avoid?: readonly string[] | ReadonlySet<string>;
  /**
   * The sharpest turn to take at a junction, in radians from 0 to π. Default π, which allows any. Only turns at named
   * waypoints count.
   */
  maxTurn?: number;
}

/** A saved network. */
export interface PathNetworkJSON extends SavedHeader {
  /** A saved path for each list. */
  paths: WaypointPathJSON[];
  /** Whether each may be travelled only in its own order. */
  oneWay: boolean[];
}

/**
 * Roads or tracks that meet. Waypoints that share a `name` are one junction.
 *
 * A list that ends on another at under 60° merges into it smoothly, and the trunk keeps its tangent. At a wider angle,
 * or with a handle, it keeps its direction. A list that ends on the name that it starts with is a closed ring, or a
 * turning loop if its ends are under 60° apart.
 */
export class PathNetwork {
  /** @internal Keeps Vue from wrapping it in a proxy. */
  readonly __v_skip = true;
  #paths: readonly WaypointPath[];
  #oneWay: readonly boolean[];
  #graph: RouteGraph | undefined;

  /** Throws a `RangeError` if one name is at two places. */
  constructor(lists: readonly (readonly WaypointInput[])[], options: PathNetworkOptions = {}) {
    checkKeys(options, 'options', ['oneWay', ...Object.keys(PATH_OPTIONS).filter((name) => name !== 'closed')]);
    const { oneWay, ...pathOptions } = options;
    if (!Array.isArray(lists)) wrongType('lists', lists, 'an array of arrays of waypoints');
    this.#oneWay = readOneWay(oneWay ?? false, lists.length);
    this.#paths = Object.freeze(joinLists(Array.from(lists, readList), pathOptions));
  }

  /** The network that `toJSON` saved. A damaged file is refused. */
  static fromJSON(json: unknown): PathNetwork {
    const saved = openSaved(json, 'network', ['paths', 'oneWay']);
    checkKeys(saved, 'the saved network', ['paths', 'oneWay']);
    const paths = Array.isArray(saved.paths) ? saved.paths : wrongType('paths', saved.paths, 'an array');
    const network = new PathNetwork([]);
    network.#oneWay = readOneWay(saved.oneWay, paths.length);
    network.#paths = Object.freeze(paths.map((path, list) => inPart('path', list, () => WaypointPath.fromJSON(path))));
    network.#currentGraph();
    return network;
  }

  /** A path for each list. Later routes heed any edit of them. */
  get paths(): readonly WaypointPath[] {
    return this.#paths;
  }

  /** Whether each list may be travelled only in its own order. Assign one answer for all, or one for each. */
  get oneWay(): readonly boolean[] {
    return this.#oneWay;
  }

  set oneWay(oneWay: PathNetworkOptions['oneWay']) {
    const read = readOneWay(oneWay ?? false, this.#paths.length);
    if (read.every((answer, list) => answer === this.#oneWay[list])) return;
    this.#oneWay = read;
    this.#graph = undefined;
  }

  /**
   * The shortest way between two named waypoints, as a new path that lies exactly on `paths`. Throws a `RangeError` for
   * an unknown name, or if there is no way through. Waypoints keep their fields, and legs their `speed` and `duration`,
   * in either direction. A leg with a `time` at both ends gets a `duration`, and other times are dropped.
   */
  route(from: string, to: string, options: RouteOptions = {}): WaypointPath {
    checkKeys(options, 'options', ['avoid', 'maxTurn']);
    const maxTurn = checkBetween(options.maxTurn ?? Math.PI, 'maxTurn', 0, Math.PI);
    const avoid = options.avoid ?? [];
    if (!(Array.isArray(avoid) || avoid instanceof Set)) wrongType('avoid', avoid, 'an array or a set of names');
    const graph = this.#currentGraph();
    const find = (name: string, label: string): Junction =>
      graph.junctions.get(name) ??
      (typeof name === 'string' ? outOfRange : wrongType)(label, name, 'the name of a waypoint in the network');
    const start = find(from, 'from');
    const avoided = Array.from(avoid, (name) => find(name, 'an entry of avoid'));
    const links = graph.search(start, find(to, 'to'), new Set(avoided), maxTurn);
    if (!links) {
      const without = avoided.length > 0 ? ` that avoids ${Array.from(avoid, show).join(', ')}` : '';
      const within = maxTurn < Math.PI ? ` with a maxTurn of ${maxTurn}` : '';
      throw new RangeError(`there is no way from ${show(from)} to ${show(to)}${without}${within}`);
    }
    const { up, tolerance } = start.geometry.settings;
    const waypoints = links.length > 0 ? traceRoute(links, graph.isBanked) : [start.geometry.stop(start.stop)];
    return new WaypointPath(waypoints, { up, tolerance });
  }

  /** The paths, as they were joined and have since been edited, and their directions, as plain data. */
  toJSON(): PathNetworkJSON {
    return { ...savedHeader('network'), paths: this.#paths.map((path) => path.toJSON()), oneWay: [...this.#oneWay] };
  }

  #currentGraph(): RouteGraph {
    const geometries = this.#paths.map((path) => path.geometry);
    if (!this.#graph?.geometries.every((geometry, list) => geometry === geometries[list]))
      this.#graph = new RouteGraph(geometries, this.#oneWay);
    return this.#graph;
  }
}

function readList(list: readonly WaypointInput[], index: number): Waypoint[] {
  if (!Array.isArray(list) || list.length === 0) wrongType(`list ${index}`, list, 'an array of one or more waypoints');
  return inPart('list', index, () => {
    const waypoints = Array.from(list, readWaypoint);
    checkTimes(waypoints, 0, waypoints.length);
    return waypoints;
  });
}

function readOneWay(given: unknown, count: number): readonly boolean[] {
  if (!Array.isArray(given)) return Object.freeze(new Array(count).fill(checkBoolean(given, 'oneWay')));
  if (given.length !== count)
    outOfRange('oneWay', given, `true, false, or one of those for each of the ${count} lists`);
  return Object.freeze(Array.from(given, (answer, list) => checkBoolean(answer, `oneWay[${list}]`)));
}
