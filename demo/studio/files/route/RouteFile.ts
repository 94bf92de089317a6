import { Box3, Vector3 } from 'three';
import type { Waypoint } from 'three-path-follower';
import { type ParsedPath, type ParsePathError, parsePath } from 'three-path-follower/formats';
import type { Report } from '../../Job.js';
import { follow, type ShotContent } from '../../ShotDocument.js';
import { type Sketch, sketchOf } from '../../sketch.js';
import { decode } from './decode.js';
import { type Film, filmsOf, presetShaping, type RouteChoices, type Shaping, shapeRoute } from './shapeRoute.js';

/** What a file gives under some choices. It has either a `problem` or an `outline`. */
export interface Preview extends Partial<Omit<ParsedPath, 'waypoints' | 'up' | 'closed'>> {
  readonly films?: Film[];
  readonly shaping?: Shaping;
  readonly problem?: string;
  /** The choice that would settle the problem. */
  readonly option?: ParsePathError['option'];
  readonly outline?: Outline;
}

/** A shot in a picture and in figures. For a fly-over, the line, the size and the length are the track's. */
interface Outline {
  readonly sketch: Sketch;
  readonly rows: number;
  readonly waypoints: number;
  readonly size: number[];
  readonly length: number;
  readonly duration: number;
}

function outlineOf(shot: ShotContent, rows: readonly Waypoint[], { closed }: Shaping): Outline {
  const follower = follow(shot);
  const { path, duration } = follower;
  const [sketch, line] = [sketchOf(follower, 9), shot.notes?.track?.flat()];
  const counts = { rows: rows.length, waypoints: path.waypoints.length, duration };
  if (!line) return { ...counts, sketch, size: path.getBounds().getSize(new Vector3()).toArray(), length: path.length };
  const size = new Box3().setFromArray(line.flat()).getSize(new Vector3()).toArray();
  const steps = rows.map(({ position }, row) =>
    row || closed ? position.distanceTo((rows.at(row - 1) as Waypoint).position) : 0,
  );
  return { ...counts, sketch: { ...sketch, line }, size, length: steps.reduce((sum, step) => sum + step) };
}

/** A file of routes, in a worker. It is parsed again only when a choice bears on that. */
export class RouteFile {
  readonly #text: Promise<string>;
  #parsed: { options: string; route: ParsedPath } | undefined;
  #shot: ShotContent | undefined;

  constructor(file: File) {
    this.#text = decode(file);
  }

  /** Calls `report` with the name of each stage as it begins. */
  async preview({ parsing = {}, ...chosen }: RouteChoices, report: Report): Promise<Preview> {
    let found: Preview = {};
    this.#shot = undefined;
    try {
      const text = await this.#text;
      report('Finding the route');
      const options = JSON.stringify(parsing);
      if (this.#parsed?.options !== options) this.#parsed = { options, route: parsePath(text, parsing) };
      const { route } = this.#parsed;
      const { waypoints: rows, ...facts } = route;
      const shaping = presetShaping(route, chosen);
      found = { ...facts, shaping, films: filmsOf(route) };
      if (route.format === 'path' || route.format === 'follower') return found;

      report(`${shaping.smoothing ? 'Smoothing' : 'Joining'} ${rows.length.toLocaleString('en')} points`);
      this.#shot = shapeRoute(route, shaping, text);
      return { ...found, outline: outlineOf(this.#shot, rows, shaping) };
    } catch (error) {
      return { ...found, ...(error as ParsePathError), problem: (error as Error).message };
    }
  }

  /** As JSON text, the shot that was last previewed, or the file itself if it is a saved path or follower. */
  async json(): Promise<string> {
    const shot = this.#shot;
    return shot ? JSON.stringify({ ...follow(shot).toJSON(), userData: shot.notes }) : this.#text;
  }
}
