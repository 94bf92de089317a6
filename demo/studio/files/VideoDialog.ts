import { find } from '../../shared/dom.js';
import { attempt } from '../notices.js';
import { follow, lapOf } from '../ShotDocument.js';
import type { Studio } from '../Studio.js';
import { download } from './download.js';
import { exportNerfstudio } from './exports.js';

const field = <T extends Element = HTMLInputElement>(name: string): T => find<T>(`#video [name=${name}]`);

/** A share of a time that is past its rounding, so that a frame which falls on a cut shows what comes after it. */
const NUDGE = 1e-12;

/** The form's size and frame rate. 23.976, 29.97 and 59.94 are short for a whole rate slowed by 1000/1001. */
function readFormat(): { width: number; height: number; fps: number } {
  const [width, height] = field('size').value.split('x').map(Number);
  const typed = field('rate').valueAsNumber;
  const slowed = (Math.round(typed) * 1000) / 1001;
  return { width, height, fps: !Number.isInteger(typed) && Math.abs(typed - slowed) < 0.005 ? slowed : typed };
}

/** Asks how to render the shot, and renders it with a progress bar. */
export class VideoDialog {
  readonly #studio: Studio;
  readonly #dialog = find<HTMLDialogElement>('#video');
  readonly #progress = find<HTMLProgressElement>('#video progress');
  #job: AbortController | undefined;

  constructor(studio: Studio) {
    this.#studio = studio;
    field('cancel').addEventListener('click', () => this.#dialog.close());
    field('nerfstudio').addEventListener('click', () => {
      if (!field('rate').reportValidity()) return;
      this.#dialog.close();
      attempt('Could not export for nerfstudio', () => exportNerfstudio(studio.shot, readFormat()));
    });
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
    field('seconds').value = String(Number(lapOf(this.#studio.shot.follower).toFixed(3)) || 1);
    field('count').value = '';
    this.#progress.value = 0;
    this.#studio.editor.enabled = false;
    this.#dialog.showModal();
  }

  async #render(): Promise<void> {
    const { stage, shot, views, world } = this.#studio;
    const canvas = stage.renderer.domElement;
    const { width, height, fps: frameRate } = readFormat();
    const frameCount = Math.max(1, Math.round(field('seconds').valueAsNumber * frameRate));
    // A follower and a path of its own, so that the video is the shot as it would be saved now.
    const follower = follow({ path: shot.path.clone(), options: shot.options }, shot.camera);
    const pose = (frame: number): Promise<void> => {
      follower.seek((frame / frameRate) * (1 + NUDGE));
      world.turret.update(1 / frameRate);
      this.#progress.value = (frame + 1) / frameCount;
      field('count').value = `${frame + 1} of ${frameCount}`;
      return world.settle();
    };
    const draw = (): void => {
      // The window may be resized meanwhile, which resizes the canvas.
      if (canvas.width !== width || canvas.height !== height || stage.renderer.getPixelRatio() !== 1) {
        stage.renderer.setDrawingBufferSize(width, height, 1);
      }
      views.drawShot(width, height);
    };

    this.#job = new AbortController();
    const { signal } = this.#job;
    field('render').disabled = field('nerfstudio').disabled = true;
    try {
      const { encodeVideo } = await import('./encodeVideo.js');
      const video = await encodeVideo({ canvas, width, height, frameRate, frameCount, pose, draw, signal });
      if (video) download('shot.mp4', video, 'video/mp4');
    } finally {
      this.#job = undefined;
      field('render').disabled = field('nerfstudio').disabled = false;
      this.#dialog.close();
      stage.resize();
      shot.follower.seek(shot.follower.time);
    }
  }
}
