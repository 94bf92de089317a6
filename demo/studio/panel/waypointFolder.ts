import { Euler, MathUtils, PerspectiveCamera, Quaternion, Vector3 } from 'three';
import type { Waypoint } from 'three-path-follower';
import type { Studio } from '../Studio.js';
import { pinTiming } from '../timeline/retime.js';
import { Schedule } from '../timeline/Schedule.js';
import { readValues, writeValues } from '../values.js';
import type { Folder } from './Folder.js';
import { NO_OWN_SHAPE, SHAPE_FIELDS, SHAPE_RANGE } from './pathFolder.js';

/** What the controls show while nothing is selected. */
const NONE: Waypoint = { position: new Vector3() };
const NO_VIEW = new PerspectiveCamera();
const AXES = ['x', 'y', 'z'] as const;

const anglesOf = (quaternion: Quaternion): Euler => new Euler().setFromQuaternion(quaternion, 'YXZ');

/** The selected waypoint. Returns what keeps the controls up to date. */
export function addWaypointFolder(panel: Folder, { shot, editor, world, viewpoints }: Studio): () => void {
  const { path } = shot;
  const selected = (): Waypoint => (editor.selected === null ? NONE : path.waypoints[editor.selected]);
  /** Where the waypoint does not say, the controls show what the camera has there. */
  const view = (): PerspectiveCamera => (editor.selected === null ? NO_VIEW : viewpoints.cameraAt(editor.selected));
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
  for (const axis of AXES) {
    const move = (value: number): void => editor.preview({ position: { ...selected().position, [axis]: value } });
    more.field(axis, () => selected().position[axis], move).decimals(3);
  }

  const target = (): Vector3 => {
    const { lookAt, position } = selected();
    if (lookAt && lookAt !== 'ahead') return lookAt;
    return view()
      .getWorldDirection(new Vector3())
      .multiplyScalar(world.reach.radius / 4)
      .add(position);
  };
  for (const axis of AXES) {
    const aim = (value: number): void => editor.preview({ lookAt: { ...target(), [axis]: value } });
    more.field(`look at ${axis}`, () => target()[axis], aim).decimals(3);
  }

  const rollOf = (): number => MathUtils.radToDeg(selected().roll ?? -anglesOf(view().quaternion).z);
  const setRoll = (degrees: number): void => {
    const roll = MathUtils.degToRad(degrees);
    const { lookAt } = selected();
    // `roll` leans a view that faces a point or the path. Any other has its roll in its quaternion.
    if (lookAt || shot.follower.orientation !== 'waypoints') editor.preview({ roll });
    else {
      const { x, y } = anglesOf(view().quaternion);
      editor.preview({ quaternion: new Quaternion().setFromEuler(new Euler(x, y, -roll, 'YXZ')), roll: null });
    }
  };
  more.slider('roll (°)', [-90, 90, 0.5], () => Number(rollOf().toFixed(6)) + 0, setRoll);
  for (const [name, label, range] of [
    ['fov', 'fov (°)', [10, 120, 0.5]],
    ['zoom', 'zoom', [0.25, 4, 0.01]],
  ] as const) {
    more.slider(
      label,
      range,
      () => selected()[name] ?? view()[name],
      (value) => editor.preview({ [name]: value }),
    );
  }
  const noView = { quaternion: null, lookAt: null, roll: null, fov: null, zoom: null };
  more.button('Clear its aim and lens', () => editor.set(noView));

  const setLeg = (duration: number): void => {
    pinTiming(shot);
    editor.preview({ duration });
  };
  const leg = more
    .field(
      'leg to here (s)',
      () => (editor.selected === null ? 0 : new Schedule(shot).legBefore(editor.selected)),
      setLeg,
    )
    .decimals(2);
  // A file's duration stretches a timed shot, holds and all. The field has the seconds that the camera really waits.
  const holdOf = (): number => (selected().hold ?? 0) * new Schedule(shot).stretch;
  const setHold = (hold: number): void => {
    if (new Schedule(shot).stretch !== 1) pinTiming(shot);
    editor.preview({ hold: hold || null });
  };
  more.slider('hold (s)', [0, 10, 0.05], holdOf, setHold);
  const cut = more.field(
    'cut to here',
    () => selected().cut ?? false,
    // With a duration, the camera would wait that long before the cut.
    (cut) => editor.preview({ cut: cut || null, duration: null }),
  );
  const values = more.field(
    'values',
    () => writeValues(selected().values),
    (text) => editor.preview({ values: readValues(text) }),
  );
  values.domElement.querySelector('input')?.setAttribute('placeholder', 'focus: 4, glow: 0.5');

  return () => {
    const index = editor.selected;
    const { name } = selected();
    const count = path.waypoints.length;
    const title = index === null ? `Waypoint: none of ${count} selected` : `Waypoint ${index + 1} of ${count}`;
    // Not `title()`, which would read a name from a file as HTML.
    folder.gui.$title.textContent = name ? `${title}: ${name}` : title;
    for (const control of folder.gui.controllersRecursive()) control.enable(index !== null);
    if (index === 0 && !path.closed) for (const control of [leg, cut]) control.disable();
  };
}
