import { checkChoice, checkKeys, checkRecord, checkSigned, wrongType } from '../input/check.js';
import { openOptions, saveOptions } from '../input/options.js';
import { openSaved, type SavedHeader, savedHeader } from '../path/saved.js';
import { savePath, WaypointPath, type WaypointPathJSON } from '../path/WaypointPath.js';
import { FOLLOW_OPTIONS, type FollowSettings, type PathFollowerOptions } from './settings.js';

/** A saved follower, of version 2. Version 1 has no `wheelbase`, `framedFor`, `"wait"` or `"camera"`. */
export interface PathFollowerJSON extends SavedHeader {
  /** The whole path. */
  path: WaypointPathJSON;
  /**
   * The options, with vectors as arrays and `Infinity` as a string. One that is absent has its default. `shake` is a
   * record of `ShakeOptions`.
   */
  options: Record<string, unknown>;
  /**
   * Which of `easing`, `lookAt`, `space` and `camera` held an object or a function. `fromJSON` throws unless it is
   * given each again, or `null` to go without.
   */
  unsaved: string[];
  /** Seconds by which the shake runs ahead of the clock. */
  shakeOffset: number;
  /** Anything of your own. `fromJSON` passes over it. */
  userData?: unknown;
}

/** A follower's path and settings, as plain data. */
export function saveFollower(path: WaypointPath, settings: FollowSettings, shakeOffset: number): PathFollowerJSON {
  const unsaved: string[] = [];
  const options = saveOptions(FOLLOW_OPTIONS, { ...settings, modifiers: undefined }, unsaved);
  return { ...savedHeader('follower'), path: savePath(path), options, unsaved, shakeOffset };
}

/** The path, options and shake offset in a saved follower. `supplied` overrides the saved options. */
export function openFollower(
  json: unknown,
  supplied: PathFollowerOptions,
): [WaypointPath, PathFollowerOptions, number] {
  const fields = ['path', 'options', 'unsaved', 'shakeOffset'];
  const saved = openSaved(json, 'follower', fields);
  checkKeys(saved, 'the saved follower', [...fields, 'userData']);
  const options = openOptions(FOLLOW_OPTIONS, saved.options);

  checkRecord(supplied, 'options');
  for (const entry of Array.isArray(saved.unsaved) ? saved.unsaved : wrongType('unsaved', saved.unsaved, 'an array')) {
    const name = checkChoice(entry, 'an entry of unsaved', ['easing', 'lookAt', 'space', 'camera']);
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
