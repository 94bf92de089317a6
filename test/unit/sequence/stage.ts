import { PerspectiveCamera } from 'three';
import { Sequence } from 'three-path-follower';

export const WIDE = [
  { position: [20, 8, 20], lookAt: [0, 1, 0], fov: 50, name: 'far' },
  { position: [12, 6, 18], lookAt: [0, 1, 0] },
  { position: [4, 5, 16], lookAt: [0, 1, 0], fov: 40, name: 'nearer' },
];
export const CLOSE = [
  { position: [4, 1, 3], lookAt: [0, 1, 0], fov: 30 },
  { position: [-3, 2, 4], lookAt: [0, 1, 0], name: 'face' },
];
export const RAIL = [
  [0, 2, -9],
  [5, 2, -7],
  [9, 3, -2],
];

/** Three shots, from 0 to 4, 3 to 6 and 6 to 8 seconds. */
export const SHOTS = [
  { path: WIDE, duration: 4, name: 'wide' },
  { path: CLOSE, duration: 3, blend: 1, name: 'close' },
  { path: RAIL, duration: 2, name: 'rail' },
];

export const film = (shots = SHOTS, options = {}, camera = new PerspectiveCamera(60)) =>
  new Sequence(camera, shots, options);

/** All that a sequence shows. */
export const viewOn = ({ object, values }) => [
  ...object.position.toArray(),
  ...object.quaternion.toArray().map((part) => part * Math.sign(object.quaternion.w)),
  object.fov,
  object.zoom,
  ...Object.keys(values)
    .sort()
    .map((name) => values[name]),
];

export const gapBetween = (a, b) =>
  a.length === b.length ? Math.max(...a.map((part, i) => Math.abs(part - b[i]))) : Infinity;

/** Collects a sequence's events: a shot's name, a waypoint as `shot.index`, each marked if backwards, or the type. */
export function record(sequence) {
  const events = [];
  const note = (text, direction) => events.push(direction > 0 ? text : `back ${text}`);
  sequence.addEventListener('shot', ({ name, direction }) => note(name, direction));
  sequence.addEventListener('waypoint', ({ shot, index, direction }) => note(`${shot}.${index}`, direction));
  for (const type of ['loop', 'finished']) sequence.addEventListener(type, () => events.push(type));
  return events;
}
