import { create } from '../../shared/dom.js';
import { button } from '../button.js';
import type { Documents } from '../documents/Documents.js';
import { Modal } from '../Modal.js';
import { attempt } from '../notices.js';
import { lapOf } from '../ShotDocument.js';
import type { Studio } from '../Studio.js';
import { download } from './download.js';
import { exportNerfstudio } from './exports.js';
import { filmShot, type VideoFormat } from './filmShot.js';
import './video.css';

const SIZES = {
  '640x360': '640 × 360',
  '1280x720': '1280 × 720',
  '1920x1080': '1920 × 1080',
  '2560x1440': '2560 × 1440',
  '3840x2160': '3840 × 2160, 4K',
  '1080x1920': '1080 × 1920, upright',
  '2160x3840': '2160 × 3840, upright 4K',
};

const numberField = (min: number, max: number, value = ''): HTMLInputElement =>
  create('input', { type: 'number', min: `${min}`, max: `${max}`, step: 'any', required: true, value });

/** 23.976, 29.97 and 59.94 are short for a whole rate slowed by 1000/1001. */
function exactRate(typed: number): number {
  const slowed = (Math.round(typed) * 1000) / 1001;
  return !Number.isInteger(typed) && Math.abs(typed - slowed) < 0.005 ? slowed : typed;
}

/** Asks how to render the shot, and shows the progress of that. */
export class VideoDialog {
  readonly #studio: Studio;
  readonly #documents: Documents;
  readonly #modal: Modal;
  readonly #size = create('select', {}, ...Object.entries(SIZES).map(([value, words]) => new Option(words, value)));
  readonly #rate = numberField(1, 120, '30');
  readonly #seconds = numberField(0.001, 3600);
  readonly #progress = create('progress', { ariaLabel: 'Frames rendered' });
  readonly #count = create('output');
  readonly #start = create('button', { className: 'button primary' }, 'Render');
  readonly #nerfstudio = button('Export for nerfstudio instead', () => this.#exportNerfstudio());
  #job: AbortController | undefined;

  constructor(studio: Studio, documents: Documents) {
    const { shot, editor } = studio;
    this.#studio = studio;
    this.#documents = documents;
    this.#size.addEventListener('change', () => {
      const [width, height] = this.#size.value.split('x').map(Number);
      shot.notes = { ...shot.notes, videoSize: [width, height] };
      editor.commit();
    });
    this.#seconds.title = 'In less time than the shot takes, all of it is played faster';
    this.#nerfstudio.title = 'A camera path of this size and rate, for ns-render';
    const fields = { Size: this.#size, 'Frames a second': this.#rate, Seconds: this.#seconds };
    const labels = Object.entries(fields).map(([words, field]) => create('label', {}, words, field));
    const form = create('form', { id: 'video-form' }, ...labels, this.#nerfstudio, this.#progress);
    form.addEventListener('submit', (event) => {
      event.preventDefault();
      if (!this.#job) attempt('Could not render the video', () => this.#render());
    });
    this.#start.setAttribute('form', form.id);
    const cancel = button('Cancel', () => this.#modal.element.close());
    this.#modal = new Modal('video', studio.editor, [form], [this.#count, cancel, this.#start]);
    this.#modal.element.addEventListener('close', () => this.#job?.abort());
  }

  /** Whether it has the canvas and the shot's camera, which the live view must then leave alone. */
  get rendering(): boolean {
    return this.#job !== undefined;
  }

  open(): void {
    const size = this.#studio.shot.videoSize.join('x');
    // A file may name any size.
    if (![...this.#size.options].some(({ value }) => value === size))
      this.#size.add(new Option(size.replace('x', ' × '), size));
    this.#size.value = size;
    this.#seconds.value = String(Number(lapOf(this.#studio.shot.follower).toFixed(3)) || 1);
    this.#count.value = '';
    this.#progress.value = 0;
    this.#modal.show('Render a video');
  }

  get #format(): VideoFormat {
    const [width, height] = this.#studio.shot.videoSize;
    return { width, height, fps: exactRate(this.#rate.valueAsNumber) };
  }

  #exportNerfstudio(): void {
    if (!this.#rate.reportValidity()) return;
    this.#modal.element.close();
    attempt('Could not export for nerfstudio', () =>
      exportNerfstudio(this.#studio.shot, this.#format, this.#documents.current.name),
    );
  }

  async #render(): Promise<void> {
    const duration = this.#seconds.valueAsNumber;
    const onProgress = (progress: number): void => {
      this.#progress.value = progress;
      this.#count.value = `${Math.floor(100 * progress)}%`;
    };
    this.#job = new AbortController();
    const { signal } = this.#job;
    this.#start.disabled = this.#nerfstudio.disabled = this.#size.disabled = true;
    try {
      // A file that is dropped meanwhile waits for its turn.
      await this.#documents.inTurn(async () => {
        const video = await filmShot(this.#studio, { ...this.#format, duration, onProgress, signal });
        download(`${this.#documents.current.name}.mp4`, video, video.type);
      });
    } catch (error) {
      if (!signal.aborted) throw error;
    } finally {
      this.#job = undefined;
      this.#start.disabled = this.#nerfstudio.disabled = this.#size.disabled = false;
      this.#modal.element.close();
    }
  }
}
