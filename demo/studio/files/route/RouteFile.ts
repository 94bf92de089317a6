import { chardet } from 'jschardet';
import { Vector3 } from 'three';
import { type ParsedPath, type ParsePathError, parsePath } from 'three-path-follower/formats';
import { follow, type ShotContent } from '../../ShotDocument.js';
import { type Sketch, sketchOf } from '../../sketch.js';
import { presetShaping, type RouteChoices, type Shaping, shapeRoute } from './shapeRoute.js';

/** Only workers have it. */
declare const FileReaderSync: new () => { readAsText(file: Blob, encoding?: string): string };

const MOST_BYTES = 200e6;

/** What a file gives under some choices. It has either a `problem` or an `outline`. */
export interface Preview extends Partial<Omit<ParsedPath, 'waypoints' | 'up' | 'closed'>> {
  readonly shaping?: Shaping;
  readonly problem?: string;
  /** The choice that would settle the problem. */
  readonly option?: ParsePathError['option'];
  readonly outline?: {
    readonly sketch: Sketch;
    readonly rows: number;
    readonly waypoints: number;
    readonly size: number[];
    readonly length: number;
    readonly duration: number;
  };
}

/** A file's text. Short tables give too little to tell more encodings apart; a byte order mark says UTF-16. */
async function decode(file: File): Promise<string> {
  if (file.size > MOST_BYTES) throw new Error(`it is larger than the limit of ${MOST_BYTES / 1e6} MB. Split it`);
  const bytes = new Uint8Array(await file.arrayBuffer());
  const { encoding } = chardet.detect(bytes, { includeEncodings: ['utf-8', 'cp1252'], maxBytes: MOST_BYTES });
  return new FileReaderSync().readAsText(file, encoding ?? undefined);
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
  async preview({ parsing = {}, ...chosen }: RouteChoices, report: (stage: string) => void): Promise<Preview> {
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
      found = { ...facts, shaping };
      if (route.format === 'path' || route.format === 'follower') return found;

      report(`${shaping.smoothing ? 'Smoothing' : 'Joining'} ${rows.length.toLocaleString('en')} points`);
      this.#shot = shapeRoute(route, shaping);
      const follower = follow(this.#shot);
      const { waypoints, length } = follower.path;
      const size = follower.path.getBounds().getSize(new Vector3()).toArray();
      const outline = { sketch: sketchOf(follower, 9), size, length, duration: follower.duration };
      return { ...found, outline: { ...outline, rows: rows.length, waypoints: waypoints.length } };
    } catch (error) {
      return { ...found, ...(error as ParsePathError), problem: (error as Error).message };
    }
  }

  /** As JSON text, the path that was last previewed, or the file itself if it is a saved path or follower. */
  async json(): Promise<string> {
    return this.#shot ? JSON.stringify(this.#shot.path) : this.#text;
  }
}
