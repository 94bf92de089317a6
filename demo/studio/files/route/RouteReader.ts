import type { Preview } from './RouteFile.js';
import type { RouteChoices } from './shapeRoute.js';
import type { RouteReply, RouteRequest } from './worker.js';

/** The page's side of a `RouteFile`, whose work is done in a worker. Ask one thing at a time. */
export class RouteReader {
  readonly #worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
  readonly #file: File;
  readonly #report: (stage: string) => void;

  /** `report` is called with the name of each stage of the work. */
  constructor(file: File, report: (stage: string) => void) {
    this.#file = file;
    this.#report = report;
  }

  preview(choices: RouteChoices): Promise<Preview> {
    return this.#ask({ file: this.#file, choices }) as Promise<Preview>;
  }

  json(): Promise<string> {
    return this.#ask({ file: this.#file }) as Promise<string>;
  }

  /** Stops any work, whose promise then never settles. */
  dispose(): void {
    this.#worker.terminate();
  }

  #ask(request: RouteRequest): Promise<Preview | string> {
    return new Promise((resolve, reject) => {
      this.#worker.onmessage = ({ data }: MessageEvent<RouteReply>) =>
        'stage' in data ? this.#report(data.stage) : resolve(data.answer);
      this.#worker.onerror = () =>
        reject(new Error('the reader did not load. Check the connection, and reload the page'));
      this.#worker.postMessage(request);
    });
  }
}
