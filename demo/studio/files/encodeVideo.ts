import { BufferTarget, CanvasSource, getFirstEncodableVideoCodec, Mp4OutputFormat, Output, Quality } from 'mediabunny';

export interface VideoJob {
  readonly canvas: HTMLCanvasElement;
  readonly width: number;
  readonly height: number;
  readonly frameRate: number;
  readonly frameCount: number;
  /** Readies a frame, counted from 0. */
  readonly pose: (frame: number) => Promise<void>;
  /** Draws it on the canvas, which keeps it only until the browser next paints. */
  readonly draw: () => void;
  readonly signal: AbortSignal;
}

/** Lets the page paint its progress and hear a click on Cancel. A timeout would crawl while the tab is hidden. */
function letPageRun(): Promise<unknown> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = resolve;
    port2.postMessage(null);
  }).finally(() => port1.close());
}

/** Encodes an MP4 frame by frame, so that a slow machine takes longer but drops nothing. `null` if it is cancelled. */
export async function encodeVideo(job: VideoJob): Promise<ArrayBuffer | null> {
  const { canvas, width, height, frameRate, frameCount, pose, draw, signal } = job;
  const codec = await getFirstEncodableVideoCodec(['avc', 'vp9', 'av1'], { width, height });
  if (!codec) throw new Error(`this browser cannot encode ${width} × ${height} video. It needs WebCodecs, and HTTPS`);

  const output = new Output({ format: new Mp4OutputFormat(), target: new BufferTarget() });
  const source = new CanvasSource(canvas, { codec, quality: new Quality('high') });
  output.addVideoTrack(source, { frameRate });
  await output.start();
  try {
    for (let frame = 0; frame < frameCount && !signal.aborted; frame++) {
      await pose(frame);
      draw();
      await source.add(frame / frameRate, 1 / frameRate);
      await letPageRun();
    }
    if (!signal.aborted) await output.finalize();
  } finally {
    if (output.state === 'started') await output.cancel();
  }
  return signal.aborted ? null : output.target.buffer;
}
