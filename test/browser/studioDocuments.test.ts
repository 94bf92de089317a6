import { expect, test } from 'vitest';
import { downloaded, enter, press, ready, reload, savedShot, useStudio } from './studioPage.js';

const open = useStudio();

test('two tabs keep their own work', async () => {
  const first = await open();
  await enter(first, 'bias', 0.2);
  const second = await first.context().newPage();
  await second.goto(first.url());
  await ready(second);
  expect((await savedShot(second)).path.bias).toBe(0.2);
  await enter(second, 'bias', 0.7);
  await second.close();
  await reload(first);
  expect((await savedShot(first)).path.bias).toBe(0.2);
});

test('a failed autosave is shown until one succeeds, and an unreadable one can be downloaded', async () => {
  const page = await open();
  const put = await page.evaluateHandle(() => IDBObjectStore.prototype.put);
  await page.evaluate(() => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException('the disk is full', 'QuotaExceededError');
    };
  });
  await enter(page, 'bias', 0.2);
  expect(await page.getByRole('alert').textContent()).toMatch(/Autosave failed.*the disk is full/);

  await put.evaluate((put) => {
    IDBObjectStore.prototype.put = function (value, key) {
      return put.call(this, value?.shot ? { ...value, shot: '{"cut off' } : value, key);
    };
  });
  await enter(page, 'bias', 0.3);
  await page.getByRole('alert').waitFor({ state: 'detached' });
  await reload(page);
  expect(String(await downloaded(page, () => press(page, 'Download')))).toBe('{"cut off');
});
