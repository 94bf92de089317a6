import { Vector3 } from 'three';
import { WaypointPath } from 'three-path-follower';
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
  readonly outline?: {
    readonly sketch: Sketch;
    readonly rows: number;
    readonly waypoints: number;
    readonly size: number[];
    /** The size and the length are the rider's, in a fly-over. */
    readonly length: number;
    readonly duration: number;
  };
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
      const follower = follow(this.#shot);
      const { waypoints } = follower.path;
      const track = this.#shot.notes?.track?.flatMap((take) =>
        take.map((position, step) => ({ position, cut: step === 0 })),
      );
      const line = track ? new WaypointPath(track) : follower.path;
      const size = line.getBounds().getSize(new Vector3()).toArray();
      const outline = {
        sketch: { ...sketchOf(follower, 9), ...(track && { line: track.map(({ position }) => position) }) },
        size,
        length: line.length,
        duration: follower.duration,
      };
      return { ...found, outline: { ...outline, rows: rows.length, waypoints: waypoints.length } };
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
