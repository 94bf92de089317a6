import { MathUtils } from 'three';
import { FIELD_READERS } from '../../path/waypoint.js';
import type { Cells } from './Cells.js';
import { type Draft, SETTINGS, type Setting } from './fields.js';
import type { Layout } from './layout.js';

function readSetting(cells: Cells, field: Setting, unit = ''): number {
  const value = cells.number(field);
  if (field === 'fov' && unit.startsWith('rad')) return MathUtils.radToDeg(value);
  return field === 'roll' && /^(?:deg|°)/.test(unit) ? MathUtils.degToRad(value) : value;
}

/** Copies the name and the plain numbers of a row into its waypoint. An empty cell leaves its field unset. */
export function readSettings(cells: Cells, { units }: Layout, waypoint: Draft): void {
  if (cells.text('name')) waypoint.name = cells.text('name');
  for (const field of SETTINGS) {
    if (!cells.text(field)) continue;
    waypoint[field] = readSetting(cells, field, units[field]);
    FIELD_READERS[field](waypoint[field], cells.place(field));
  }
}
