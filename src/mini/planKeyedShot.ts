import { Aim } from '../aim/Aim.js';
import { KeyedAim } from '../aim/KeyedAim.js';
import { LegTurns } from '../aim/LegTurns.js';
import { Placement } from '../aim/Placement.js';
import { RotationKeys } from '../aim/RotationKeys.js';
import { hasHeading, looksAhead, type Model, upFor } from '../aim/settings.js';
import type { BaseSettings } from '../follow/baseSettings.js';
import type { PathGeometry } from '../path/PathGeometry.js';
import { UprightFrames } from '../path/UprightFrames.js';
import { Shot } from '../play/Shot.js';
import { ModelAxes } from '../scene/ModelAxes.js';
import { KeySpacing } from '../timing/KeySpacing.js';
import { Timing } from '../timing/Timing.js';
import { needsMainEntry } from './leaveToMain.js';

/** The shot of `/mini`: one that faces as its waypoints say, or leaves that to a live `lookAt`. */
export function planKeyedShot(geometry: PathGeometry, settings: BaseSettings, model: Model): Shot {
  const isAimed = geometry.hasAny('quaternion', 'lookAt');
  if (looksAhead(geometry) || (!(isAimed || settings.lookAt) && hasHeading(geometry)))
    needsMainEntry('Facing along the path');
  if (geometry.hasAny('up')) needsMainEntry("A waypoint's up");
  if (settings.loop === 'wait') needsMainEntry('A live feed');
  const placement = new Placement(new UprightFrames(geometry, upFor(geometry, model)));
  const nose = new ModelAxes(model.nose, model.top);
  const keys = isAimed ? new RotationKeys(placement, nose, true) : undefined;
  const turns = new LegTurns(placement.frames, keys, true);
  const timing = new Timing(geometry, settings, { angleOn: (leg) => turns.angleOn(leg) });
  const spacing = new KeySpacing(timing);
  return new Shot(timing, keys ? new KeyedAim(keys, spacing) : new Aim(placement, nose), spacing);
}
