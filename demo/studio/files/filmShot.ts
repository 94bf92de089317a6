import { type RenderVideoOptions, renderVideo } from 'three-path-follower/video';
import { follow, lapOf } from '../ShotDocument.js';
import type { Studio } from '../Studio.js';

/** A size in pixels, and frames a second. */
export interface VideoFormat {
  readonly width: number;
  readonly height: number;
  readonly fps: number;
}

/** A share of a time that is past its rounding, so that a frame which falls on a cut shows what comes after it. */
const PAST_ROUNDING = 1e-12;
/** On the way back, it has to get past the instant that a cut takes too. */
const PAST_CUT = 1e-10;

/** The shot as an MP4. Until that is done or cancelled, it has the stage's canvas and the shot's camera. */
export async function filmShot(
  { stage, shot, views, world }: Studio,
  options: RenderVideoOptions & VideoFormat,
): Promise<Blob> {
  const { width, height, fps } = options;
  const canvas = stage.renderer.domElement;
  // A follower and a path of its own, so that the video is the shot as it would be saved now.
  const follower = follow({ path: shot.path.clone(), options: shot.options }, shot.camera);
  // The dialog rounds a lap to milliseconds, which is no wish to hurry it.
  const haste = options.duration < lapOf(follower) - 1e-3 ? lapOf(follower) / options.duration : 1;
  const draw = async (time: number): Promise<void> => {
    const isReturning = follower.loop === 'pingpong' && (haste * time) % lapOf(follower) > follower.duration;
    follower.seek(haste * time * (1 + (isReturning ? PAST_CUT : PAST_ROUNDING)));
    world.update(haste / fps, follower);
    await world.settle();
    // The window may be resized meanwhile, which resizes the canvas.
    if (canvas.width !== width || canvas.height !== height || stage.renderer.getPixelRatio() !== 1) {
      stage.renderer.setDrawingBufferSize(width, height, 1);
    }
    views.drawShot(width, height);
  };

  try {
    return await renderVideo(canvas, draw, options);
  } finally {
    stage.resize();
    shot.follower.seek(shot.follower.time);
  }
}
