import type { PathFollowerJSON } from 'three-path-follower';

/** A value as JavaScript source. Text cannot end its quotes, its line or a surrounding script tag. */
function literal(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(literal).join(', ')}]`;
  if (typeof value === 'string') {
    const escaped = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
    return JSON.stringify(value).replace(/[<\u2028\u2029]/g, escaped);
  }
  return typeof value === 'object' && value ? `{ ${fieldsOf(value).join(', ')} }` : String(value);
}

const fieldsOf = (record: object): string[] =>
  Object.entries(record).map(([key, value]) => `${key}: ${literal(value)}`);

/** The options that differ from the defaults, as source. */
function changedFields(options: object, defaults: object): string[] {
  const usual = fieldsOf(defaults);
  return fieldsOf(options).filter((field) => !usual.includes(field));
}

/** Code that plays a saved shot on the user's own `camera`. `blank` is a saved follower with nothing set. */
export function shotCode(saved: PathFollowerJSON, blank: PathFollowerJSON): string {
  const { shake, ...options } = saved.options;
  const argument = (fields: string[]): string => (fields.length ? `, { ${fields.join(', ')} }` : '');
  const pathFields = changedFields({ ...saved.path, waypoints: [] }, blank.path);
  const followerFields = changedFields(options, blank.options).map((field) => field.replace('"Infinity"', 'Infinity'));
  if (shake) followerFields.push(`shake: new Shake(${literal(shake)})`);
  return `import { PathFollower, ${shake ? 'Shake, ' : ''}WaypointPath } from 'three-path-follower';

const path = new WaypointPath([
${saved.path.waypoints.map((waypoint) => `  ${literal(waypoint)},\n`).join('')}]${argument(pathFields)});
const flight = new PathFollower(camera, path${argument(followerFields)});

// In your animation loop, with the seconds since the last frame: flight.update(delta);
`;
}
