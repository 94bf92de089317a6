import { expect } from 'vitest';
import { frames, play } from './clock.js';
import { savedShot } from './studioPage.js';

export const DETAILS = 'Name, place, lens and timing';

export const close = (numbers, digits = 5) => numbers.map((number) => expect.closeTo(number, digits));
export const waypoints = async (page) => (await savedShot(page)).path.waypoints;
export const names = async (page) => (await waypoints(page)).map(({ name }) => name);
export const card = (page, number) => page.getByRole('button', { name: new RegExp(`waypoint ${number}\\b`) });
export const view = (page) =>
  page.evaluate(() => {
    const { camera } = studio.stage;
    const direction = camera.getWorldDirection(camera.position.clone()).toArray();
    return { position: camera.position.toArray(), direction, fov: camera.fov };
  });
/** When each waypoint is reached, and then the pass's duration. */
export const times = (page) =>
  page.evaluate(() => {
    const { follower, path } = studio.shot;
    return [...path.waypoints.map((_, i) => follower.getWaypointTime(i)), follower.duration];
  });

export async function load(page, list, options = {}) {
  await page.evaluate(
    ([list, options]) =>
      studio.load({ shot: { path: new studio.shot.path.constructor(list), options }, scenery: 'ruins' }),
    [list, options],
  );
  await frames(page, 2);
}

export async function select(page, index) {
  await page.evaluate((index) => studio.editor.select(index), index);
  await frames(page);
}

export async function dragBy(page, locator, right, down = 0, beforeDrop = async () => {}) {
  const { x, y, width, height } = await locator.boundingBox();
  await page.mouse.move(x + width / 2, y + height / 2);
  await page.mouse.down();
  for (const share of [0.5, 1]) {
    await page.mouse.move(x + width / 2 + share * right, y + height / 2 + share * down);
    await frames(page);
  }
  await beforeDrop();
  await page.mouse.up();
  await frames(page);
}

export async function keys(page, ...list) {
  for (const key of list) {
    await page.keyboard.press(key);
    await frames(page);
  }
}

export async function hold(page, key, seconds) {
  await page.keyboard.down(key);
  await play(page, seconds);
  await page.keyboard.up(key);
}
