import { proxy } from 'comlink';
import { WaypointPath } from 'three-path-follower';
import type { PathEditor } from 'three-path-follower/editor';
import { create } from '../../../shared/dom.js';
import { button } from '../../button.js';
import { Job } from '../../Job.js';
import { Modal } from '../../Modal.js';
import { explain } from '../../notices.js';
import { readSavedShot, type ShotContent } from '../../ShotDocument.js';
import { drawSketch } from '../../sketch.js';
import { shotAlong } from '../shotAlong.js';
import { choiceFields, inStudioWords } from './choiceFields.js';
import type { Preview } from './RouteFile.js';
import type { RouteChoices, Shaping } from './shapeRoute.js';
import type { RouteReader } from './worker.js';
import './preview.css';

/** Of the ignored columns. The rest are under Columns. */
const MOST_NAMED = 10;

const { format: number } = new Intl.NumberFormat('en', {
  maximumSignificantDigits: 3,
  maximumFractionDigits: 0,
  roundingPriority: 'morePrecision',
} as Intl.NumberFormatOptions);

function describe({ outline, origin, shaping, ignored = [] }: Preview): string[] {
  if (!outline) return [];
  const { rows, waypoints, length, duration, size } = outline;
  const unit = origin ? ' m' : '';
  const source = rows === waypoints ? '' : ` from ${number(rows)} points`;
  const more = ignored.length > MOST_NAMED ? ` and ${ignored.length - MOST_NAMED} more` : '';
  return [
    `${number(waypoints)} waypoints${source}, ${number(length)}${unit} long, ${number(duration)} s`,
    ...(shaping?.film === 'flyOver' ? ['The camera follows a marker along the track. The video shows both.'] : []),
    `${number(size[0])} by ${number(size[2])}${unit} on the ground, and ${number(size[1])}${unit} high. Blue marks the camera’s top.`,
    ...(ignored.length ? [`Ignored: ${ignored.slice(0, MOST_NAMED).join(', ')}${more}`] : []),
  ];
}

/** What a file of routes has become. */
export interface OpenedRoute {
  readonly shot: ShotContent;
  /** Whether the file is a saved path or follower. */
  readonly isSaved: boolean;
  /** Whether it has a waypoint for each of a recording's points. */
  readonly isRaw: boolean;
}

/** Shows what one file gives, with the choices for that file alone. Nothing of it outlasts the file. */
export class RouteDialog {
  readonly #file: File;
  readonly #reader = new Job<RouteReader>(
    () => new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' }),
  );
  readonly #modal: Modal;
  readonly #picture = create('canvas', { width: 800, height: 500, role: 'img', ariaLabel: 'The route' });
  readonly #facts = create('div');
  readonly #fields = create('fieldset');
  readonly #stage = create('span', {}, 'Reading the file');
  readonly #progress = create('p', { role: 'status' }, create('progress', { ariaLabel: 'Progress' }), this.#stage);
  readonly #accept = button('Open', () => this.#acceptWhenReady());
  #work = Promise.resolve();
  #chosen: RouteChoices = {};
  /** What the preview shows. A saved file has none. */
  #shaping: Shaping | undefined;
  #resolve: (route: OpenedRoute | undefined) => void = () => {};
  #reject: (error: unknown) => void = () => {};

  constructor(file: File, editor: PathEditor) {
    this.#file = file;
    const body = [create('div', {}, this.#picture, this.#facts), this.#fields];
    const cancel = button('Cancel', () => this.#resolve(undefined));
    this.#accept.classList.add('primary');
    this.#accept.disabled = true;
    this.#modal = new Modal('preview', editor, body, [create('div', {}, this.#progress), cancel, this.#accept]);
    this.#modal.element.addEventListener('close', () => this.#resolve(undefined));
  }

  /** Resolves to the route, or to undefined if the user cancels. Rejects if no choice could make the file readable. */
  async ask(): Promise<OpenedRoute | undefined> {
    this.#modal.show(`Open ${this.#file.name}`);
    try {
      return await new Promise((resolve, reject) => {
        [this.#resolve, this.#reject] = [resolve, reject];
        this.#run(() => this.#refresh());
      });
    } finally {
      this.#reader.stop();
      this.#modal.element.close();
      this.#modal.element.remove();
    }
  }

  #run(work: () => Promise<void>): void {
    this.#setBusy(true);
    this.#work = work().catch(this.#reject);
  }

  /** Pressing Open ends the typing in a field, so the preview of what was typed may only just have begun. */
  async #acceptWhenReady(): Promise<void> {
    await this.#work;
    const isValid = [...this.#fields.querySelectorAll('input')].every((field) => field.reportValidity());
    if (isValid && !this.#accept.disabled && this.#modal.element.open) this.#run(() => this.#finish());
  }

  #setBusy(busy: boolean): void {
    this.#modal.element.ariaBusy = String(busy);
    this.#progress.hidden = !busy;
    this.#fields.disabled = busy;
  }

  async #refresh(focusLabel?: string | null): Promise<void> {
    const report = proxy((stage: string) => void this.#stage.replaceChildren(stage));
    const preview = await this.#reader.call((reader) => reader.preview(this.#file, this.#chosen, report));
    if (!preview) return;
    const { format, problem, outline } = preview;
    // What the studio saved leaves nothing to choose, and may have no waypoints yet.
    if ((format === 'path' || format === 'follower') && (!problem || problem.endsWith('no waypoints')))
      return this.#finish();
    this.#shaping = preview.shaping;
    const fields = choiceFields(preview, this.#chosen, (chosen) => {
      const label = document.activeElement?.ariaLabel;
      this.#chosen = chosen;
      this.#run(() => this.#refresh(label));
    });
    const fault = problem && inStudioWords(problem);
    if (fault && !fields.length) throw new Error(fault);

    this.#picture.getContext('2d')?.reset();
    this.#picture.hidden = !outline;
    if (outline) drawSketch(this.#picture, outline.sketch);
    const lines = describe(preview).map((line) => create('p', {}, line));
    this.#facts.replaceChildren(...(fault ? [create('p', { role: 'alert' }, explain(fault))] : lines));
    const wasUnfolded = this.#fields.querySelector('details')?.open;
    this.#fields.replaceChildren(...fields);
    if (wasUnfolded) this.#fields.querySelector('details')?.setAttribute('open', '');
    this.#setBusy(false);
    this.#accept.disabled = !outline;
    const controls = [...this.#fields.querySelectorAll<HTMLElement>('select, input')];
    (controls.find(({ ariaLabel }) => ariaLabel === focusLabel) ?? this.#accept).focus();
  }

  async #finish(): Promise<void> {
    this.#stage.textContent = 'Opening';
    this.#accept.disabled = true;
    const text = await this.#reader.call((reader) => reader.json());
    if (!text) return;
    const json = JSON.parse(text);
    const shaping = this.#shaping;
    this.#resolve({
      shot: json.format.endsWith('/follower') ? readSavedShot(json) : shotAlong(WaypointPath.fromJSON(json)),
      isSaved: !shaping,
      isRaw: shaping?.film === 'route' && !shaping.smoothing,
    });
  }
}
