import type * as Mediabunny from 'mediabunny';

type Parts = Pick<
  typeof Mediabunny,
  'BufferTarget' | 'CanvasSource' | 'getFirstEncodableVideoCodec' | 'Mp4OutputFormat' | 'Output' | 'Quality'
>;

/** A size in pixels, and frames a second. */
interface VideoFormat {
  readonly width: number;
  readonly height: number;
  readonly fps: number;
}

/** It is loaded on first use. Naming its parts at the import lets a bundler leave out the rest. */
async function loadMediabunny(): Promise<Parts> {
  try {
    const { BufferTarget, CanvasSource, getFirstEncodableVideoCodec, Mp4OutputFormat, Output, Quality } = await import(
      'mediabunny'
    );
    return { BufferTarget, CanvasSource, getFirstEncodableVideoCodec, Mp4OutputFormat, Output, Quality };
  } catch (cause) {
    throw new Error('renderVideo could not load the package mediabunny, which "npm install mediabunny" adds', {
      cause,
    });
  }
}

/** An MP4 of the frames that `film` adds, each as the canvas shows it then. If that throws, the encoder is closed. */
export async function encodeVideo(
  canvas: HTMLCanvasElement | OffscreenCanvas,
  { width, height, fps }: VideoFormat,
  film: (addFrame: (frame: number) => Promise<void>) => Promise<void>,
): Promise<Blob> {
  const { BufferTarget, CanvasSource, getFirstEncodableVideoCodec, Mp4OutputFormat, Output, Quality } =
    await loadMediabunny();
  if (typeof VideoEncoder === 'undefined')
    throw new Error('this browser cannot encode video: that needs WebCodecs, and a page on HTTPS or localhost');
  const quality = new Quality('high');
  const findCodec = getFirstEncodableVideoCodec.bind(null, ['avc', 'vp9', 'av1']);
  const codec = await findCodec({ width, height, quality, frameRate: fps });
  // A browser may have WebCodecs but no encoder, as Firefox can on Linux. A smaller size would not help there.
  if (!codec && !(await findCodec({ width: 640, height: 360 })))
    throw new Error('this browser cannot encode video: it has no encoder for H.264, VP9 or AV1');
  if (!codec)
    throw new RangeError(
      `this browser cannot encode ${width} × ${height} video at ${+fps.toFixed(3)} frames a second: try a smaller size`,
    );

  const output = new Output({ format: new Mp4OutputFormat(), target: new BufferTarget() });
  const transform = { width, height, fit: 'contain', alpha: 'discard' } as const;
  const source = new CanvasSource(canvas, { codec, quality, transform, sizeChangeBehavior: 'passThrough' });
  output.addVideoTrack(source, { frameRate: fps });
  await output.start();
  try {
    await film((frame) => source.add(frame / fps, 1 / fps));
    await output.finalize();
  } finally {
    if (output.state === 'started') await output.cancel();
  }
  return new Blob([output.target.buffer as ArrayBuffer], { type: 'video/mp4' });
}
