import { ALL_FORMATS, BufferSource, Input } from 'mediabunny';
import { expect, test } from 'vitest';
import { frames, play, waitFor } from './clock.js';
import { useDemo } from './pages.js';
import { downloaded } from './studioPage.js';
import { decodeFrames } from './video.js';

const open = useDemo();

const press = (page, name) => page.getByRole('button', { name, exact: true }).click();

/** The camera's lens and pose, and that of each part of the robot. */
const stateOf = (page) =>
  page.evaluate(() =>
    [demo.camera, ...demo.robot.getObjectsByProperty('isObject3D', true)].flatMap((part) => [
      ...part.position,
      ...part.quaternion,
      part.fov ?? 0,
    ]),
  );
const near = (numbers) => numbers.map((number) => expect.closeTo(number, 6));

test('scrubbing back shows what playing did, and the robot is always in view', async () => {
  const page = await open('cutscene.html');
  await frames(page);
  await page.evaluate(() => demo.film.seek(0));
  const [states, names] = [[], new Set()];
  for (let second = 1; second < 20; second++) {
    await play(page, 1);
    states[second] = await stateOf(page);
    names.add(await page.textContent('#shot'));
    const { x, y } = await page.evaluate(() => demo.robot.position.clone().setY(1.3).project(demo.camera));
    expect(Math.max(Math.abs(x), Math.abs(y)), `at ${second} s`).toBeLessThan(0.9);
  }
  expect([...names]).toEqual(['Arrival', 'Alongside', 'Shoulder', 'Crystal', 'Farewell']);
  for (const second of [19, 15, 10, 4, 1]) {
    await page.getByLabel('Time').fill(`${second / 20}`);
    await frames(page, 2);
    expect(await stateOf(page)).toEqual(near(states[second]));
  }

  await press(page, 'Shoulder');
  await press(page, 'Play');
  await play(page, 1.5);
  expect([await stateOf(page), await page.textContent('#time')]).toEqual([near(states[10]), '10.0 of 20 s']);
});

test('Render shows its progress, can be cancelled, saves every shot, and leaves the page as it was', async () => {
  const page = await open('cutscene.html');
  await page.getByLabel('Time').fill('0.5');
  await page.getByLabel('Size').selectOption('640x360');
  const canvasWidth = () => page.evaluate(() => document.querySelector('canvas').width);
  const before = [await stateOf(page), await canvasWidth()];
  await press(page, 'Render');
  await waitFor(page, () => document.querySelector('progress').value > 0);
  expect(await page.textContent('#status')).toMatch(/^Rendering: \d+%$/);
  await press(page, 'Cancel');
  await page.getByText('Cancelled.').waitFor();
  expect([await stateOf(page), await canvasWidth()]).toEqual([near(before[0]), before[1]]);

  // With no GPU, the whole film would take minutes.
  await page.evaluate(() => {
    demo.film.shots = demo.film.shots.map((shot) => ({ ...shot, duration: 0.1, blend: 0 }));
  });
  const video = await downloaded(page, () => press(page, 'Render'));
  const track = await new Input({ source: new BufferSource(video), formats: ALL_FORMATS }).getPrimaryVideoTrack();
  const pictures = await decodeFrames(page, track);
  expect([track.displayWidth, track.displayHeight, pictures.length]).toEqual([640, 360, 15]);
  expect(Math.min(...pictures.map((picture) => new Set(picture.map(String)).size))).toBeGreaterThan(10);
});

test('on a touch screen, the button of each shot is large enough for a finger', async () => {
  const page = await open('cutscene.html', { viewport: { width: 375, height: 667 }, hasTouch: true });
  await page.locator('.shots button').first().waitFor();
  for (const button of await page.locator('.shots button').all()) {
    const { width, height } = await button.boundingBox();
    expect(Math.min(width, height)).toBeGreaterThanOrEqual(32);
  }
});
