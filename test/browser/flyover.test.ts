import { expect, test } from 'vitest';
import { seeded } from '../support/random.js';
import { frames, play, waitFor } from './clock.js';
import { useDemo } from './pages.js';
import { countColours } from './sight.js';

const openPage = useDemo();

async function open() {
  const page = await openPage('flyover.html', { viewport: { width: 360, height: 560 } });
  await waitFor(page, () => window.demo);
  await frames(page);
  return page;
}

/** A track with a fix every second, each of which is metres east, up and north of a place on the equator. */
function track(name, points) {
  const fixes = points.map(([east, up, north], i) => {
    const time = new Date(1.7e12 + 1000 * i).toISOString();
    return `<trkpt lat="${north / 110_574}" lon="${east / 111_319}"><ele>${up}</ele><time>${time}</time></trkpt>`;
  });
  return `<trk><name>${name}</name><trkseg>${fixes.join('')}</trkseg></trk>`;
}

const random = seeded(7);
/** Two kilometres there and back, over steep humps, with noise. */
const hike = Array.from({ length: 401 }, (_, i) => {
  const north = 5 * Math.abs(i - 200);
  const { x, y, z } = random.point(2);
  return [x, 2000 + 20 * Math.sin(north / 60) + y, north + z];
});
const GPX = `<gpx>${track('&lt;b&gt;Stroll', [
  [0, 0, 0],
  [30, 0, 40],
])}${track('Hike', hike)}</gpx>`;

const pickFile = (page, name, text) =>
  page.setInputFiles('[type=file]', { name, mimeType: 'application/gpx+xml', buffer: Buffer.from(text) });
const waitForText = (page, selector, text) =>
  waitFor(page, ([selector, text]) => document.querySelector(selector).textContent.includes(text), [selector, text]);

/** Plays for `seconds`. Gives the least height of the camera or the rider, as a share of the track's size, and the cuts and turns. */
const watch = (page, seconds) =>
  page.evaluate((count) => {
    const { terrain, size, flyover } = demo.getOuting();
    const { camera } = demo;
    testClock.step();
    const last = camera.clone();
    const seen = { height: Infinity, cuts: 0, turn: 0 };
    while (count-- > 0) {
      testClock.step();
      for (const { x, y, z } of [camera.position, flyover.ride.object.position]) {
        seen.height = Math.min(seen.height, (y - terrain.getHeight(x, z)) / size);
      }
      if (camera.position.distanceTo(last.position) > size / 20) seen.cuts++;
      else seen.turn = Math.max(seen.turn, camera.quaternion.angleTo(last.quaternion));
      last.copy(camera);
    }
    return seen;
  }, seconds * 30);

test('the sample is filmed with cuts from above the ground', async () => {
  const page = await open();
  expect(await countColours(page)).toBeGreaterThan(30);
  const { height, cuts } = await watch(page, 60);
  expect(height).toBeGreaterThan(0);
  expect(cuts).toBeGreaterThan(7);
});

test('the map can be orbited, but not into a hill, and its lit button goes back', async () => {
  const page = await open();
  await page.getByRole('button', { name: 'Map' }).click();
  await play(page, 1);
  const getHeight = () => page.evaluate(() => demo.camera.position.y);
  const before = await getHeight();
  await page.mouse.move(180, 280);
  await page.mouse.down();
  for (let x = 180; x < 480; x += 20) {
    await page.mouse.move(x, 60);
    await page.mouse.wheel(0, -60);
    expect((await watch(page, 0.1)).height).toBeGreaterThan(0);
  }
  expect(await getHeight()).toBeLessThan(before / 3);
  await page.mouse.up();
  await page.getByRole('button', { name: 'Map', pressed: true }).click();
  await play(page, 1);
  expect(await getHeight()).toBeCloseTo(before, 3);
});

test('a picked GPX that turns back on itself is chased calmly, and its other track can be chosen', async () => {
  const page = await open();
  await pickFile(page, 'hike.gpx', GPX);
  await waitForText(page, '#points', '401');
  expect(Number(await page.textContent('#length'))).toBeCloseTo(2.05, 0);
  await page.getByRole('button', { name: 'Chase' }).click();
  const { height, cuts, turn } = await watch(page, 38);
  expect([height > 0, cuts]).toEqual([true, 0]);
  // 30° a second, at 30 frames a second.
  expect(turn).toBeLessThan(Math.PI / 180);

  await page.getByLabel('Track', { exact: true }).selectOption('<b>Stroll');
  await waitForText(page, '#unit', 'metres');
  expect(await page.textContent('#length')).toBe('50.0');
});

test('a bad file says why and leaves the flight alone, until a good one is dropped', async () => {
  const page = await open();
  const bad = { empty: '', 'cut off': GPX.slice(0, 900), 'one place': `<gpx>${track('Still', [[0, 0, 0]])}</gpx>` };
  for (const [cause, text] of Object.entries(bad)) {
    await pickFile(page, '<i>.gpx', text);
    await waitForText(page, '.notice', cause);
    expect(await page.textContent('.notice')).toMatch(/^<i>\.gpx was not opened/);
    expect([await page.textContent('#points'), await page.textContent('#file')]).toEqual(['900', 'A made-up ride']);
  }
  const dataTransfer = await page.evaluateHandle((text) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([text], 'dropped.gpx'));
    return transfer;
  }, GPX);
  await page.dispatchEvent('.stage > canvas', 'drop', { dataTransfer });
  await waitForText(page, '#points', '401');
  expect([await page.textContent('.notice'), await page.textContent('#file')]).toEqual(['', 'dropped.gpx']);
});

test('the trail grows behind the rider', async () => {
  const page = await open();
  for (let stretch = 0; stretch < 2; stretch++) {
    await play(page, 3);
    const [tip, ridden] = await page.evaluate(() => {
      const { trail, ride } = demo.getOuting().flyover;
      const drawn = trail.index.array.subarray(0, trail.drawRange.count);
      return [Math.max(...drawn.map((vertex) => trail.attributes.uv.getY(vertex))), ride.distance];
    });
    expect(ridden).toBeGreaterThan(20);
    expect(Math.abs(tip - ridden)).toBeLessThan(1.5);
  }
});
