import { find } from '../../shared/dom.js';
import { attempt } from '../notices.js';
import { follow } from '../ShotDocument.js';
import type { Studio } from '../Studio.js';
import { download } from './download.js';

const field = <T extends Element = HTMLInputElement>(name: string): T => find<T>(`#video [name=${name}]`);

/** Asks how to render the shot, and renders it with a progress bar. */
export class VideoDialog {
  readonly #studio: Studio;
  readonly #dialog = find<HTMLDialogElement>('#video');
  readonly #progress = find<HTMLProgressElement>('#video progress');
  #job: AbortController | undefined;

  constructor(studio: Studio) {
    this.#studio = studio;
    field('cancel').addEventListener('click', () => this.#dialog.close());
    this.#dialog.addEventListener('close', () => {
      this.#job?.abort();
      studio.editor.enabled = true;
    });
    this.#dialog.addEventListener('submit', (event) => {
      event.preventDefault();
      if (!this.#job) attempt('Could not render the video', () => this.#render());
    });
  }

  /** Whether it has the canvas and the shot's camera, which the live view must then leave alone. */
  get rendering(): boolean {
    return this.#job !== undefined;
  }

  open(): void {
    const { duration, loop } = this.#studio.shot.follower;
    field('seconds').value = (duration * (loop === 'pingpong' ? 2 : 1) || 1).toFixed(2);
    field('count').value = '';
    this.#progress.value = 0;
    this.#studio.editor.enabled = false;
    this.#dialog.showModal();
  }

  async #render(): Promise<void> {
    const { stage, shot, views, world } = this.#studio;
    const canvas = stage.renderer.domElement;
    const [width, height] = field('size').value.split('x').map(Number);
    const frameRate = field('rate').valueAsNumber;
    const frameCount = Math.max(1, Math.round(field('seconds').valueAsNumber * frameRate));
    // A follower and a path of its own, so that the video is the shot as it would be saved now.
    const follower = follow({ path: shot.path.clone(), options: shot.options }, shot.camera);
    const draw = (frame: number): void => {
      follower.seek(frame / frameRate);
      world.turret.update(1 / frameRate);
      // The window may be resized meanwhile, which resizes the canvas.
      if (canvas.width !== width || canvas.height !== height) stage.renderer.setDrawingBufferSize(width, height, 1);
      views.drawShot(width, height);
      this.#progress.value = (frame + 1) / frameCount;
      field('count').value = `${frame + 1} of ${frameCount}`;
    };

    this.#job = new AbortController();
    field('render').disabled = true;
    try {
      const { encodeVideo } = await import('./encodeVideo.js');
      const video = await encodeVideo({ canvas, width, height, frameRate, frameCount, draw, signal: this.#job.signal });
      if (video) download('shot.mp4', video, 'video/mp4');
    } finally {
      this.#job = undefined;
      field('render').disabled = false;
      this.#dialog.close();
      stage.resize();
      shot.follower.seek(shot.follower.time);
    }
  }
}
