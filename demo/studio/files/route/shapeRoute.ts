import { fitWaypoints, WaypointPath } from 'three-path-follower';
import type { ParsedPath, ParsePathOptions } from 'three-path-follower/formats';
import { type Axis, aimAlongNose, areSquare, moveWaypoints, turnOf, USUAL_NOSE } from '../../axes.js';
import type { ShotContent } from '../../ShotDocument.js';
import { shotAlong } from '../shotAlong.js';
import { captureOf } from './captureOf.js';
import { flyOverShot } from './flyOverShot.js';
import { isPhotos, presetClosed, presetSmoothing, presetUp, steadiestAxis } from './presets.js';
import { tourShot } from './tourShot.js';

/** What a route can become: the camera's own path, a film of a rider on it, or a calm tour of a capture's views. */
export type Film = 'route' | 'flyOver' | 'tour';

const FLY_OVER_SECONDS = 60;

/** How a file's route becomes a shot. A choice that does not apply to the file is undefined. */
export interface Shaping {
  readonly film?: Film;
  readonly seconds?: number;
  readonly recordedPace?: boolean;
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

/** What a route can become, with the preset first. */
export function filmsOf(parsed: ParsedPath): Film[] {
  const { waypoints, origin } = parsed;
  if (isPhotos(parsed)) return ['tour', 'route'];
  if (waypoints.every(({ position }) => position.equals(waypoints[0].position))) return ['route'];
  const isAimed = waypoints.some(({ quaternion, lookAt }) => quaternion || lookAt);
  return origin && !isAimed ? ['flyOver', 'route'] : ['route', 'flyOver'];
}

/** The user's choices, with a preset for each that applies and has not been made. */
export function presetShaping(parsed: ParsedPath, chosen: Shaping): Shaping {
  const films = filmsOf(parsed);
  const film = films.find((film) => film === chosen.film) ?? films[0];
  const up = parsed.up === 'y' ? (chosen.up ?? presetUp(parsed)) : undefined;
  if (film === 'tour') return { film, up };
  const closed = chosen.closed ?? presetClosed(parsed);
  if (film === 'route') {
    const smoothing = chosen.smoothing ?? presetSmoothing(parsed);
    return { film, up, closed, smoothing, ...presetBody(parsed, up, chosen) };
  }
  const isTimed = parsed.waypoints.some(({ time }) => time !== undefined);
  const recordedPace = isTimed ? (chosen.recordedPace ?? false) : undefined;
  return { film, up, closed, recordedPace, seconds: chosen.seconds ?? FLY_OVER_SECONDS };
}

/** The shot that a route becomes. `text` is the file that it was parsed from. */
export function shapeRoute(parsed: ParsedPath, shaping: Shaping, text: string): ShotContent {
  const { film, seconds, recordedPace, up = '+Y', nose = '−Z', top = '+Y', closed, smoothing } = shaping;
  const upright = up === '+Y' ? parsed.waypoints : moveWaypoints(parsed.waypoints, turnOf(up));
  if (film === 'flyOver')
    return flyOverShot(upright, { closed, duration: seconds, pace: recordedPace ? 'recorded' : 'even' });
  const waypoints = aimAlongNose(upright, nose, top);
  const shot =
    film === 'tour'
      ? tourShot(waypoints)
      : shotAlong(new WaypointPath(smoothing ? fitWaypoints(waypoints, { closed }) : waypoints, { closed }));
  return { ...shot, notes: { capture: captureOf({ ...parsed, waypoints }, up, text) } };
}
