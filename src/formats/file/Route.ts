import type { Quaternion, Vector3 } from 'three';
import type { WaypointFields } from '../../path/waypoint.js';
import type { GeoOrigin } from '../geo/Projection.js';
import type { FieldColumns } from '../table/headings.js';

/** A waypoint while its file is being read. */
export type Draft = WaypointFields<Vector3, Quaternion>;

/** What a reader makes of one route: the fields of a `ParsedPath` that its format has. */
export interface RouteContent {
  waypoints: Draft[];
  /** Left out where the file does not say, so that a repeated first point decides. */
  closed?: boolean;
  origin?: GeoOrigin;
  ignored?: string[];
  up?: 'y' | 'z';
  headings?: string[];
  columns?: FieldColumns;
}

/** One of the routes in a file. Only the one that is picked is read, so a fault in the times of another does no harm. */
export interface Route {
  /** Empty if the file gives it none. */
  name: string;
  /** Only ever compared with the other routes of the file. */
  length: number;
  read(): RouteContent;
}

/** The routes of a file that can hold only one. */
export const onlyRoute = (read: Route['read']): Route[] => [{ name: '', length: 0, read }];

/** The keys of a record that are not among those that were `read`. */
export const otherKeys = (record: object, read: readonly string[]): string[] =>
  Object.keys(record).filter((key) => !read.includes(key));
