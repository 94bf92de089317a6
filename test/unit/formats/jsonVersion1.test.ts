import { Group, PerspectiveCamera, Quaternion } from 'three';
import { easings, PathFollower, WaypointPath } from 'three-path-follower';
import { describe, expect, it } from 'vitest';
import { expectPoint, expectRotation, ypr } from '../../support/geometry.js';
import { savedFile, throughText } from './jsonSupport.js';

/** Each row is a time, a position, a quaternion and a fov, as the first release played the file. */
function expectPoses(follower, rows) {
  for (const [time, position, quaternion, fov] of rows) {
    const pose = follower.getPoseAt(time);
    expectPoint(pose.position, position, 1e-4);
    expectRotation(pose.quaternion, new Quaternion(...quaternion), 1e-4);
    expect(pose.fov).toBeCloseTo(fov, 3);
  }
}

/** A saved path without three's own note of its version. */
const ownFields = ({ metadata: _, ...fields }) => fields;

const upgraded = (file) => ({ ...ownFields(file), version: 2, natural: false });

describe('a version 1 file', () => {
  it('of a path keeps every field', () => {
    expect(ownFields(throughText(WaypointPath.fromJSON(savedFile('path'))))).toEqual(upgraded(savedFile('path')));
  });

  it('of a path plays as it did', () => {
    expectPoses(new PathFollower(new PerspectiveCamera(), WaypointPath.fromJSON(savedFile('path'))), [
      [0, [0, 0, 2], [0.6, 0, 0, 0.8], 50],
      [1.5, [5.15786, 0.54811, 2.38003], [0.54115, 0.21005, 0.19853, 0.7897], 47.0481],
      [3.5, [8, 2, 3], [-0.46627, -0.31128, -0.27509, -0.78104], 44.0962],
      [6, [8.75443, 4.23011, 3.75665], [0.27205, -0.57571, -0.73223, 0.24164], 39.5481],
      [8, [9, 9, 5], [0.5, 0.5, 0.5, 0.5], 35],
      [10, [4.20509, 8.84959, 4.47675], [-0.00063, 0.6197, 0.78007, 0.08636], 38.2765],
      [14, [-1.06046, 2.89257, 2.71268], [0.53766, -0.17563, -0.32679, 0.75715], 48.4696],
    ]);
  });

  it('of a follower keeps every option', () => {
    const file = savedFile('follower');
    const follower = PathFollower.fromJSON(new PerspectiveCamera(), file);
    expect(follower).toMatchObject({
      turnSpeed: Infinity,
      lateralAcceleration: Infinity,
      timeScale: 2,
      smoothing: 0.5,
    });
    expect(throughText(follower)).toMatchObject({ ...file, version: 2, path: upgraded(file.path) });
  });

  it('of a follower passes through the poses that it did, though its easing now leaves the hold alone', () => {
    const file = savedFile('follower');
    const open = (shakeOffset) =>
      PathFollower.fromJSON(new PerspectiveCamera(), { ...file, shakeOffset }, { easing: 'linear' });
    const { duration } = open(0);
    for (const [time, ...pose] of [
      [0, [0.02871, 0.15735, 2.29961], [0.60113, -0.0024, -0.0026, 0.79915], 50],
      [4, [7.54619, 1.58277, 3.25006], [0.23871, 0.69897, 0.45688, 0.4957], 44.5131],
      [7.5, [9.0358, 7.16941, 4.97138], [0.67595, 0.2338, 0.1671, 0.6786], 35.7866],
      [10, [2.02205, 8.03362, 4.58608], [0.77745, 0.20478, -0.06778, 0.5908], 41.0403],
      [13, [-0.58597, 1.69282, 2.67725], [-0.65736, -0.00049, 0.08812, -0.74841], 49.3882],
      [24, [8.98657, 8.29344, 5.22973], [0.58004, 0.40777, 0.38384, 0.59156], 35.1236],
    ]) {
      const pass = Math.floor(time / duration);
      const eased = (pass + easings.smoothstep(time / duration - pass)) * duration;
      expectPoses(open(file.shakeOffset + time - eased), [[eased, ...pose]]);
    }
  });

  it('of a follower with unsaved options plays once they are given', () => {
    const space = new Group().translateY(3);
    const options = { easing: (t) => t * t, space };
    const follower = PathFollower.fromJSON(new PerspectiveCamera(), savedFile('follower-unsaved'), options);
    // Halfway through the time is a quarter of the way along, 3 above the subject and 2 short of it.
    expectPoses(follower, [[2, [2, 3, 0], ypr(0, (-Math.atan2(3, 2) * 180) / Math.PI).toArray(), 50]]);
  });
});
