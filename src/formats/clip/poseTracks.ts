import type { AnimationClip, KeyframeTrack, Object3D } from 'three';
import { checkFinite, outOfRange, show } from '../../input/check.js';
import { findInLineage, parseTrackName } from './trackNames.js';

/** A track that bears on an object's world pose. */
interface PoseTrack {
  readonly track: KeyframeTrack;
  /** The index, in the object's lineage, of the node that it drives. */
  readonly depth: number;
  /** What it drives there, such as `position` or `rotation[y]`. */
  readonly property: string;
}

const TRANSFORM = ['position', 'quaternion', 'rotation', 'scale', 'matrix'];
const LENS = ['fov', 'zoom'];

/** The tracks that drive the transform of a node in a lineage, or the lens of its last. Throws if there are none. */
export function poseTracks(clip: AnimationClip, lineage: readonly Object3D[]): PoseTrack[] {
  const object = lineage[lineage.length - 1];
  const found: PoseTrack[] = [];
  for (const track of clip.tracks) {
    const name = parseTrackName(track.name);
    const { propertyName = '', propertyIndex } = name;
    const depth = findInLineage(name, lineage);
    const isOwn = lineage[depth] === object;
    const zooms = isOwn && LENS.includes(propertyName) && 'isCamera' in object && propertyName in object;
    if (depth < 0 || !(zooms || TRANSFORM.includes(propertyName))) continue;
    checkKeyframes(track);
    found.push({ track, depth, property: propertyIndex ? `${propertyName}[${propertyIndex}]` : propertyName });
  }
  if (found.length > 0) return found;
  const names = clip.tracks.map((track) => show(track.name));
  const listed = names.length > 4 ? `${names.slice(0, 4).join(', ')} and ${names.length - 4} more` : names.join(', ');
  throw new RangeError(
    `the clip ${show(clip.name)} does not move, turn or zoom ${show(object.name || object.uuid)}, ` +
      `itself or through a parent; its tracks are ${listed || 'none'}`,
  );
}

function checkKeyframes({ name, times, values }: KeyframeTrack): void {
  const label = `track ${show(name)}:`;
  if (!(values.length > 0 && values.length % times.length === 0))
    outOfRange(`${label} the number of values`, values.length, `a multiple of its ${times.length} keys`);
  const badValue = values.findIndex((value) => !Number.isFinite(value));
  if (badValue >= 0) checkFinite(values[badValue], `${label} value ${badValue}`);
  const badTime = times.findIndex((time, key) => !Number.isFinite(time) || time < times[key - 1]);
  if (badTime >= 0) outOfRange(`${label} time ${badTime}`, times[badTime], 'finite, and not before the one before');
}
