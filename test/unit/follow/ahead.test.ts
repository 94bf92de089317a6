import { Group, Object3D, Scene, Vector3 } from 'three';
import { PathFollower, Shake, WaypointPath } from 'three-path-follower';
import { describe, expect, it } from 'vitest';

const FRAME = 1 / 60;
const ROAD = [[0, 0, 0], [12, 0, 3], { position: [14, 1, 15], hold: 0.7 }, [2, 0, 18], [-6, 2, 9]];

function walker(options = {}, pathOptions = {}) {
  const scene = new Scene();
  const parent = new Group().translateX(5).rotateY(1);
  parent.scale.set(1, 2, 1.5);
  const space = new Group().translateZ(-7).rotateX(0.3);
  scene.add(parent.add(new Object3D()), space);
  const path = new WaypointPath(ROAD, pathOptions);
  return { space, follower: new PathFollower(parent.children[0], path, { speed: 10, ...options }) };
}

/** The most by which the follower departs from what it foretold, over the next eight seconds. */
function worstError(follower) {
  const foretold = Array.from({ length: 480 }, (_, frame) => follower.getPositionAhead((frame + 1) * FRAME));
  expect(Math.max(...foretold.map((point) => point.distanceTo(foretold[0])))).toBeGreaterThan(1);
  return foretold.reduce((worst, point) => {
    follower.update(FRAME);
    return Math.max(worst, follower.object.getWorldPosition(new Vector3()).distanceTo(point));
  }, 0);
}

describe('getPositionAhead', () => {
  it.each([
    ['to its finish', {}],
    ['at a timeScale', { timeScale: 2.5, easing: 'smoothstep' }],
    ['backwards round a loop', { timeScale: -1, loop: 'repeat' }, { closed: true }],
    ['there and back', { loop: 'pingpong', acceleration: 8 }],
    ['with an offset that banks', { offset: [1, 2, 0], bank: 1 }],
    ['with a shake', { shake: new Shake({ position: [1, 1, 1] }) }],
  ])('foretells playing %s', (_, options, pathOptions = {}) => {
    const { follower } = walker(options, pathOptions);
    follower.update(1);
    expect(worstError(follower)).toBeLessThan(1e-6);
  });

  it.each([
    ['another space', (follower, space) => follower.set({ space })],
    ['a pivot', (follower) => (follower.object.pivot = new Vector3(1, 2, 3))],
    ['an edit', (follower) => (follower.path = new WaypointPath([...ROAD, [-20, 0, 0]]))],
    ['a trip', (follower) => follower.goTo(4)],
    ['a trip back at a timeScale', (follower) => follower.set({ timeScale: 0.5 }).goTo(0, { duration: 2 })],
    ['a drive to the end', (follower) => follower.drive(17)],
    ['a slow drive through bends', (follower) => follower.set({ lateralAcceleration: 2 }).drive(5)],
    ['a drive at a timeScale', (follower) => follower.set({ timeScale: 0.7 }).drive(17).update(FRAME)],
    ['braking', (follower) => follower.drive(0)],
    ['reversing', (follower) => follower.drive(-4)],
  ])('foretells %s', (name, act) => {
    const { follower, space } = walker();
    follower.update(1);
    // The oldest three that we support has no pivots.
    if (name !== 'a pivot' || 'pivot' in follower.object) act(follower, space);
    expect(worstError(follower)).toBeLessThan(1e-6);
  });

  it('follows a change of speed within one frame, and the ease back into playing', () => {
    const { follower } = walker();
    follower.drive(9).getPositionAhead(3);
    const slow = follower.drive(2).getPositionAhead(1);
    for (let frame = 0; frame < 60; frame++) follower.update(FRAME);
    expect(follower.object.getWorldPosition(new Vector3()).distanceTo(slow)).toBeLessThan(1e-6);
    expect(worstError(follower.play())).toBeLessThan(1e-3);
  });

  it.each([
    ['paused', (follower) => follower.pause()],
    ['finished', (follower) => follower.update(100)],
    ['scrubbing', (follower) => follower.scrubTo(0.5)],
    ['tracking', (follower) => follower.track(new Object3D())],
    ['released', (follower) => follower.release()],
    ['easing back in', (follower) => follower.release().resume()],
    ['on a live feed', (follower) => follower.set({ loop: 'wait' })],
    ['moved only by setting progress', (follower) => [0.1, 0.2, 0.3].map((share) => (follower.progress = share))],
    ['on an empty path', (follower) => (follower.path = new WaypointPath())],
  ])('is null while %s', (_, act) => {
    const { follower } = walker();
    act(follower);
    expect(follower.getPositionAhead(1)).toBeNull();
  });

  it('refuses a time that is not ahead', () => {
    expect(() => walker().follower.getPositionAhead(-1)).toThrow('seconds is -1');
  });
});
