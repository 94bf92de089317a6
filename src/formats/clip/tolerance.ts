import { checkKeys, checkLimit } from '../../input/check.js';

/** How far a copy of a move may stray from it. `Infinity` sets no limit. */
export interface ClipTolerance {
  /** In scene units. */
  position?: number;
  /** In radians. */
  rotation?: number;
  /** In degrees. */
  fov?: number;
  /** As a share of the zoom. */
  zoom?: number;
}

/** A tolerance, checked and complete. */
export type Limits = Readonly<Required<ClipTolerance>>;

/** Reads options whose only one is `tolerance`: a number for all its parts, or a record of some of them. */
export function readTolerance(options: { tolerance?: number | ClipTolerance }, defaults: Limits): Limits {
  checkKeys(options, 'options', ['tolerance']);
  const tolerance = options.tolerance ?? {};
  if (typeof tolerance !== 'object') {
    checkLimit(tolerance, 'tolerance');
    return { position: tolerance, rotation: tolerance, fov: tolerance, zoom: tolerance };
  }
  checkKeys(tolerance, 'tolerance', Object.keys(defaults));
  const read = (part: keyof Limits): number => checkLimit(tolerance[part] ?? defaults[part], `tolerance.${part}`);
  return { position: read('position'), rotation: read('rotation'), fov: read('fov'), zoom: read('zoom') };
}
