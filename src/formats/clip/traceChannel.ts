import type { Pose } from '../../scene/Pose.js';
import type { Channel, Sample } from './channels.js';
import { KeyPicker } from './KeyPicker.js';

/** A piece is flat once its middle is within this share of the tolerance of the blend between its ends. */
const FLAT = 1 / 24;

/**
 * The keys of one channel of a move. It is sampled at `times`, and between them until straight blends from sample to
 * sample are far inside the tolerance, so that keys which fit the samples fit the move. All times are float32 values.
 */
export function traceChannel(channel: Channel, poseAt: (time: number) => Pose, times: Float32Array): Sample[] {
  const sampleAt = (time: number): Sample => ({ time, value: channel.read(poseAt(time)) });
  let last = sampleAt(times[0]);
  const picker = new KeyPicker(channel, last);

  /** Adds the samples after `from`, up to `to`. An S-bend has a flat middle, so the whole must have been flat too. */
  const trace = (from: Sample, to: Sample, wholeWasFlat: boolean): void => {
    const time = Math.fround((from.time + to.time) / 2);
    if (time > from.time && time < to.time) {
      const middle = sampleAt(time);
      const misfit = channel.misfit(from, to, middle);
      if (misfit > FLAT || !wholeWasFlat) {
        // Halving a smooth piece quarters its bulge.
        trace(from, middle, misfit <= 4 * FLAT);
        trace(middle, to, misfit <= 4 * FLAT);
        return;
      }
      picker.add(middle);
    }
    picker.add(to);
  };
  for (const time of times) {
    if (time === last.time) continue;
    const next = sampleAt(time);
    trace(last, next, false);
    last = next;
  }
  return picker.finish();
}
