import { describe, expect, test } from 'vitest';
import * as core from '../../src/core/index.js';
import { frames, play, playUntil, waitFor } from './clock.js';
import { useDemo } from './pages.js';

const openPage = useDemo();
const open = (file) => openPage(file, { viewport: { width: 360, height: 480 }, hasTouch: true });

const reading = async (page, id) => Number((await page.textContent(id)).replaceAll(',', ''));
const cameraPosition = (page) => page.evaluate(() => demo.camera.position.toArray());
const gap = (from, to) => Math.hypot(...from.map((value, axis) => value - to[axis]));

/** Drags one finger between two points of the viewport, too slowly for the page to fling on in real time. */
async function swipe(page, [x, y], [toX, toY]) {
  const session = await page.context().newCDPSession(page);
  let timestamp = Date.now() / 1000 - 5;
  const touch = (type, ...touchPoints) =>
    session.send('Input.dispatchTouchEvent', { type, touchPoints, timestamp: timestamp++ });
  await touch('touchStart', { x, y });
  for (const t of [0.3, 0.6, 1]) await touch('touchMove', { x: core.lerp(x, toX, t), y: core.lerp(y, toY, t) });
  await touch('touchEnd');
}

test.each(['index', 'coaster', 'turrets', 'tour', 'traffic'])('%s.html paints its scene', async (name) => {
  const page = await open(`${name}.html`);
  await waitFor(page, () => window.demo ?? window.studio);
  await frames(page);
  const colours = await page.evaluate(() => {
    testClock.step(true);
    const pen = new OffscreenCanvas(16, 16).getContext('2d');
    pen.drawImage(document.querySelector('.stage canvas'), 0, 0, 16, 16);
    return new Set(new Uint32Array(pen.getImageData(0, 0, 16, 16).data.buffer)).size;
  });
  expect(colours).toBeGreaterThan(30);
});

describe('the coaster', () => {
  test('the whole train goes upside down, and a rider with it', async () => {
    const page = await open('coaster.html');
    const overview = await cameraPosition(page);
    await page.tap('#ride');
    await page.evaluate(() => {
      window.upright = [...demo.cars, demo.camera];
    });
    const allHaveTurnedOver = () => {
      // Element 5 is the height of the object's own up.
      window.upright = upright.filter((object) => object.matrixWorld.elements[5] >= -0.8);
      return upright.length === 0;
    };
    await playUntil(page, allHaveTurnedOver, 30);
    expect(await reading(page, '#speed')).toBeGreaterThan(20);

    await page.tap('#ride');
    await frames(page);
    expect(gap(await cameraPosition(page), overview)).toBeLessThan(1e-6);
  });
});

describe('the turret range', () => {
  /** Plays a minute of the page's own steps without drawing them, and returns the share of shells that hit. */
  const hitRate = (page) =>
    page.evaluate(() => {
      const { hits, misses } = demo.shells;
      for (let i = 0; i < 3000; i++) demo.step(0.02);
      return (demo.shells.hits - hits) / (demo.shells.hits + demo.shells.misses - hits - misses);
    });

  test('shells from the moving tank hit, but only when it leads its targets', async () => {
    const page = await open('turrets.html');
    const start = await page.evaluate(() => demo.hull.position.toArray());
    await playUntil(page, () => demo.shells.hits > 0);
    expect(await reading(page, '#hits')).toBeGreaterThan(0);
    expect(await page.evaluate(() => demo.hull.position.toArray())).not.toEqual(start);
    expect(await hitRate(page)).toBeGreaterThan(0.9);

    await page.getByLabel('lead targets').uncheck();
    expect(await hitRate(page)).toBeLessThan(0.4);
    await frames(page);
    expect(await reading(page, '#misses')).toBeGreaterThan(10);
  });

  test('a new yaw limit is drawn, and the gun keeps to it', async () => {
    const page = await open('turrets.html');
    await page.getByLabel('yaw limit').fill('30');
    const { drawn, reached } = await page.evaluate(() => {
      const points = demo.limits.outline.geometry.attributes.position;
      const bearings = Array.from({ length: points.count }, (_, i) => Math.atan2(points.getX(i), points.getZ(i)));
      const angles = Array.from({ length: 1500 }, () => {
        demo.step(0.02);
        return Math.abs(demo.turret.yawAngle);
      });
      // The gun may start outside the new limit, so it is given time to come back.
      return { drawn: Math.max(...bearings), reached: Math.max(...angles.slice(200)) };
    });
    expect(drawn).toBeCloseTo(Math.PI / 6, 4);
    expect(reached).toBeGreaterThan(0.3);
    expect(reached).toBeLessThanOrEqual(Math.PI / 6 + 1e-9);
  });
});

describe('the tour', () => {
  const caption = (page) => page.getByRole('heading').textContent();

  test('a swipe or the wheel moves the camera, and the caption follows', async () => {
    const page = await open('tour.html');
    await frames(page);
    expect(await caption(page)).toBe('Scroll to tour the island');
    await swipe(page, [180, 240], [180, 80]);
    await waitFor(page, () => scrollY > 0);
    await playUntil(page, () => demo.tour.distance > 0);

    await page.mouse.move(180, 150);
    await page.mouse.wheel(0, 10_000);
    await waitFor(page, () => scrollY + innerHeight >= document.documentElement.scrollHeight - 1);
    await playUntil(page, () => demo.tour.progress > 0.99);
    expect(await caption(page)).toBe('The stone circle');
  });

  test('the camera goes to the orbit controls and back without a jump', async () => {
    const page = await open('tour.html');
    await page.evaluate(() => scrollTo(0, (document.documentElement.scrollHeight - innerHeight) / 2));
    await play(page, 2);
    expect(await page.evaluate(() => demo.tour.progress)).toBeCloseTo(0.5, 2);
    expect(await caption(page)).toBe('The harbour');
    const view = () => page.evaluate(() => demo.camera.matrixWorld.toArray());
    const onPath = await view();

    await page.tap('#explore');
    await playUntil(page, () => demo.controls.enabled);
    await frames(page);
    expect(gap(await view(), onPath)).toBeLessThan(1e-4);

    const before = await cameraPosition(page);
    await swipe(page, [100, 150], [260, 170]);
    await play(page, 1);
    expect(gap(await cameraPosition(page), before)).toBeGreaterThan(15);

    const strides = await page.evaluate(() => {
      const last = demo.camera.clone();
      document.querySelector('#explore').click();
      return Array.from({ length: 120 }, () => {
        demo.tour.update(1 / 60);
        const { position, quaternion } = demo.camera;
        const stride = { shift: position.distanceTo(last.position), turn: quaternion.angleTo(last.quaternion) };
        last.copy(demo.camera);
        return stride;
      });
    });
    expect(strides[0].shift).toBeLessThan(0.1);
    expect(Math.max(...strides.map(({ shift }) => shift))).toBeLessThan(3);
    expect(Math.max(...strides.map(({ turn }) => turn))).toBeLessThan(0.1);
    await frames(page);
    expect(gap(await view(), onPath)).toBeLessThan(1e-4);
  });
});

describe('the traffic', () => {
  /** For each crowd in the scene: its size, where its last car is, and how far that is from the road's middle. */
  const crowds = (page) =>
    page.evaluate(() =>
      demo.scene.getObjectsByProperty('isInstancedMesh', true).map(({ count, instanceMatrix }) => {
        const last = [...instanceMatrix.array.slice(-4, -1)];
        return { count, last, offset: demo.road.getNearest(last).gap };
      }),
    );

  test('the slider runs from 200 to 100,000 cars, which drive on the road', async () => {
    const page = await open('traffic.html');
    for (const [key, count] of Object.entries({ Home: 200, End: 100_000 })) {
      await page.press('#count', key);
      const [before] = await crowds(page);
      await playUntil(page, () => /^\d+\.\d\d$/.test(document.querySelector('#time').textContent));
      const [after, ...others] = await crowds(page);
      expect([after.count, await reading(page, '#cars'), others]).toEqual([count, count, []]);
      expect(after.last).not.toEqual(before.last);
      expect(after.offset).toBeLessThan(6);
    }
  });
});

describe('the gallery', () => {
  const picture = (card) => card.locator('canvas').evaluate((canvas) => canvas.toDataURL());

  test('it names every core function, and the noise moves', async () => {
    const page = await open('gallery.html');
    const { easings, ...functions } = core;
    expect(await page.locator('code').allTextContents()).toEqual(
      expect.arrayContaining(Object.keys({ ...functions, ...easings })),
    );
    const noise = page.locator('.card', { hasText: 'SmoothNoiseLoop' });
    await frames(page);
    const first = await picture(noise);
    await play(page, 0.2);
    expect(await picture(noise)).not.toBe(first);
  });

  test('every slider redraws its plot', async () => {
    const page = await openPage('gallery.html');
    // With its clock stopped, only a slider can change the noise.
    await frames(page);
    const cards = await page.locator('.card').all();
    expect(cards).toHaveLength(12);
    for (const card of cards) {
      for (const input of await card.locator('input').all()) {
        const before = await picture(card);
        const value = await input.inputValue();
        await input.press(value === '0' ? 'Shift+ArrowUp' : 'Shift+ArrowDown');
        expect((await picture(card)) === before, await card.locator('h2').textContent()).toBe(false);
        await input.fill(value);
      }
    }
  });
});
