import { type PathFollowerJSON, type Waypoint, type WaypointInput, WaypointPath } from 'three-path-follower';
import { parseWaypointTable } from 'three-path-follower/formats';
import { follow, readSavedShot, type ShotContent } from '../ShotDocument.js';
import { type Axes, aimAlongNose, turnYUp } from './axes.js';

const MOST_BYTES = 200e6;

/** Unlike `file.text()`, a FileReader also reads the UTF-16 that spreadsheets save. */
function readText(file: File): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = () => reject(reader.error);
    reader.readAsText(file);
  });
}

/** A shot that goes along a path again and again. It throws if no follower can play it. */
export function shotAlong(path: WaypointPath): ShotContent {
  if (!path.waypoints.length) throw new Error('it has no waypoints');
  const shot: ShotContent = { path, options: { loop: 'repeat' } };
  follow(shot);
  return shot;
}

function shotThrough(waypoints: readonly Waypoint[], { nose }: Axes): ShotContent {
  return shotAlong(new WaypointPath(aimAlongNose(waypoints, nose)));
}

/** A saved follower, a saved path, or a list of waypoints: bare, or the only list in an object. */
function readJSON(json: Record<string, unknown> | null, axes: Axes): ShotContent {
  if (json?.format === 'three-path-follower/path') return shotAlong(WaypointPath.fromJSON(json));
  if (json?.format !== undefined) return readSavedShot(json as unknown as PathFollowerJSON);
  const lists = Array.isArray(json) ? [json] : Object.values(json ?? {}).filter(Array.isArray);
  if (lists.length !== 1) throw new Error('it is not a saved shot, a saved path or a list of waypoints');
  const { waypoints } = new WaypointPath(lists[0] as WaypointInput[]);
  return shotThrough(axes.zUp ? turnYUp(waypoints) : waypoints, axes);
}

/** Reads a `.json` file, or any other as a table. */
export async function readShot(file: File, axes: Axes): Promise<ShotContent> {
  if (file.size > MOST_BYTES) throw new Error(`it is larger than the limit of ${MOST_BYTES / 1e6} MB`);
  const text = await readText(file);
  if (/\.json$/i.test(file.name)) return readJSON(JSON.parse(text), axes);
  return shotThrough(parseWaypointTable(text, { up: axes.zUp ? 'z' : 'y' }), axes);
}
