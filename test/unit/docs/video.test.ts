import { renderVideo } from 'three-path-follower/video';
import { expect, test, vi } from 'vitest';
import { film } from '../sequence/stage.js';
import { runSample } from './stage.js';

const canvas = { getContext() {}, width: 64, height: 48 };

// test/browser/renderVideo.test.ts runs this sample where it can encode.
test('with no encoder, the recipe says so, and gives the renderer and the camera back as they were', async () => {
  const sizes = [];
  const renderer = {
    domElement: canvas,
    getSize: (size) => size.set(800, 600),
    getPixelRatio: () => 2,
    setDrawingBufferSize: (...size) => sizes.push(size),
  };
  const { record, camera } = await runSample('Film a sequence', { renderer, film: film(), caption: {} });
  await expect(record(3840, 2160)).rejects.toThrow('this browser cannot encode video: that needs WebCodecs');
  expect([sizes.join(' '), camera.aspect]).toEqual(['3840,2160,1 800,600,2', 1]);
});

test('a browser with WebCodecs but no encoder is told so, and not to try a smaller size', async () => {
  vi.stubGlobal('VideoEncoder', { isConfigSupported: async () => ({ supported: false }) });
  const filming = renderVideo(canvas, () => {}, { duration: 1 }).finally(() => vi.unstubAllGlobals());
  await expect(filming).rejects.toThrow('it has no encoder for H.264, VP9 or AV1');
});

test.each([
  [{ domElement: canvas }, { duration: 1 }, 'canvas is an object, but must be a canvas'],
  [{ ...canvas, width: 0 }, { duration: 1 }, "the canvas's shorter side is 0"],
  [canvas, undefined, 'options is undefined'],
  [canvas, {}, 'duration is undefined'],
  [canvas, { duration: Infinity }, 'duration is Infinity'],
  [canvas, { duration: 1, fps: 0 }, 'fps is 0'],
  [canvas, { duration: 1, width: 10.5 }, 'width is 10.5'],
  [canvas, { duration: 1, height: 91 }, 'height is 91, but must be even'],
  [canvas, { duration: 1, frameRate: 24 }, 'a key of options is "frameRate"'],
  [canvas, { duration: 1, onProgress: {} }, 'onProgress is an object'],
  [canvas, { duration: 1, signal: new AbortController() }, 'must be an AbortSignal'],
  [canvas, { duration: 1, signal: AbortSignal.abort(new Error('too late')) }, 'too late'],
])('bad input is refused before anything is drawn: %#', async (given, options, message) => {
  await expect(renderVideo(given, () => expect.unreachable(), options)).rejects.toThrow(message);
});
