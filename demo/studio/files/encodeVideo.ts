import { BufferTarget, CanvasSource, getFirstEncodableVideoCodec, Mp4OutputFormat, Output, Quality } from 'mediabunny';

export interface VideoJob {
  readonly canvas: HTMLCanvasElement;
  readonly width: number;
  readonly height: number;
  readonly frameRate: number;
  readonly frameCount: number;
  /** Draws a frame, counted from 0, on the canvas. */
  readonly draw: (frame: number) => void;
  readonly signal: AbortSignal;
}

/** Encodes an MP4 frame by frame, so that a slow machine takes longer but drops nothing. `null` if it is cancelled. */
export async function encodeVideo(job: VideoJob): Promise<ArrayBuffer | null> {
  const { canvas, width, height, frameRate, frameCount, draw, signal } = job;
  const codec = await getFirstEncodableVideoCodec(['avc', 'vp9', 'av1'], { width, height });
  if (!codec) throw new Error(`this browser cannot encode ${width} × ${height} video. It needs WebCodecs, and HTTPS`);

  const output = new Output({ format: new Mp4OutputFormat(), target: new BufferTarget() });
  const source = new CanvasSource(canvas, { codec, quality: new Quality('high') });
  output.addVideoTrack(source, { frameRate });
  await output.start();
  try {
    for (let frame = 0; frame < frameCount && !signal.aborted; frame++) {
      draw(frame);
      await source.add(frame / frameRate, 1 / frameRate);
      // Lets the page paint its progress and hear a click on Cancel.
      await new Promise((resolve) => setTimeout(resolve));
    }
    if (!signal.aborted) await output.finalize();
  } finally {
    if (output.state === 'started') await output.cancel();
  }
  return signal.aborted ? null : output.target.buffer;
}
