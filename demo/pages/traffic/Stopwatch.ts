/** Milliseconds between readings. Browsers round their clocks, so a reading is the mean of many runs. */
const INTERVAL = 500;

/** Shows how many milliseconds a job takes. */
export class Stopwatch {
  readonly #display: HTMLElement;
  #spent = 0;
  #runs = 0;
  #since = performance.now();

  constructor(display: HTMLElement) {
    this.#display = display;
  }

  time(job: () => void): void {
    const start = performance.now();
    job();
    const end = performance.now();
    this.#spent += end - start;
    this.#runs++;
    if (end - this.#since >= INTERVAL) this.#show((this.#spent / this.#runs).toFixed(2));
  }

  /** Forgets the runs so far, for when the job has changed. */
  reset(): void {
    this.#show('–');
  }

  #show(reading: string): void {
    this.#display.textContent = reading;
    this.#spent = this.#runs = 0;
    this.#since = performance.now();
  }
}
