import { proxy, type Remote, wrap } from 'comlink';
import { working } from './notices.js';

/** Takes the name of each stage of some work, as it begins. */
export type Report = (stage: string) => void;

/** A worker, called through comlink. It starts when it is first needed, and again after it is stopped. */
export class Job<Api> {
  readonly #start: () => Worker;
  #running: { worker: Worker; api: Remote<Api>; ended: Promise<undefined>; end: () => void } | undefined;

  constructor(start: () => Worker) {
    this.#start = start;
  }

  /** Resolves to what `ask` does, or to undefined if the worker is stopped first. */
  call<Result>(ask: (api: Remote<Api>) => Promise<Result>): Promise<Result | undefined> {
    if (!this.#running) {
      const worker = this.#start();
      let end = (): void => {};
      const ended = new Promise<undefined>((resolve, reject) => {
        end = () => resolve(undefined);
        worker.onerror = () => {
          reject(new Error('a part of the studio did not load. Check the connection, and reload the page'));
          this.stop();
        };
      });
      this.#running = { worker, api: wrap<Api>(worker), ended, end };
    }
    return Promise.race([ask(this.#running.api), this.#running.ended]);
  }

  /** As `call`, under a notice that shows what `report` is told, and can cancel the work. */
  callWithNotice<Result>(
    text: string,
    ask: (api: Remote<Api>, report: Report) => Promise<Result>,
  ): Promise<Result | undefined> {
    const words = new Text(text);
    const report = proxy((stage: string) => void words.replaceData(0, words.length, stage));
    return working(
      words,
      this.call((api) => ask(api, report)),
      () => this.stop(),
    );
  }

  stop(): void {
    this.#running?.worker.terminate();
    this.#running?.end();
    this.#running = undefined;
  }
}
