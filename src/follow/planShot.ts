import type { Vector3 } from 'three';
import { KeyedAim } from '../aim/KeyedAim.js';
import { LegCache } from '../aim/LegCache.js';
import { PathAim } from '../aim/PathAim.js';
import { RidingPlacement } from '../aim/RidingPlacement.js';
import { RotationKeys } from '../aim/RotationKeys.js';
import { SlerpAim } from '../aim/SlerpAim.js';
import { hasHeading, hasSpins, looksAhead, type Model, type OrientationMode, upFor } from '../aim/settings.js';
import type { PathShot } from '../modifiers/Trailers.js';
import { framesOf, type PathFrames } from '../path/PathFrames.js';
import { derive, type PathGeometry } from '../path/PathGeometry.js';
import { Shot } from '../play/Shot.js';
import { ModelAxes } from '../scene/ModelAxes.js';
import { hasKeyedValues } from '../timing/KeyedValues.js';
import { KeySpacing, LEG_SECONDS } from '../timing/KeySpacing.js';
import { Timing } from '../timing/Timing.js';
import type { FollowSettings } from './settings.js';

/** How many of the latest shots on a geometry are kept for other followers to share. */
const KEPT = 6;
/** The settings that bear on how each leg is taken, and those of the pace alone. */
const LEG_SETTINGS = [
  'nose',
  'top',
  'isCamera',
  'orientation',
  'rotation',
  'offset',
  'lookAhead',
  'wheelbase',
  'turnSpeed',
  'bank',
  'loop',
] as const;
const PACE_SETTINGS = ['speed', 'duration', 'easing', 'acceleration', 'lateralAcceleration'] as const;

type ShotSettings = Pick<FollowSettings & Model, (typeof LEG_SETTINGS | typeof PACE_SETTINGS)[number]>;

/** A shot of the main entry, with what the next plan may take over from it. */
export class PlannedShot extends Shot implements PathShot {
  readonly settings: ShotSettings;
  readonly orientation: OrientationMode;
  readonly alongPath: PathAim;
  readonly #legs: LegCache;

  /** A `donor` has the same settings for its legs. */
  constructor(geometry: PathGeometry, settings: ShotSettings, donor?: PlannedShot) {
    const frames = framesOf(geometry, upFor(geometry, settings));
    const nose = new ModelAxes(settings.nose, settings.top);
    const isAimed = geometry.hasAny('quaternion', 'lookAt');
    const orientation = settings.orientation ?? (isAimed ? 'waypoints' : 'path');
    const isKeyed = isAimed && orientation === 'waypoints';
    const keys = isKeyed ? planKeys(frames, nose, settings) : undefined;
    const turns = isKeyed || (orientation !== 'none' && hasHeading(geometry));
    const { lateralAcceleration, rotation } = settings;
    const lends = donor?.aim.isKeyed === isKeyed && donor.settings.lateralAcceleration === lateralAcceleration;
    const legs = new LegCache(frames, keys, turns, lateralAcceleration, lends ? donor.#legs : undefined);
    const timing = new Timing(geometry, settings, legs);
    const blends = keys || frames.roll || geometry.hasCuts || hasSpins(geometry) || hasKeyedValues(geometry);
    const spacing = blends ? new KeySpacing(timing) : undefined;
    const alongPath = new PathAim(frames, nose, timing, settings, keys?.placement as RidingPlacement | undefined);
    const keyed =
      keys && spacing && (rotation === 'smooth' ? new KeyedAim(keys, spacing) : new SlerpAim(keys, spacing, rotation));
    super(timing, keyed ?? alongPath, spacing);
    this.settings = settings;
    this.orientation = orientation;
    this.alongPath = alongPath;
    this.#legs = legs;
  }

  /** Whether a later shot faces along one of its legs in the same way, but for how the bends are eased. */
  easesBendsAnew(later: PlannedShot, leg: number): boolean {
    const { geometry } = this.timing;
    const kept = later.timing.geometry.waypoints.indexOf(geometry.stop(leg));
    const isInPlace = kept >= 0 && later.timing.geometry.legLength(kept) === geometry.legLength(leg);
    return isInPlace && !this.aim.isKeyed && agreeOn(LEG_SETTINGS, this.settings, later.settings);
  }
}

const recentShots = (): PlannedShot[] => [];

/** A shot on a geometry: one that is known already, or else one built on `earlier` or another that is alike. */
export function planShot(geometry: PathGeometry, given: ShotSettings, earlier?: PlannedShot): PlannedShot {
  const names = [...LEG_SETTINGS, ...PACE_SETTINGS];
  const shots = derive(geometry, recentShots);
  const known = shots.find((shot) => agreeOn(names, given, shot.settings));
  if (known) return known;
  // A shot outlives its follower, so it must not hold on to that one's objects.
  const settings = Object.fromEntries(names.map((name) => [name, given[name]])) as ShotSettings;
  const donor = [earlier, ...shots].find((shot) => shot && agreeOn(LEG_SETTINGS, settings, shot.settings));
  const shot = new PlannedShot(geometry, settings, donor);
  if (shots.unshift(shot) > KEPT) shots.pop();
  return shot;
}

/** No pace may bear on keys, so their bends are eased for a nominal one. */
function planKeys(frames: PathFrames, nose: ModelAxes, settings: ShotSettings): RotationKeys {
  const geometry = frames.geometry;
  const lookAhead = settings.lookAhead && looksAhead(geometry) ? settings.lookAhead : 0;
  const speedAt = (_: number, leg: number): number => geometry.legLength(leg) / LEG_SECONDS;
  const placement = new RidingPlacement(frames, { ...settings, lookAhead }, { speedAt });
  return new RotationKeys(placement, nose, settings.rotation === 'smooth');
}

function agreeOn(names: readonly (keyof ShotSettings)[], a: ShotSettings, b: ShotSettings): boolean {
  return names.every(
    (name) => a[name] === b[name] || (b[name] && (a[name] as Vector3 | undefined)?.equals?.(b[name] as Vector3)),
  );
}
