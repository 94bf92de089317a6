import type { WaypointPath } from 'three-path-follower';
import type { Clearance } from '../authoring/Clearance.js';
import { isClearance } from '../notes.js';
import type { Studio } from '../Studio.js';
import { setPace } from '../timeline/retime.js';
import { type Folder, property, type Range } from './Folder.js';

export const SHAPE_FIELDS = ['tension', 'bias', 'continuity'] as const;
export const SHAPE_RANGE: Range = [-1, 1, 0.01];
/** Takes a waypoint's own shape away, so that it has the path's. */
export const NO_OWN_SHAPE = {
  tension: undefined,
  bias: undefined,
  continuity: undefined,
  handleIn: undefined,
  handleOut: undefined,
};

const PRESETS: Record<string, Pick<WaypointPath, 'tension' | 'alpha' | 'natural'>> = {
  'Catmull-Rom': { tension: 0, alpha: 0.5, natural: false },
  natural: { tension: 0, alpha: 0.5, natural: true },
  'four-point cubic': { tension: -1, alpha: 0, natural: false },
  'straight legs': { tension: 1, alpha: 0.5, natural: false },
};

function presetOf({ tension, bias, continuity, alpha, natural }: WaypointPath): string {
  const match = Object.entries(PRESETS).find(
    ([, preset]) => preset.tension === tension && preset.alpha === alpha && preset.natural === natural,
  );
  return match && !bias && !continuity ? match[0] : 'custom';
}

function applyPreset(path: WaypointPath, name: string): void {
  path.setWaypoints(path.waypoints.map((waypoint) => ({ ...waypoint, ...NO_OWN_SHAPE })));
  path.set({ bias: 0, continuity: 0, ...PRESETS[name] });
}

/** The shape of the whole path, and the speed along it. Returns what keeps the controls up to date. */
export function addPathFolder(panel: Folder, { shot, ghost, world }: Studio, clearance: Clearance): () => void {
  const { path } = shot;
  const folder = panel.folder('Path', true);
  for (const name of SHAPE_FIELDS) folder.slider(name, SHAPE_RANGE, ...property(path, name));
  folder.slider('alpha', [0, 1, 0.01], ...property(path, 'alpha'));
  folder.field(
    'preset',
    () => presetOf(path),
    (name) => applyPreset(path, name),
    Object.keys(PRESETS),
  );
  folder.field('natural', ...property(path, 'natural'));
  folder.field('closed', ...property(path, 'closed'));
  folder.field('plain path', ...property(ghost, 'enabled'));
  const speed = folder.slider(
    'speed',
    [0.01, 50, 0.01],
    () => shot.follower.speed,
    (value) => setPace(shot, 'speed', value),
  );
  folder.field(
    'clearance',
    () => clearance.gap,
    (gap) => {
      if (gap !== 0 && !isClearance(gap))
        throw new RangeError(`it is ${gap}. Give a distance, or 0 for one that suits the shot`);
      shot.notes = { ...shot.notes, clearance: gap || undefined };
    },
  );

  let scale = 0;
  let top = 0;
  return () => {
    // Paths come at any scale, so the slider's range goes by the scene's size. It never shrinks under a drag.
    const digits = Math.round(Math.log10(world.reach.radius));
    if (scale !== 10 ** digits) [scale, top] = [10 ** digits, 0];
    top = Math.max(top, scale, shot.follower.speed);
    speed.min(scale / 1e4).max(top);
    speed.step(scale / 1e4).decimals(Math.max(0, 4 - digits));
  };
}
