import { framesOf, type PathFrames } from '../../path/PathFrames.js';
import type { PathGeometry } from '../../path/PathGeometry.js';
import { rolledStops } from '../../path/UprightFrames.js';
import { ModelAxes } from '../../scene/ModelAxes.js';
import { Placement } from '../Placement.js';
import { agreeOn, type OrientationMode, type ShotSettings } from '../settings.js';
import { LEG_SECONDS } from '../timing/KeySpacing.js';
import { Heading, type HeadingSettings } from './Heading.js';
import { aimedStops, RotationKeys } from './RotationKeys.js';

/** The settings that the waypoints' orientations depend on. */
const KEY_SETTINGS = ['nose', 'top', 'isCamera', 'rotation', 'offset', 'lookAhead', 'wheelbase', 'turnSpeed'] as const;

/** How a shot faces, as far as that is known before its timing is. */
export interface AimPlan {
  readonly settings: ShotSettings;
  readonly frames: PathFrames;
  readonly axes: ModelAxes;
  readonly orientation: OrientationMode;
  /** Whether it sets the object's rotation. */
  readonly turns: boolean;
  /** Whether any waypoint has a `spin`. */
  readonly spins: boolean;
  /** The waypoints' orientations, if it faces by those. */
  readonly keys: RotationKeys | undefined;
}

/** Plans a shot's aim, and takes over the keys of `earlier` if they still hold. */
export function planAim(geometry: PathGeometry, settings: ShotSettings, earlier?: AimPlan): AimPlan {
  const { nose, top, isCamera, rotation } = settings;
  const frames = framesOf(
    geometry,
    geometry.settings.up ?? (isCamera && top.lengthSq() > 0 ? top.clone().normalize() : geometry.up),
  );
  const axes =
    earlier && agreeOn(['nose', 'top'], settings, earlier.settings) ? earlier.axes : new ModelAxes(nose, top);
  const isAimed = aimedStops(geometry).length > 0;
  const orientation = settings.orientation ?? (isAimed ? 'waypoints' : 'path');
  const spins = geometry.stopsWith('spin').length > 0 || !!geometry.endOfLeg(geometry.legCount - 1).spin;
  const plan = { settings, frames, axes, orientation, spins, keys: undefined };
  if (!isAimed || orientation !== 'waypoints') {
    // A path that goes nowhere has no heading to give.
    const hasHeading = geometry.spline.length > 0 || spins || rolledStops(geometry).length > 0;
    return { ...plan, turns: orientation !== 'none' && hasHeading };
  }
  if (earlier?.keys && earlier.frames === frames && agreeOn(KEY_SETTINGS, settings, earlier.settings))
    return { ...plan, turns: true, keys: earlier.keys };

  const looksAhead =
    settings.lookAhead > 0 && geometry.stopsWith('lookAt').some((stop) => geometry.stop(stop).lookAt === 'ahead');
  const speedAt = (_: number, leg: number): number => geometry.legLength(leg) / LEG_SECONDS;
  const placement = placementFor(frames, looksAhead ? settings : { ...settings, lookAhead: 0 }, { speedAt });
  return { ...plan, turns: true, keys: new RotationKeys(placement, axes, rotation === 'smooth') };
}

/** Whether two plans make each leg turn alike, where its waypoints are the same. */
export function turnAlike(a: AimPlan, b: AimPlan): boolean {
  return a.turns === b.turns && !a.keys === !b.keys && (!a.keys || agreeOn(KEY_SETTINGS, a.settings, b.settings));
}

/** What places the object, given how fast the path is travelled. */
export function placementFor(
  frames: PathFrames,
  settings: ShotSettings,
  pace: Pick<HeadingSettings, 'speedAt' | 'waitBetween'>,
): Placement {
  const { lookAhead, wheelbase, offset, isCamera, turnSpeed, orientation } = settings;
  const heading = new Heading(frames, {
    lookAhead,
    wheelbase,
    offset,
    isCamera,
    turnSpeed,
    isFlat: orientation === 'yaw',
    ...pace,
  });
  return new Placement(heading, offset, wheelbase);
}
