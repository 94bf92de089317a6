import { expect, test } from 'vitest';
import { frames, waitFor } from './clock.js';
import { FIRST_RELEASE_WORK, storeAsFirstRelease } from './firstReleaseStorage.js';
import {
  downloaded,
  enter,
  file,
  hasSail,
  openFiles,
  press,
  ready,
  reload,
  savedShot,
  triangleModel,
  useStudio,
  waypointCount,
} from './studioPage.js';

const open = useStudio();

const TABLE = file('tour.csv', 'x,y,z\n0,0,0\n20,10,3\n40,0,9');
const bias = async (page) => (await savedShot(page)).path.bias;
const shown = (page, name) => waitFor(page, (name) => documents.current.name === name && documents.saved, name);
const card = (page, name) =>
  page.locator('#recent-shots li').filter({ has: page.getByLabel(`Open ${name}`, { exact: true }) });

/** Another tab of the same browser. A duplicate starts with the first one's session storage. */
async function anotherTab(page, { duplicate = false } = {}) {
  const tab = await page.context().newPage();
  const session = duplicate ? await page.evaluate(() => ({ ...sessionStorage })) : {};
  await tab.addInitScript((session) => sessionStorage.length || Object.assign(sessionStorage, session), session);
  await tab.goto(page.url());
  return ready(tab);
}

/** Opens the Recent list, and returns its names. */
async function recent(page) {
  await press(page, 'Recent');
  await page.locator('#recent-shots').waitFor();
  return page.locator('#recent-shots input').evaluateAll((fields) => fields.map(({ value }) => value));
}

async function reopen(page, name, shownAs = name) {
  if (!(await page.isVisible('#recent-shots'))) await recent(page);
  await press(page, `Open ${name}`);
  await shown(page, shownAs);
}

async function remove(page, name, answer = 'accept') {
  page.once('dialog', (dialog) => dialog[answer]());
  await card(page, name).getByText('Delete').click();
}

/** Makes writes to some stores fail as they do on a full disk. */
function fillDisk(page, stores) {
  return page.evaluate((stores) => {
    window.realPut ??= IDBObjectStore.prototype.put;
    IDBObjectStore.prototype.put = function (...values) {
      if (stores.includes(this.name)) throw new DOMException('', 'QuotaExceededError');
      return realPut.apply(this, values);
    };
  }, stores);
}

test('New and Open make shots of their own, each with its name, picture and model', async () => {
  const page = await open();
  await enter(page, 'bias', 0.2);
  await openFiles(page, TABLE);
  expect(await page.isDisabled('#undo')).toBe(true);
  await openFiles(page, triangleModel());
  await press(page, 'New');
  await shown(page, 'Untitled shot');
  await page.locator('.menu input').fill('<b>Sail</b> pass');
  await page.keyboard.press('Enter');
  await reload(page);
  expect([await waypointCount(page), await hasSail(page)]).toEqual([0, true]);
  expect(await recent(page)).toEqual(['<b>Sail</b> pass', 'sail', 'tour', 'Sample shot']);

  const colours = await page.locator('#recent-shots img').evaluateAll((images) =>
    Promise.all(
      images.map(async (image) => {
        await image.decode();
        const pen = new OffscreenCanvas(32, 18).getContext('2d');
        pen.drawImage(image, 0, 0, 32, 18);
        return new Set(new Uint32Array(pen.getImageData(0, 0, 32, 18).data.buffer)).size;
      }),
    ),
  );
  expect(colours).toHaveLength(4);
  expect(Math.min(...colours.slice(1))).toBeGreaterThan(50);

  await reopen(page, 'Sample shot');
  expect([await bias(page), await waypointCount(page), await hasSail(page)]).toEqual([0.2, 8, false]);
  await reopen(page, 'sail');
  expect([await waypointCount(page), await hasSail(page)]).toEqual([3, true]);
});

test.each([{ duplicate: true }, { duplicate: false }])('two tabs never write the same shot: %o', async (kind) => {
  const first = await open();
  await enter(first, 'bias', 0.2);
  await shown(first, 'Sample shot');
  const second = await anotherTab(first, kind);
  expect(await bias(second)).toBe(0.2);
  await enter(second, 'bias', 0.7);
  await shown(second, 'Sample shot copy');
  await reload(first);
  await reload(second);
  expect([await bias(first), await bias(second)]).toEqual([0.2, 0.7]);

  expect(await recent(first)).toEqual(['Sample shot copy', 'Sample shot']);
  await remove(first, 'Sample shot copy');
  expect(await first.getByRole('alert').textContent()).toMatch(/open in another tab/);
  await second.close();
  await reopen(first, 'Sample shot copy');
  expect(await bias(first)).toBe(0.7);
});

test('without locks, as on plain HTTP, tabs still keep apart', async () => {
  const first = await open();
  await first.context().addInitScript(() => delete Navigator.prototype.locks);
  await reload(first);
  await enter(first, 'bias', 0.2);
  await shown(first, 'Sample shot');
  const second = await anotherTab(first, { duplicate: true });
  await enter(second, 'bias', 0.7);
  await shown(second, 'Sample shot copy');
  await reload(first);
  expect(await bias(first)).toBe(0.2);
});

test('only the user deletes a shot, and keys in the list leave the path alone', async () => {
  const page = await open();
  await enter(page, 'bias', 0.2);
  for (let count = 0; count < 10; count++) await page.click('#new');
  await shown(page, 'Untitled shot 10');
  await reload(page);
  expect(await recent(page)).toHaveLength(11);
  await page.keyboard.press('v');
  expect(await waypointCount(page)).toBe(0);

  await remove(page, 'Sample shot', 'dismiss');
  for (const name of ['Untitled shot 3', 'Untitled shot 10']) {
    await remove(page, name);
    await card(page, name).waitFor({ state: 'detached' });
  }
  await card(page, 'Sample shot').locator('input').fill('Ruins');
  await page.keyboard.press('Enter');
  await expect.poll(() => page.evaluate(async () => (await documents.list()).at(-1).name)).toBe('Ruins');
  await reload(page);
  expect(await recent(page)).toEqual([
    ...[9, 8, 7, 6, 5, 4, 2].map((n) => `Untitled shot ${n}`),
    'Untitled shot',
    'Ruins',
  ]);
});

test('a failure to save is said until a save succeeds, and New asks before it drops the shot', async () => {
  const page = await open();
  await fillDisk(page, ['summaries', 'works', 'models']);
  await enter(page, 'bias', 0.2);
  expect(await page.getByRole('alert').textContent()).toMatch(/not being saved.*Save JSON.*storage is full/);
  const [question] = await Promise.all([
    page.waitForEvent('dialog').then((dialog) => dialog.dismiss().then(() => dialog.message())),
    page.click('#new'),
  ]);
  expect([question, await bias(page)]).toEqual([expect.stringMatching(/could not be saved/), 0.2]);

  await fillDisk(page, []);
  await enter(page, 'bias', 0.3);
  await page.getByRole('alert').waitFor({ state: 'detached' });
  await fillDisk(page, ['models']);
  await openFiles(page, triangleModel());
  expect(await page.getByRole('alert').textContent()).toMatch(/saved without its model/);
});

test('a browser with no storage is named, and the studio works all the same', async () => {
  const page = await open();
  await page.addInitScript(() => {
    IDBFactory.prototype.open = () => {
      throw new DOMException('access is denied', 'SecurityError');
    };
  });
  await reload(page);
  expect(await page.getByRole('alert').textContent()).toMatch(/will not store your shots.*Save JSON/);
  await openFiles(page, TABLE);
  expect(await waypointCount(page)).toBe(3);
  expect(await page.getByRole('alert').last().textContent()).toMatch(/not being saved.*private windows/);
});

/** A tab that has the first release's storage open, in a browser where the studio of today has not yet run. */
async function firstReleaseTab(works) {
  const page = await open();
  const address = page.url();
  await page.route('**/earlier.html', (route) =>
    route.fulfill({ contentType: 'text/html', body: '<link rel=icon href=data:,>' }),
  );
  await page.goto(new URL('earlier.html', address).href);
  await storeAsFirstRelease(page, works);
  return { page, address };
}

test('what the first release stored is listed whole, and a damaged shot can be downloaded', async () => {
  const damaged = { work: { ...FIRST_RELEASE_WORK, shot: '{"cut off' } };
  const plain = { work: { ...FIRST_RELEASE_WORK, scenery: 'ruins' } };
  const { page: earlier, address } = await firstReleaseTab([
    damaged,
    { work: FIRST_RELEASE_WORK, files: triangleModel() },
    plain,
  ]);
  const page = await earlier.context().newPage();
  await page.goto(address);
  expect(await page.getByRole('alert').textContent()).toMatch(/close or reload the other tabs/);
  await earlier.close();
  await ready(page);

  expect(await recent(page)).toEqual(['Earlier shot 3', 'Earlier shot 2', 'Earlier shot 1']);
  expect(await page.locator('#recent-shots img').count()).toBe(2);
  expect(String(await downloaded(page, () => card(page, 'Earlier shot 1').getByText('Download').click()))).toBe(
    '{"cut off',
  );
  await reopen(page, 'Earlier shot 2');
  await frames(page);
  const [before, after] = [JSON.parse(FIRST_RELEASE_WORK.shot), await savedShot(page)];
  expect(after.path.waypoints).toEqual(before.path.waypoints);
  expect([after.path.bias, after.options.speed]).toEqual([before.path.bias, before.options.speed]);
  expect(await page.evaluate(() => studio.world.turret.settings)).toEqual(FIRST_RELEASE_WORK.turret);
  expect(await hasSail(page)).toBe(true);
});

test("if the first release's storage cannot be upgraded, it is left as it was", async () => {
  const { page, address } = await firstReleaseTab([{ work: FIRST_RELEASE_WORK, files: triangleModel() }]);
  await page.addInitScript(() => {
    if (sessionStorage.getItem('room')) return;
    const { put } = IDBObjectStore.prototype;
    IDBObjectStore.prototype.put = function (...values) {
      const request = put.apply(this, values);
      request.addEventListener('success', () => this.transaction.abort());
      return request;
    };
  });
  await page.goto(address);
  expect(await page.getByRole('alert').textContent()).toMatch(/will not store your shots/);
  await page.evaluate(() => sessionStorage.setItem('room', 'yes'));
  await reload(page);
  expect([await bias(page), await hasSail(page)]).toEqual([0.25, true]);
});
