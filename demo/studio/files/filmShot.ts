import { follow } from '../ShotDocument.js';
import type { Studio } from '../Studio.js';

/** A size in pixels, and frames a second. */
export interface VideoFormat {
  readonly width: number;
  readonly height: number;
  readonly fps: number;
}

interface Filming extends VideoFormat {
  readonly frameCount: number;
  /** Called with the number of each frame as it begins, from 1. */
  readonly report: (frames: number) => void;
  readonly signal: AbortSignal;
}

/** A share of a time that is past its rounding, so that a frame which falls on a cut shows what comes after it. */
const PAST_ROUNDING = 1e-12;

/** The shot as an MP4, or `null` if it is cancelled. Until then it has the stage's canvas and the shot's camera. */
export async function filmShot({ stage, shot, views, world }: Studio, filming: Filming): Promise<ArrayBuffer | null> {
  const { width, height, fps, frameCount, report, signal } = filming;
  const canvas = stage.renderer.domElement;
  // A follower and a path of its own, so that the video is the shot as it would be saved now.
  const follower = follow({ path: shot.path.clone(), options: shot.options }, shot.camera);
  const pose = (frame: number): Promise<void> => {
    follower.seek((frame / fps) * (1 + PAST_ROUNDING));
    world.turret.update(1 / fps);
    report(frame + 1);
    return world.settle();
  };
  const draw = (): void => {
    // The window may be resized meanwhile, which resizes the canvas.
    if (canvas.width !== width || canvas.height !== height || stage.renderer.getPixelRatio() !== 1) {
      stage.renderer.setDrawingBufferSize(width, height, 1);
    }
    views.drawShot(width, height);
  };

  try {
    const { encodeVideo } = await import('./encodeVideo.js');
    return await encodeVideo({ canvas, width, height, frameRate: fps, frameCount, pose, draw, signal });
  } finally {
    stage.resize();
    shot.follower.seek(shot.follower.time);
  }
}
