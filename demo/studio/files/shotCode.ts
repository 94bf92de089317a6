import { WaypointPath } from 'three-path-follower';
import { DEFAULT_FOV, follow, type ShotDocument } from '../ShotDocument.js';

/** A value as JavaScript source. Text cannot end its quotes, its line or a surrounding script tag. */
function literal(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(literal).join(', ')}]`;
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

/** The options that differ from the defaults, as source. */
function changedFields(options: object, defaults: object): string[] {
  const usual = fieldsOf(defaults);
  return fieldsOf(options).filter((field) => !usual.includes(field));
}

/** Code that plays a shot on the user's own `camera`. */
export function shotCode(shot: ShotDocument): string {
  const saved = shot.toJSON();
  const blank = follow({ path: new WaypointPath(), options: {} }).toJSON();
  const { shake, ...options } = saved.options;
  const argument = (fields: string[]): string => (fields.length ? `, { ${fields.join(', ')} }` : '');
  const pathFields = changedFields({ ...saved.path, waypoints: [] }, blank.path);
  const followerFields = changedFields(options, blank.options).map((field) => field.replace('"Infinity"', 'Infinity'));
  if (shake) followerFields.push(`shake: new Shake(${literal(shake)})`);
  // A new follower refuses holds and timed legs that outlast its duration. If the path comes second, the pass grows.
  const outgrown = shot.follower.duration > (shot.options.duration ?? Infinity) + 1e-9;
  const flight = outgrown
    ? `new PathFollower(camera, new WaypointPath()${argument(followerFields)});\nflight.path = path;\nflight.seek(0)`
    : `new PathFollower(camera, path${argument(followerFields)})`;
  return `import { PathFollower, ${shake ? 'Shake, ' : ''}WaypointPath } from 'three-path-follower';

camera.fov = ${shot.path.waypoints.find(({ fov }) => fov)?.fov ?? DEFAULT_FOV};
camera.updateProjectionMatrix();

const path = new WaypointPath([
${saved.path.waypoints.map((waypoint) => `  ${literal(waypoint)},\n`).join('')}]${argument(pathFields)});
const flight = ${flight};

// In your animation loop, with the seconds since the last frame: flight.update(delta);
`;
}
