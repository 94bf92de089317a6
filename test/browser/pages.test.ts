import { describe, expect, test } from 'vitest';
import * as rotations from '../../src/adapters/rotation.js';
import * as vectors from '../../src/adapters/vector.js';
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

test.each(['index', 'coaster', 'turrets', 'tour', 'traffic', 'chase'])('%s.html paints its scene', async (name) => {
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

test.each([
  ['turrets.html', '.lil-slider'],
  ['gallery.html', '.lil-slider'],
  ['react.html', '[type="range"]'],
])('on %s, a swipe up from a slider scrolls, and one along it or a tap sets it', async (file, selector) => {
  const page = await openPage(file, { viewport: { width: 360, height: 400 }, hasTouch: true, isMobile: true });
  const slider = page.locator(selector).first();
  await slider.evaluate((slider) => slider.scrollIntoView({ block: 'end' }));
  const getValue = () => slider.evaluate((slider) => Number(slider.parentNode.querySelector('input').value));
  const pointAt = async (share) => {
    const { x, y, width, height } = await slider.boundingBox();
    return [x + share * width, y + height / 2];
  };
  const [first, [x, y]] = [await getValue(), await pointAt(0.85)];
  await swipe(page, [x, y], [x + 4, y - 70]);
  await frames(page);
  expect(await getValue()).toBe(first);
  expect((await pointAt(0.85))[1]).toBeLessThan(y - 20);

  await swipe(page, await pointAt(0.3), await pointAt(0.9));
  const slid = await getValue();
  expect(slid).toBeGreaterThan(first);
  await page.touchscreen.tap(...(await pointAt(0.2)));
  await expect.poll(getValue).toBeLessThan(slid);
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

    expect(await page.textContent('#ride')).toBe('Get off');
    await page.tap('#ride');
    await frames(page);
    expect(gap(await cameraPosition(page), overview)).toBeLessThan(1e-6);
    expect(await page.textContent('#ride')).toBe('Ride the train');
  });

  /** The train's state on each frame of the next 40 s, which is over a lap. */
  const lap = (page) =>
    page.evaluate(() =>
      Array.from({ length: 1200 }, () => {
        testClock.step();
        const { train, cars } = demo;
        return {
          share: train.distance / train.path.length,
          speed: train.currentSpeed,
          height: (cars[2].position.y + cars[3].position.y) / 2,
          lowest: cars[0].position.y,
          upright: cars[0].matrixWorld.elements[5],
          lean: cars[0].matrixWorld.elements[1],
        };
      }),
    );
  const valuesOf = (states, name) => states.map((state) => state[name]);

  test('between the lift and the brakes, the train trades height for speed', async () => {
    const states = await lap(await open('coaster.html'));
    const coasting = states.filter(({ share }) => share > 0.22 && share < 0.85);
    // The height from which a fall would give that speed.
    const heads = coasting.map(({ speed, height }) => height + speed ** 2 / (2 * 9.81));
    expect(Math.max(...heads) - Math.min(...heads)).toBeLessThan(2.5);
    expect(Math.max(...valuesOf(coasting, 'speed'))).toBeCloseTo(Math.sqrt(6 ** 2 + 2 * 9.81 * 24), 0);
    expect(states.find(({ share }) => share > 0.03 && share < 0.1).speed).toBeCloseTo(6, 3);
  });

  test('each setting lays new rails, and at their limits the train still loops and stays above the ground', async () => {
    const page = await open('coaster.html');
    const rails = () => page.evaluate(() => demo.rails.geometry.attributes.position.array.reduce((a, b) => a + b));
    const first = await rails();
    for (const [name, value] of [
      ['tension', 0.9],
      ['bias', 1],
      ['tension', -0.5],
      ['bias', -1],
      ['bank', 1.5],
    ]) {
      const before = await rails();
      await page.getByLabel(name).fill(`${value}`);
      const states = await lap(page);
      expect(await rails()).not.toBe(before);
      expect(Math.min(...valuesOf(states, 'lowest')), `${name} ${value}`).toBeGreaterThan(0.8);
      expect(Math.min(...valuesOf(states, 'upright')), `${name} ${value}`).toBeLessThan(-0.8);
    }
    await page.tap('#reset');
    await frames(page);
    expect(await rails()).toBe(first);

    const dive = async () => (await lap(page)).find(({ share }) => share > 0.22 && share < 0.24).lean;
    expect(await dive()).toBeGreaterThan(0.5);
    await page.getByLabel('bank').fill('0');
    expect(await dive()).toBeCloseTo(0, 3);
  });

  test('however tight the bends, the view from the train does not snap round', async () => {
    const page = await open('coaster.html');
    await page.tap('#ride');
    await page.getByLabel('tension').fill('0.9');
    for (const bias of ['0', '-1', '1']) {
      await page.getByLabel('bias').fill(bias);
      await play(page, 2);
      const sharpest = await page.evaluate(() => {
        const getView = () => demo.camera.getWorldQuaternion(demo.camera.quaternion.clone());
        const turns = Array.from({ length: 1200 }, () => {
          const before = getView();
          testClock.step();
          return before.angleTo(getView());
        });
        return Math.max(...turns);
      });
      // Degrees in a thirtieth of a second. The loop takes about 7 as it is first laid.
      expect((sharpest * 180) / Math.PI, `bias ${bias}`).toBeLessThan(12);
    }
  });

  test('the overview follows the shape of the screen', async () => {
    const turned = { width: 640, height: 300 };
    const page = await open('coaster.html');
    await page.setViewportSize(turned);
    await frames(page);
    const fresh = await openPage('coaster.html', { viewport: turned });
    expect(gap(await cameraPosition(page), await cameraPosition(fresh))).toBeLessThan(1e-6);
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
  /** The headings that can be read: faded in, and wholly on the screen. */
  const readable = (page) =>
    page.$$eval('section > div', (cards) =>
      cards
        .filter((card) => {
          const { top, bottom } = card.getBoundingClientRect();
          return getComputedStyle(card).opacity === '1' && top >= 0 && bottom <= innerHeight;
        })
        .map((card) => card.firstElementChild.textContent),
    );
  const showSection = (page, name) =>
    page.$eval(`[data-stop=${name}]`, (section) => section.scrollIntoView({ block: 'center' }));

  test('a swipe or the wheel moves the camera, and the words follow', async () => {
    const page = await open('tour.html');
    await frames(page);
    expect(await readable(page)).toEqual(['A turntable, up close']);
    await swipe(page, [180, 240], [180, 80]);
    await waitFor(page, () => scrollY > 0);
    await playUntil(page, () => demo.follower.distance > 0);

    await page.mouse.move(180, 150);
    await page.mouse.wheel(0, 10_000);
    await waitFor(page, () => scrollY + innerHeight >= document.documentElement.scrollHeight - 1);
    await playUntil(page, () => demo.follower.progress > 0.9999);
    expect(await readable(page)).toEqual(['Put your own product here']);
  });

  test.each([
    [360, 700],
    [700, 340],
  ])('at %i by %i, each subject is in focus, on the screen and clear of its words', async (width, height) => {
    const page = await openPage('tour.html', { viewport: { width, height } });
    const names = await page.$$eval('section', (sections) => sections.map(({ dataset }) => dataset.stop));
    expect(names).toHaveLength(6);
    for (const name of names) {
      await showSection(page, name);
      await play(page, 2);
      const { miss, blur, under } = await page.evaluate((name) => {
        const { camera, follower, showroom } = demo;
        const { position, lookAt } = follower.path.waypoints.find((waypoint) => waypoint.name === name);
        const { x, y } = lookAt.clone().project(camera);
        const box = showroom.renderer.domElement.getBoundingClientRect();
        return {
          miss: camera.position.distanceTo(position),
          blur: Math.abs(showroom.focus - position.distanceTo(lookAt)),
          under: document.elementFromPoint((box.width * (1 + x)) / 2, box.top + (box.height * (1 - y)) / 2).tagName,
        };
      }, name);
      expect(miss + blur, name).toBeLessThan(1e-6);
      expect(under, name).toBe('SECTION');
      expect(await readable(page), name).toHaveLength(1);
    }
  });

  test('after a reload or a turn of the phone, the view is the one that goes with the words', async () => {
    const page = await open('tour.html');
    await showSection(page, 'stylus');
    await play(page, 2);
    const place = await cameraPosition(page);

    await page.reload();
    await frames(page);
    expect(gap(await cameraPosition(page), place)).toBeLessThan(1e-6);
    expect(await readable(page)).toEqual(['Two grams on the groove']);

    await page.setViewportSize({ width: 640, height: 240 });
    await showSection(page, 'stylus');
    await play(page, 2);
    expect(gap(await cameraPosition(page), place)).toBeLessThan(1e-6);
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

  test.each(['Home', 'ArrowRight'])('cars differ in speed, and never overlap (after %s)', async (key) => {
    const page = await open('traffic.html');
    await page.press('#count', key);
    const { nearest, moves } = await page.evaluate(() => {
      const [{ count, instanceMatrix }] = demo.scene.getObjectsByProperty('isInstancedMesh', true);
      const [matrices, lanes] = [instanceMatrix.array, Number(document.querySelector('#lanes').textContent)];
      const between = (a, i, b, j) => Math.hypot(...[12, 13, 14].map((axis) => a[16 * i + axis] - b[16 * j + axis]));
      let [nearest, before] = [Infinity, matrices];
      for (let frame = 0; frame < 300; frame++) {
        before = matrices.slice();
        testClock.step();
        for (let i = 0; i + lanes < count; i++) nearest = Math.min(nearest, between(matrices, i, matrices, i + lanes));
      }
      const moves = Array.from({ length: 30 }, (_, i) => between(before, i * lanes, matrices, i * lanes));
      return { nearest: nearest / Math.hypot(...matrices.slice(0, 3)), moves };
    });
    // A car is 1.4 long, at its own scale.
    expect(nearest).toBeGreaterThan(2);
    expect(Math.max(...moves) / Math.min(...moves)).toBeGreaterThan(1.1);
  });

  test('after Back, the slider and the count agree', async () => {
    const page = await open('traffic.html');
    await page.press('#count', 'Home');
    await page.getByRole('button', { name: 'Examples' }).click();
    await page.getByRole('link', { name: 'Gallery' }).click();
    await page.waitForURL(/gallery/);
    await page.goBack();
    await frames(page);
    const notch = await page.inputValue('#count');
    expect(await reading(page, '#cars')).toBe({ 0: 200, 2: 1000 }[notch]);
  });

  test('zooming in on the road stops just above it', async () => {
    const page = await open('traffic.html');
    await frames(page);
    const pixel = await page.evaluate(() => {
      const highest = demo.road.getSpacedPoints(200).reduce((a, b) => (b.y > a.y ? b : a));
      const { x, y } = highest.project(demo.camera);
      const { left, top, width, height } = document.querySelector('canvas').getBoundingClientRect();
      return [left + (width * (1 + x)) / 2, top + (height * (1 - y)) / 2];
    });
    await page.mouse.move(...pixel);
    for (let i = 0; i < 20; i++) {
      await page.mouse.wheel(0, -600);
      await frames(page);
    }
    // The road is 11 high there.
    const [, height] = await cameraPosition(page);
    expect(height).toBeGreaterThan(11.5);
    expect(height).toBeLessThan(13.5);
  });
});

describe('the gallery', () => {
  const picture = (card) => card.locator('.drawing').innerHTML();

  test('it explains every interpolation function, and the noise moves', async () => {
    const page = await open('gallery.html');
    const { easings, ...functions } = core;
    const sentences = await page.locator('.card li').allTextContents();
    for (const name of Object.keys({ ...functions, ...easings, ...vectors, ...rotations })) {
      expect(sentences).toContainEqual(expect.stringMatching(`^${name} .+\\.$`));
    }
    const noise = page.locator('.card', { hasText: 'SmoothNoiseLoop' });
    await frames(page);
    const first = await picture(noise);
    await play(page, 0.2);
    expect(await picture(noise)).not.toBe(first);
  });

  test('every slider and every handle redraws its plot', async () => {
    const page = await openPage('gallery.html');
    // With its clock stopped, only the visitor can change the noise.
    await frames(page);
    const cards = await page.locator('.card').all();
    expect(cards).toHaveLength(17);
    for (const card of cards) {
      const title = await card.locator('h3').textContent();
      for (const input of await card.locator('input').all()) {
        const before = await picture(card);
        const value = await input.inputValue();
        await input.press(Number(value) <= 0 ? 'Shift+ArrowUp' : 'Shift+ArrowDown');
        expect((await picture(card)) === before, title).toBe(false);
        await input.fill(value);
      }
      const shown = async () => (await picture(card)) + (await card.locator('samp').textContent());
      const handles = await card.locator('.handle').all();
      expect(handles.length, title).toBeGreaterThan(0);
      for (const handle of handles) {
        const before = await shown();
        await handle.press('ArrowUp');
        await handle.press('ArrowRight');
        expect((await shown()) === before, title).toBe(false);
      }
    }
  });

  test('a dot that a finger drags to a number on the axis takes that value', async () => {
    const page = await open('gallery.html');
    const card = page.locator('.card', { hasText: 'lerpCosine' });
    await card.locator('.plot').evaluate((plot) => plot.scrollIntoView({ block: 'center' }));
    const middle = async (locator) => {
      const { x, y, width, height } = await locator.boundingBox();
      return [x + width / 2, y + height / 2];
    };
    expect(await card.locator('samp').textContent()).toBe('lerp(1, 3, 0.25) = 1.5');
    const from = await middle(card.getByRole('button', { name: 'a', exact: true }));
    const [, y] = await middle(card.locator('.beside', { hasText: '2' }));
    await swipe(page, from, [from[0], y]);
    const [a, , , result] = (await card.locator('samp').textContent()).match(/[\d.]+/g).map(Number);
    expect(a).toBeCloseTo(2, 1);
    expect(result).toBeCloseTo(2.25, 1);
  });

  test('at tension 1 the path is as long as its straight legs', async () => {
    const card = (await open('gallery.html')).locator('.card').first();
    await card.getByRole('textbox').or(card.getByRole('spinbutton')).fill('1');
    const length = Math.hypot(0.9, 2.4) + 2 + Math.hypot(0.2, 2.1) + Math.hypot(1.9, 0.7);
    expect(await card.locator('samp').textContent()).toBe(`{ tension: 1, bias: 0 } is ${+length.toFixed(2)} long`);
  });
});
