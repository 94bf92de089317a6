import { expect, test } from 'vitest';
import { frames, play, waitFor } from './clock.js';
import { useDemo } from './pages.js';
import { countColours, findOnScreen } from './sight.js';

const openPage = useDemo();

async function open(options = {}) {
  const page = await openPage('museum.html', { viewport: { width: 360, height: 560 }, ...options });
  await waitFor(page, () => window.demo);
  await frames(page);
  return page;
}

/** The name of the work that the camera stands before and faces, if any. */
const facing = (page) =>
  page.evaluate(() => {
    const { camera, works } = demo;
    const sight = camera.getWorldDirection(camera.position.clone());
    const isShown = ({ view: { position, lookAt } }) =>
      position.distanceTo(camera.position) < 1e-6 && lookAt.clone().sub(position).angleTo(sight) < 1e-3;
    return works.find(isShown)?.view.name;
  });

/** Plays for `seconds`. Gives the camera's least gap from the walls of the plan, its longest stride and its sharpest turn. */
const watch = (page, seconds) =>
  page.evaluate(async (count) => {
    const { camera, walls } = demo;
    const last = camera.clone();
    const seen = { gap: Infinity, stride: 0, turn: 0 };
    while (count-- > 0) {
      testClock.step();
      // As between real frames, promises get their turn.
      await null;
      const { x, y, z } = camera.position;
      const gaps = walls.map(([x0, z0, x1, z1]) =>
        Math.hypot(Math.max(x0 - x, x - x1, 0), Math.max(z0 - z, z - z1, 0)),
      );
      // Only the four outer walls go on upstairs.
      seen.gap = Math.min(seen.gap, ...gaps.slice(0, y > 4.6 ? 4 : undefined));
      seen.stride = Math.max(seen.stride, camera.position.distanceTo(last.position));
      seen.turn = Math.max(seen.turn, camera.quaternion.angleTo(last.quaternion));
      last.copy(camera);
    }
    return seen;
  }, seconds * 30);

function expectCalm({ gap, stride, turn }) {
  expect(gap).toBeGreaterThan(0.5);
  expect(stride).toBeLessThan(0.1);
  expect(turn).toBeLessThan(0.08);
}

test('Next goes round every work and back to the first, through the doors, and Previous goes back', async () => {
  const page = await open();
  expect(await countColours(page)).toBeGreaterThan(30);
  const names = await page.evaluate(() => demo.works.map(({ view }) => view.name));
  for (const name of [...names.slice(1), names[0]]) {
    await page.click('#next');
    expectCalm(await watch(page, 25));
    expect([await facing(page), await page.textContent('#caption')]).toEqual([name, expect.stringContaining(name)]);
  }
  await page.click('#previous');
  await page.click('#previous');
  expectCalm(await watch(page, 35));
  expect(await facing(page)).toBe(names.at(-2));
});

test('a walk goes round the walls, may be interrupted, and the tour goes on from where it ends', async () => {
  const page = await open();
  await page.getByRole('button', { name: 'Seven ridges' }).click();
  expectCalm(await watch(page, 3));
  await page.click('#next');
  expectCalm(await watch(page, 25));
  expect(await facing(page)).toBe('Sunflower');
  await page.click('#next');
  expectCalm(await watch(page, 25));
  expect(await facing(page)).toBe('Echoes');
});

test('a drag turns the head, which stays turned, and a click on a work walks to it', async () => {
  const page = await open();
  await page.getByRole('button', { name: 'Twenty faces' }).click();
  await watch(page, 25);
  await page.mouse.move(180, 200);
  await page.mouse.down();
  await page.mouse.move(350, 200, { steps: 2 });
  await page.mouse.move(710, 200);
  await page.mouse.up();
  await play(page, 4);
  expect([await facing(page), await page.textContent('#caption')]).toEqual([undefined, '6. Twenty faces']);

  await page.mouse.click(...(await findOnScreen(page, () => demo.works[6].view.lookAt)));
  expectCalm(await watch(page, 12));
  expect(await facing(page)).toBe('City blocks');
});

test('a click on the floor walks there, a drag turns the view on the way, and nothing swings on arrival', async () => {
  // On a shorter screen, that part of the floor is behind the Next button.
  const page = await open({ viewport: { width: 360, height: 680 } });
  const yaw = () => page.evaluate(() => demo.camera.rotation.clone().reorder('YXZ').y);
  await page.mouse.click(...(await findOnScreen(page, () => demo.camera.up.clone().set(0.9, 0, 2))));
  expectCalm(await watch(page, 2));
  const before = await yaw();
  await page.mouse.move(100, 200);
  await page.mouse.down();
  await page.mouse.move(340, 200, { steps: 3 });
  await play(page, 0.4);
  expect((await yaw()) - before).toBeGreaterThan(0.25);
  expectCalm(await watch(page, 6));
  await page.mouse.up();
  const { x, y, z } = await page.evaluate(() => demo.camera.position);
  expect(Math.hypot(x - 0.9, y - 1.6, z - 2)).toBeLessThan(0.2);
  await page.click('#next');
  expectCalm(await watch(page, 25));
  expect(await facing(page)).toBe('Currents');
});

test('a tall screen shows the whole of a painting, and reduced motion cuts to it', async () => {
  const page = await open({ viewport: { width: 300, height: 800 }, reducedMotion: 'reduce' });
  await page.click('#next');
  await frames(page);
  expect(await facing(page)).toBe('Currents');
  const [edge] = await findOnScreen(page, () =>
    demo.works[1].object.localToWorld(demo.camera.up.clone().set(1.52, 2, 0)),
  );
  expect(edge).toBeGreaterThan(225);
  expect(edge).toBeLessThan(300);
});

test('on a phone held either way, each button of the plan is a fingertip wide and clear of the others', async () => {
  const page = await open({ hasTouch: true });
  for (const viewport of [
    { width: 320, height: 560 },
    { width: 640, height: 320 },
  ]) {
    await page.setViewportSize(viewport);
    const boxes = await Promise.all((await page.locator('.plan button').all()).map((button) => button.boundingBox()));
    expect(boxes).toHaveLength(9);
    for (const [index, { x, y, width, height }] of boxes.entries()) {
      expect([width, height, x >= 0, x + width <= viewport.width]).toEqual([44, 44, true, true]);
      for (const other of boxes.slice(0, index)) expect(Math.hypot(other.x - x, other.y - y)).toBeGreaterThan(44);
    }
  }
});
