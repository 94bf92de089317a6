import { type Object3D, PerspectiveCamera } from 'three';
import { type PathFollowerJSON, WaypointPath } from 'three-path-follower';
import * as mini from 'three-path-follower/mini';
import { DEFAULT_FOV, follow, type ShotDocument } from '../ShotDocument.js';
import { tidy } from '../values.js';

/** A value as JavaScript source. Text cannot end its quotes, its line or a surrounding script tag. */
function literal(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(literal).join(', ')}]`;
  if (typeof value === 'number') return String(tidy(value, 15));
  if (typeof value === 'string') {
    const escaped = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
    return JSON.stringify(value).replace(/[<\u2028\u2029]/g, escaped);
  }
  return typeof value === 'object' && value ? `{ ${fieldsOf(value).join(', ')} }` : String(value);
}

/** A key as source. Written plainly or in quotes, `__proto__` would set the object's prototype. */
function keyOf(key: string): string {
  if (key === '__proto__') return `[${literal(key)}]`;
  return /^[a-z_$][\w$]*$/i.test(key) ? key : literal(key);
}

const fieldsOf = (record: object): string[] =>
  Object.entries(record).map(([key, value]) => `${keyOf(key)}: ${literal(value)}`);

/** The options that differ from the defaults. */
function changedOptions(options: object, defaults: object): object {
  const usual = new Map(Object.entries(defaults));
  const changed = Object.entries(options).filter(([name, value]) => literal(value) !== literal(usual.get(name)));
  return Object.fromEntries(changed.map(([name, value]) => [name, value === 'Infinity' ? Infinity : value]));
}

/** Whether the small entry point has all that a shot uses. It throws for whatever it leaves to the main one. */
function suitsMini({ path }: PathFollowerJSON, pathOptions: object, options: object): boolean {
  try {
    new mini.PathFollower(new PerspectiveCamera(), new mini.WaypointPath(path.waypoints, pathOptions), options).update(
      0,
    );
    return true;
  } catch {
    return false;
  }
}

/** The line that turns the user's model as the studio has, if it has. */
function turnModel(model: Object3D | undefined): string {
  if (!model || Math.abs(model.quaternion.w) === 1) return '';
  return `// The shot was made with the model stood upright like this.\nmodel.quaternion.fromArray(${literal(model.quaternion.toArray())});\n\n`;
}

/** Code that plays a shot on the user's own `camera`. `model` is its scenery. */
export function shotCode(shot: ShotDocument, model?: Object3D): string {
  const saved = shot.toJSON();
  const blank = follow({ path: new WaypointPath(), options: {} }).toJSON();
  const { shake, ...rest } = saved.options;
  const argument = (fields: string[]): string => (fields.length ? `, { ${fields.join(', ')} }` : '');
  const pathOptions = changedOptions({ ...saved.path, waypoints: [] }, blank.path);
  const options = changedOptions(rest, blank.options);
  const [pathFields, followerFields] = [fieldsOf(pathOptions), fieldsOf(options)];
  if (shake) followerFields.push(`shake: new Shake(${literal(shake)})`);
  const entry = !shake && suitsMini(saved, pathOptions, options) ? '/mini' : '';
  // A new follower refuses holds and timed legs that outlast its duration. If the path comes second, the pass grows.
  const outgrown = shot.follower.duration > (shot.options.duration ?? Infinity) + 1e-9;
  const flight = outgrown
    ? `new PathFollower(camera, new WaypointPath()${argument(followerFields)});\nflight.path = path;\nflight.seek(0)`
    : `new PathFollower(camera, path${argument(followerFields)})`;
  return `import { PathFollower, ${shake ? 'Shake, ' : ''}WaypointPath } from 'three-path-follower${entry}';

${turnModel(model)}camera.fov = ${shot.path.waypoints.find(({ fov }) => fov)?.fov ?? DEFAULT_FOV};
camera.updateProjectionMatrix();

const path = new WaypointPath([
${saved.path.waypoints.map((waypoint) => `  ${literal(waypoint)},\n`).join('')}]${argument(pathFields)});
const flight = ${flight};

// In your animation loop, with the seconds since the last frame: flight.update(delta);
`;
}
