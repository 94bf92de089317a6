import { easings } from '../core/easings.js';
import { checkChoice, checkKeys, checkRecord, checkSigned, refuseNull, wrongType } from '../input/check.js';
import { isObject3D, readPoint } from '../input/points.js';
import { openSaved, plainFields, type SavedHeader, savedHeader } from '../path/saved.js';
import { WaypointPath, type WaypointPathJSON } from '../path/WaypointPath.js';
import { Shake, type ShakeOptions } from '../shake/Shake.js';
import type { FollowSettings, PathFollowerOptions } from './settings.js';

/** A saved follower. */
export interface PathFollowerJSON extends SavedHeader {
  path: WaypointPathJSON;
  /** The options, with vectors as arrays and `Infinity` as a string. */
  options: Record<string, unknown>;
  /** The options that held an object or a function, which `fromJSON` has to be given again. */
  unsaved: string[];
  /** Seconds by which the shake runs ahead of the clock. */
  shakeOffset: number;
}

/** A follower's path and settings, as plain data. */
export function saveFollower(path: WaypointPath, settings: FollowSettings, shakeOffset: number): PathFollowerJSON {
  const { easing, lookAt, shake } = settings;
  const options: Record<string, unknown> = {
    ...settings,
    easing: Object.entries(easings).find(([, named]) => named === easing)?.[0] ?? easing,
    lookAt: lookAt && !isObject3D(lookAt) ? readPoint(lookAt, 'lookAt') : lookAt,
    shake: shake?.toJSON(),
  };
  const unsaved = Object.keys(options).filter(
    (name) => isObject3D(options[name]) || typeof options[name] === 'function',
  );
  for (const name in options) {
    if (unsaved.includes(name)) options[name] = undefined;
    else if (options[name] === Infinity) options[name] = 'Infinity';
  }
  return { ...savedHeader('follower'), path: path.toJSON(), options: plainFields(options), unsaved, shakeOffset };
}

/** The path, options and shake offset in a saved follower. `supplied` overrides the saved options. */
export function openFollower(
  json: unknown,
  supplied: PathFollowerOptions,
): [WaypointPath, PathFollowerOptions, number] {
  const fields = ['path', 'options', 'unsaved', 'shakeOffset'];
  const saved = openSaved(json, 'follower', fields);
  checkKeys(saved, 'the saved follower', fields);
  const options = { ...checkRecord(saved.options, 'options') };
  for (const name in options) {
    refuseNull(options[name], name);
    if (options[name] === 'Infinity') options[name] = Infinity;
  }
  if ('shake' in options) options.shake = new Shake(options.shake as ShakeOptions);
  if ('lookAt' in options) options.lookAt = readPoint(options.lookAt, 'lookAt');
  if ('space' in options) wrongType('space', options.space, 'left out of a file');

  checkRecord(supplied, 'options');
  for (const entry of Array.isArray(saved.unsaved) ? saved.unsaved : wrongType('unsaved', saved.unsaved, 'an array')) {
    const name = checkChoice(entry, 'an entry of unsaved', ['easing', 'lookAt', 'space']);
    if (!(name in supplied)) {
      throw new TypeError(
        `${name} could not be saved: give it again in fromJSON's third argument, or null to go without`,
      );
    }
  }
  const pace = supplied.speed || supplied.duration ? { speed: null, duration: null } : {};
  return [
    WaypointPath.fromJSON(saved.path),
    { ...options, ...pace, ...supplied },
    checkSigned(saved.shakeOffset, 'shakeOffset'),
  ];
}
