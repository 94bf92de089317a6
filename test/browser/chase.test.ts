import { expect, test } from 'vitest';
import { frames, play, waitFor } from './clock.js';
import { useDemo } from './pages.js';

const openPage = useDemo();

async function open() {
  const page = await openPage('chase.html', { viewport: { width: 360, height: 560 }, hasTouch: true });
  await waitFor(page, () => window.demo);
  await frames(page);
  return page;
}

/** Plays for `seconds`, and gives the worst that it saw. A reach of 1 is the edge of the screen. */
const watch = (page, seconds) =>
  page.evaluate((count) => {
    const { camera, car, rival, town } = demo;
    const reachOf = ({ position }) => {
      const { x, y, z } = position.clone().project(camera);
      return z < 1 ? Math.max(Math.abs(x), Math.abs(y)) : Infinity;
    };
    // No house is lower than 5 m, and only the fountain and the trees are under 4 m wide.
    const houses = town.footprints.filter(({ min, max }) => Math.min(max.x - min.x, max.z - min.z) > 4);
    const gapOf = ({ position }) => Math.min(...houses.map((box) => box.distanceToPoint(position.clone().setY(0))));
    const seen = { car: 0, rival: 0, carGap: Infinity, cameraGap: Infinity, range: Infinity };
    while (count-- > 0) {
      testClock.step();
      seen.car = Math.max(seen.car, reachOf(car));
      seen.rival = Math.max(seen.rival, reachOf(rival));
      seen.carGap = Math.min(seen.carGap, gapOf(car));
      if (camera.position.y < 5) seen.cameraGap = Math.min(seen.cameraGap, gapOf(camera));
      seen.range = Math.min(seen.range, camera.position.distanceTo(car.position));
    }
    return seen;
  }, seconds * 30);

test('walls stop the car, and bring the chase closer and over it when it backs up to one', async () => {
  const page = await open();
  await page.keyboard.down('ArrowUp');
  expect((await watch(page, 7)).carGap).toBeCloseTo(1.45, 2);
  expect(await page.evaluate(() => demo.car.position.z)).toBeCloseTo(-45.55, 1);
  await page.keyboard.up('ArrowUp');

  await page.keyboard.down('s');
  const { car, carGap, cameraGap, range } = await watch(page, 16);
  expect(carGap).toBeCloseTo(1.45, 2);
  expect(cameraGap).toBeGreaterThan(0.3);
  expect(range).toBeGreaterThan(3);
  expect(await page.evaluate(() => demo.camera.position.y)).toBeGreaterThan(4);
  expect(car).toBeLessThan(1);
});

test('two fingers drive in circles, and the car stays on the screen through every view and blend', async () => {
  const page = await open();
  const touchPoints = await Promise.all(
    ['Accelerate', 'Steer right'].map(async (name, id) => {
      const { x, y } = await page.getByRole('button', { name }).boundingBox();
      return { x: x + 28, y: y + 28, id };
    }),
  );
  const session = await page.context().newCDPSession(page);
  await session.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints });
  await play(page, 1);
  expect(await page.evaluate(() => demo.car.position.x)).toBeGreaterThan(-15);

  for (const name of ['Rail', 'Chase', 'Rival']) {
    await page.getByRole('button', { name, exact: true }).press('Enter');
    const { car, cameraGap } = await watch(page, 3);
    expect(car, name).toBeLessThan(1);
    expect(cameraGap, name).toBeGreaterThan(0.3);
  }
  const { car, rival } = await watch(page, 15);
  expect(Math.max(car, rival)).toBeLessThan(1);
  await session.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
  expect(await page.locator('.held').count()).toBe(0);
});

test('the arrows drive after a click on the slider, and a second finger switches the view', async () => {
  const page = await open();
  await page.getByLabel('Dead zone').click();
  await page.keyboard.down('ArrowUp');
  await play(page, 1);
  await page.keyboard.up('ArrowUp');
  expect(await page.evaluate(() => demo.car.position.z)).toBeLessThan(3);

  const buttons = ['Accelerate', 'Rail'].map((name) => page.getByRole('button', { name }));
  const [pedal, view] = await Promise.all(
    buttons.map(async (button, id) => {
      const { x, y } = await button.boundingBox();
      return { x: x + 20, y: y + 20, id };
    }),
  );
  const session = await page.context().newCDPSession(page);
  await session.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: [pedal] });
  await session.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: [pedal, view] });
  await session.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [view] });
  await play(page, 3);
  expect(await page.evaluate(() => demo.camera.position.y)).toBeGreaterThan(20);
});

test('a drag swings the chase round the car, and it drifts back', async () => {
  const page = await open();
  const bearing = () =>
    page.evaluate(() => {
      const { x, z } = demo.car.worldToLocal(demo.camera.position.clone());
      return Math.abs(Math.atan2(x, -z));
    });
  await page.mouse.move(20, 200);
  await page.mouse.down();
  await page.mouse.move(340, 200, { steps: 4 });
  expect((await watch(page, 1)).car).toBeLessThan(0.3);
  expect(await bearing()).toBeGreaterThan(0.5);
  await page.mouse.up();
  await play(page, 3);
  expect(await bearing()).toBeLessThan(0.01);
});

test('the car moves about within the dead zone that is drawn', async () => {
  const page = await open();
  await page.getByLabel('Dead zone').fill('0.3');
  const [zone, stage] = [await page.locator('.zone').boundingBox(), await page.locator('.stage').boundingBox()];
  expect([zone.width / stage.width, zone.height / stage.height]).toEqual(
    [0.3, 0.3].map((size) => expect.closeTo(size)),
  );
  await page.getByRole('button', { name: 'Rail' }).click();
  await play(page, 3);
  await page.keyboard.down('w');
  expect((await watch(page, 1.5)).car).toBeCloseTo(0.33, 1);
});
