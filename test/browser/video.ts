import { ALL_FORMATS, BufferSource, EncodedPacketSink, Input } from 'mediabunny';
import { downloaded, press } from './studioPage.js';

/** Renders a small video in the studio, and resolves to its track. */
export async function film(page, rate, seconds) {
  await press(page, 'Video…');
  await page.getByLabel('Size').selectOption('640x360');
  await page.getByLabel('Frames a second').fill(String(rate));
  await page.getByLabel('Seconds').fill(String(seconds));
  const video = await downloaded(page, () => press(page, 'Render'));
  return new Input({ source: new BufferSource(video), formats: ALL_FORMATS }).getPrimaryVideoTrack();
}

/** Each frame of a track as a few pixels of `[r, g, b]`. A video element may report a seek before it has painted. */
export async function decodeFrames(page, track, size = [15, 9]) {
  const packets = [];
  for await (const { type, microsecondTimestamp, data } of new EncodedPacketSink(track).packets()) {
    packets.push({ type, timestamp: microsecondTimestamp, data });
  }
  return page.evaluate(
    async ({ config, packets, size: [width, height] }) => {
      const pictures = [];
      const pen = new OffscreenCanvas(width, height).getContext('2d', { willReadFrequently: true });
      const output = (frame) => {
        pen.drawImage(frame, 0, 0, width, height);
        frame.close();
        const { data } = pen.getImageData(0, 0, width, height);
        pictures.push(Array.from({ length: width * height }, (_, pixel) => [...data.slice(4 * pixel, 4 * pixel + 3)]));
      };
      const decoder = new VideoDecoder({ output, error: reportError });
      decoder.configure(config);
      for (const packet of packets) decoder.decode(new EncodedVideoChunk(packet));
      await decoder.flush();
      return pictures;
    },
    { config: await track.getDecoderConfig(), packets, size },
  );
}

export const middleOf = (picture) => picture[(picture.length - 1) / 2];

/** The name of a strong primary colour, or else the colour as it is. */
export function hueOf(color) {
  const strong = color.findIndex((level, channel) => color.every((other, i) => i === channel || level > other + 150));
  return ['red', 'green', 'blue'][strong] ?? color;
}
