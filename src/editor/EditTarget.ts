import type { WaypointChange } from '../path/waypoint.js';
import type { PathHelper } from './PathHelper.js';

/** What dragging and the arrow keys do to the selected waypoint. */
export type EditMode = 'translate' | 'rotate';

/** The part of `PathEditor` that the pointer and the keys use. It is an interface so that they need not import it. */
export interface EditTarget {
  readonly helper: PathHelper;
  readonly enabled: boolean;
  readonly selected: number | null;
  mode: EditMode;
  select(index: number | null): void;
  insert(distance?: number): void;
  preview(fields: WaypointChange): void;
  commit(): void;
}
