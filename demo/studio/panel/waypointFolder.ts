import { Vector3 } from 'three';
import type { Waypoint } from 'three-path-follower';
import { DEFAULT_FOV } from '../ShotDocument.js';
import type { Studio } from '../Studio.js';
import type { Folder } from './Folder.js';
import { NO_OWN_SHAPE, SHAPE_FIELDS, SHAPE_RANGE } from './pathFolder.js';

/** What the controls show while nothing is selected. */
const NONE: Waypoint = { position: new Vector3() };

/** The selected waypoint. Returns what keeps the controls up to date. */
export function addWaypointFolder(panel: Folder, { shot, editor }: Studio): () => void {
  const { path } = shot;
  const selected = (): Waypoint => (editor.selected === null ? NONE : path.waypoints[editor.selected]);
  const folder = panel.folder('Waypoint', true);
  for (const name of SHAPE_FIELDS) {
    folder.slider(
      `${name} here`,
      SHAPE_RANGE,
      () => selected()[name] ?? path[name],
      (value) => editor.preview({ [name]: value }),
    );
  }
  folder.button("Use the path's shape", () => editor.set(NO_OWN_SHAPE));

  const more = folder.folder('Name, place, lens and timing');
  more.field(
    'name',
    () => selected().name ?? '',
    (name) => editor.preview({ name: name || null }),
  );
  for (const axis of ['x', 'y', 'z'] as const) {
    const move = (value: number): void => editor.preview({ position: { ...selected().position, [axis]: value } });
    more.field(axis, () => selected().position[axis], move).decimals(3);
  }
  more.slider(
    'fov (°)',
    [10, 120, 1],
    () => selected().fov ?? DEFAULT_FOV,
    (fov) => editor.preview({ fov }),
  );
  more.slider(
    'hold (s)',
    [0, 10, 0.1],
    () => selected().hold ?? 0,
    (hold) => editor.preview({ hold: hold || null }),
  );
  more.button('Clear its orientation and fov', () => editor.set({ quaternion: null, lookAt: null, fov: null }));

  return () => {
    const index = editor.selected;
    const { name } = selected();
    const count = path.waypoints.length;
    const title = index === null ? `Waypoint: none of ${count} selected` : `Waypoint ${index + 1} of ${count}`;
    // Not `title()`, which would read a name from a file as HTML.
    folder.gui.$title.textContent = name ? `${title}: ${name}` : title;
    for (const control of folder.gui.controllersRecursive()) control.enable(index !== null);
  };
}
