import type { Object3D, Vector3 } from 'three';
import type { PathGeometry } from '../path/PathGeometry.js';
import { defaultForward } from '../scene/facing.js';
import { Shot } from './Shot.js';
import { agreeOn, SHOT_DEFAULTS, type ShotOptions, type ShotSettings } from './settings.js';

/** How many of the latest shots on a geometry are kept for other followers to share. */
const KEPT = 6;
/** The settings that cost most to change, as all the stretches depend on them. */
const COSTLY = ['orientation', 'nose', 'turnSpeed', 'lateralAcceleration', 'loop'] as const;

const recentShots = (): Shot[] => [];

/** A shot on a geometry: one that is known already, or one built on the nearest that is, or else on `earlier`. */
export function planShot(geometry: PathGeometry, settings: ShotSettings, earlier?: Shot): Shot {
  const shots = geometry.derive(recentShots);
  const names = Object.keys(settings) as (keyof ShotSettings)[];
  const known = shots.find((shot) => agreeOn(names, settings, shot.settings));
  if (known) return known;
  const donor =
    earlier?.geometry === geometry ? earlier : shots.find((shot) => agreeOn(COSTLY, settings, shot.settings));
  const shot = new Shot(geometry, settings, donor ?? earlier);
  if (shots.unshift(shot) > KEPT) shots.pop();
  return shot;
}

/** The settings of a shot for an object, by default with a follower's default options. */
export function shotSettings(
  object: Object3D,
  options: Partial<ShotOptions & { forward: Vector3; camera: Object3D }> &
    Pick<ShotOptions, keyof typeof SHOT_DEFAULTS> = SHOT_DEFAULTS,
  top: Vector3 = object.up.clone(),
): ShotSettings {
  return {
    speed: options.speed,
    duration: options.duration,
    loop: options.loop,
    easing: options.easing,
    acceleration: options.acceleration,
    lateralAcceleration: options.lateralAcceleration,
    turnSpeed: options.turnSpeed,
    orientation: options.orientation,
    rotation: options.rotation,
    lookAhead: options.lookAhead,
    wheelbase: options.wheelbase,
    bank: options.bank,
    offset: options.offset,
    nose: options.forward ?? defaultForward(options.camera ?? object),
    top,
    isCamera: 'isCamera' in (options.camera ?? object),
  };
}
