import { fitWaypoints, WaypointPath } from 'three-path-follower';
import type { ParsedPath, ParsePathOptions } from 'three-path-follower/formats';
import type { ShotContent } from '../../ShotDocument.js';
import { shotAlong } from '../shotAlong.js';
import { type Axis, aimAlongNose, areSquare, turnUpright, USUAL_NOSE } from './axes.js';
import { presetClosed, presetSmoothing, presetUp, steadiestAxis } from './presets.js';

/** How a file's route becomes a shot. A choice that does not apply to the file is undefined. */
export interface Shaping {
  readonly up?: Axis;
  readonly nose?: Axis;
  readonly top?: Axis;
  readonly closed?: boolean;
  readonly smoothing?: boolean;
}

/** What the user has chosen for one file. The rest is preset from the file itself. */
export interface RouteChoices extends Shaping {
  readonly parsing?: Pick<ParsePathOptions, 'pick' | 'columns' | 'timeUnit' | 'decimal'>;
}

function presetBody(parsed: ParsedPath, up: Axis | undefined, chosen: Shaping): Pick<Shaping, 'nose' | 'top'> {
  // Camera formats say how their cameras face.
  if (!parsed.headings.length || !parsed.waypoints.some(({ quaternion }) => quaternion)) return {};
  // In a Y-up world it is taken for one of three's cameras, which may well look straight down.
  const steadiest = up && up !== '+Y' ? steadiestAxis(parsed, up).axis : '+Y';
  const clashes = chosen.nose && !areSquare(chosen.nose, steadiest);
  const top = chosen.top ?? (clashes ? USUAL_NOSE[steadiest] : steadiest);
  return { top, nose: chosen.nose && areSquare(chosen.nose, top) ? chosen.nose : USUAL_NOSE[top] };
}

/** The user's choices, with a preset for each that applies and has not been made. */
export function presetShaping(parsed: ParsedPath, chosen: Shaping): Shaping {
  const up = parsed.up === 'y' ? (chosen.up ?? presetUp(parsed)) : undefined;
  return {
    up,
    ...presetBody(parsed, up, chosen),
    closed: chosen.closed ?? presetClosed(parsed),
    smoothing: chosen.smoothing ?? presetSmoothing(parsed),
  };
}

/** The shot along a parsed route. */
export function shapeRoute(
  parsed: ParsedPath,
  { up = '+Y', nose = '−Z', top = '+Y', closed, smoothing }: Shaping,
): ShotContent {
  const waypoints = aimAlongNose(turnUpright(parsed.waypoints, up), nose, top);
  return shotAlong(new WaypointPath(smoothing ? fitWaypoints(waypoints, { closed }) : waypoints, { closed }));
}
