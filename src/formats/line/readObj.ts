import { Vector3 } from 'three';
import { outOfRange } from '../../input/check.js';
import { polylineLength } from '../../math/polyline.js';
import { MAX_WAYPOINTS } from '../../path/waypoint.js';
import { turnYUp } from '../file/axes.js';
import { checkCount } from '../file/limits.js';
import { linesOf } from '../file/lines.js';
import { readDecimal } from '../file/numbers.js';
import type { FileSettings } from '../file/options.js';
import type { Route } from '../file/Route.js';
import { chainSegments, type Segment } from './chainSegments.js';

/** What follows one `o` statement. */
interface ObjObject {
  name: string;
  points: Vector3[];
  segments: Segment[];
}

/** Statements that make a file something other than a line, and what to do about each. */
const NO_LINE: Record<string, string | undefined> = {
  f: 'it is a model, with faces and no lines; export the curve alone, with no bevel, extrusion or fill',
  curv: 'it holds a NURBS curve, which is not read; export the curve as a mesh',
};

/** The words of each statement, with the number of its first line. A backslash carries a statement on to the next. */
function* statementsOf(text: string): Generator<[number, string[]]> {
  let [first, words]: [number, string[]] = [0, []];
  for (const [number, line] of linesOf(text)) {
    const code = line.replace(/#.*/, '').trimEnd();
    const goesOn = code.endsWith('\\');
    if (!words.length) first = number;
    for (const word of (goesOn ? code.slice(0, -1) : code).split(/\s+/, MAX_WAYPOINTS + 2)) if (word) words.push(word);
    checkCount(words.length - 1, 'points');
    if (goesOn || !words.length) continue;
    yield [first, words];
    words = [];
  }
  if (words.length) yield [first, words];
}

/** The lines of an OBJ file or, if it has only vertices, those of each object in their order. */
export function readObj(text: string, { up }: FileSettings): Route[] {
  const vertices: Vector3[] = [];
  const objects: ObjObject[] = [{ name: '', points: [], segments: [] }];
  const firstLines = new Map<string, number>();
  let segmentCount = 0;
  for (const [line, [word, ...values]] of statementsOf(text)) {
    const place = `line ${line}`;
    const keyword = word.toLowerCase();
    const object = objects[objects.length - 1];
    if (keyword === 'o') checkCount(objects.push({ name: values.join(' '), points: [], segments: [] }), 'objects');
    else if (keyword === 'v') {
      const [x, y, z] = [...'xyz'].map((axis, index) => readDecimal(values[index], `${place}: ${axis}`));
      checkCount(vertices.push(new Vector3(x, y, z)), 'points');
      object.points.push(vertices[vertices.length - 1]);
    } else if (keyword === 'l') {
      if (values.length < 2) throw new TypeError(`${place}: a line needs two vertices; the file may be cut off`);
      segmentCount += values.length - 1;
      checkCount(segmentCount, 'segments');
      const ends = values.map((value) => {
        // A texture coordinate may follow a slash, and a negative index counts back from the last vertex.
        const index = readDecimal(value.split('/')[0], `${place}: a vertex`);
        const vertex = vertices[index < 0 ? vertices.length + index : index - 1];
        return vertex ?? outOfRange(`${place}: a vertex`, index, `one of the ${vertices.length} above it`);
      });
      for (let index = 1; index < ends.length; index++) object.segments.push([ends[index - 1], ends[index]]);
    } else if (Object.hasOwn(NO_LINE, keyword) && !firstLines.has(keyword)) firstLines.set(keyword, line);
  }

  const hasLines = objects.some(({ segments }) => segments.length);
  for (const [keyword, first] of firstLines) if (!hasLines) throw new TypeError(`line ${first}: ${NO_LINE[keyword]}`);
  const lines = objects.flatMap(({ name, points, segments }) =>
    (hasLines ? chainSegments(points, segments) : [points]).flatMap((chain) => (chain.length ? { name, chain } : [])),
  );
  if (!lines.length) throw new RangeError('its lines have no length');
  return lines.map(({ name, chain }) => ({
    name,
    length: polylineLength(chain),
    read() {
      const waypoints = chain.map((position) => ({ position }));
      if (up === 'z') waypoints.forEach(turnYUp);
      return { waypoints, up, ignored: [...firstLines.keys()] };
    },
  }));
}
