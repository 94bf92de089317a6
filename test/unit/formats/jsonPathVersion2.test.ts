import { readFileSync } from 'node:fs';
import { PerspectiveCamera, Quaternion, Vector3 } from 'three';
import { PathFollower, WaypointPath } from 'three-path-follower';
import { expect, test } from 'vitest';
import { missOf } from '../../support/follow.js';
import { expectPoint, expectRotation } from '../../support/geometry.js';
import { throughText } from './jsonSupport.js';

const file = JSON.parse(readFileSync(new URL('../../fixtures/saved/path-v2.json', import.meta.url), 'utf8'));

test('a version 2 path keeps every field', () => {
  expect({ ...throughText(WaypointPath.fromJSON(file)), metadata: 0 }).toEqual({ ...file, metadata: 0 });
});

test('a version 2 path plays as its waypoints say', () => {
  const follower = new PathFollower(new PerspectiveCamera(), WaypointPath.fromJSON(file), { speed: 4 });
  const cut = follower.getWaypointTime(3);
  const before = follower.seek(cut - 1e-9).object.clone();
  const after = follower.seek(cut).object;
  expectPoint(before.position, [2, 5, -9], 1e-6);
  expect([missOf(before, new Vector3(0, 1, 0)), before.zoom, before.fov]).toEqual(
    [0, 4, 40].map((n) => expect.closeTo(n, 5)),
  );
  expectPoint(after.position, [-20, 1, 0], 1e-6);
  expectRotation(after.quaternion, new Quaternion(0, 0.6, 0, 0.8), 1e-6);
  expect([after.zoom, after.fov, follower.getWaypointTime(4) - cut]).toEqual(
    [2, 60, 3].map((n) => expect.closeTo(n, 5)),
  );
});
