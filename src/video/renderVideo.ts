import { checkBetween, checkKeys, checkPositive, checkWhole, outOfRange, wrongType } from '../input/check.js';
import { encodeVideo } from './encodeVideo.js';

/** Options of `renderVideo`. */
export interface RenderVideoOptions {
  /** In seconds. It is rounded to a whole number of frames, of which there is at least one. */
  duration: number;
  /** Frames a second. Default 30. For 29.97, give `30000 / 1001`. */
  fps?: number | null;
  /** An even number of pixels. Default: the canvas's width, or what keeps its shape at the given `height`. */
  width?: number | null;
  /** An even number of pixels. Its default is like that of `width`. */
  height?: number | null;
  /** Called after each frame with the share that is done, up to 1. Default none. */
  onProgress?: ((progress: number) => void) | null;
  /** Cancels it. The promise then rejects with the signal's reason. Default none. */
  signal?: AbortSignal | null;
}

/** No canvas is larger, in pixels. */
const LONGEST_SIDE = 32_768;

/** H.264, which plays everywhere, takes only even sizes. */
const even = (pixels: number): number => 2 * Math.max(Math.floor(pixels / 2), 1);

/**
 * Films a canvas as an MP4, frame by frame, so that a slow machine takes longer but drops nothing. For frame n it calls
 * `draw(n / fps)`, and awaits that. A canvas of another size than the video is scaled to fit inside it. It needs the
 * package mediabunny, and rejects with a plain message if the browser cannot encode such a video.
 *
 * The codec is H.264 where the browser can encode that, and otherwise VP9 or AV1. The video has no sound, and is kept
 * in memory until it is done.
 */
export async function renderVideo(
  canvas: HTMLCanvasElement | OffscreenCanvas,
  draw: (time: number) => unknown,
  options: RenderVideoOptions,
): Promise<Blob> {
  if (typeof canvas?.getContext !== 'function') wrongType('canvas', canvas, 'a canvas, such as renderer.domElement');
  if (typeof draw !== 'function') wrongType('draw', draw, 'a function');
  checkKeys(options, 'options', ['duration', 'fps', 'width', 'height', 'onProgress', 'signal']);
  const { onProgress, signal } = options;
  const fps = checkBetween(options.fps ?? 30, 'fps', 0.001, 1000);
  const frames = Math.max(1, Math.round(checkPositive(options.duration, 'duration') * fps));
  const size = readSize(canvas, options);
  if (onProgress != null && typeof onProgress !== 'function') wrongType('onProgress', onProgress, 'a function');
  if (signal != null && !signal.throwIfAborted) wrongType('signal', signal, "an AbortSignal: a controller's signal");
  signal?.throwIfAborted();

  const video = await encodeVideo(canvas, { ...size, fps }, async (addFrame) => {
    for (let frame = 0; frame < frames; frame++) {
      signal?.throwIfAborted();
      await unlessAborted(draw(frame / fps), signal);
      // A WebGL canvas keeps its picture only until the browser next paints, so nothing may come in between.
      await addFrame(frame);
      onProgress?.((frame + 1) / frames);
      await letPageRun();
    }
  });
  signal?.throwIfAborted();
  return video;
}

function readSize(canvas: { width: number; height: number }, given: RenderVideoOptions): typeof canvas {
  const [width, height] = [readSide(given.width, 'width'), readSide(given.height, 'height')];
  if (width && height) return { width, height };
  checkPositive(Math.min(canvas.width, canvas.height), "the canvas's shorter side");
  return {
    width: width || even(height ? (height * canvas.width) / canvas.height : canvas.width),
    height: height || even(width ? (width * canvas.height) / canvas.width : canvas.height),
  };
}

/** A given width or height, or else 0. */
function readSide(pixels: unknown, label: string): number {
  if (pixels == null) return 0;
  return checkWhole(pixels, label, 2, LONGEST_SIDE) % 2 ? outOfRange(label, pixels, 'even') : (pixels as number);
}

/** Waits for some work, but no longer than until it is cancelled. */
function unlessAborted(work: unknown, signal: AbortSignal | null | undefined): Promise<unknown> {
  return new Promise((resolve, reject) => {
    const cancel = (): void => reject(signal?.reason);
    signal?.addEventListener('abort', cancel);
    Promise.resolve(work)
      .then(resolve, reject)
      .finally(() => signal?.removeEventListener('abort', cancel));
  });
}

/** Lets the page paint its progress and hear a click on Cancel. A timeout would crawl while the tab is hidden. */
function letPageRun(): Promise<unknown> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = resolve;
    port2.postMessage(null);
  }).finally(() => port1.close());
}
