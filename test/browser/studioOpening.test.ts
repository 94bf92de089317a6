import { expect, test } from 'vitest';
import { frames, waitFor } from './clock.js';
import {
  control,
  file,
  openFiles,
  pixelAt,
  press,
  recording,
  reload,
  savedShot,
  triangleModel,
  useStudio,
  waypointCount,
} from './studioPage.js';

const open = useStudio();

const TABLE = 'name;x;y;z\ngate;0;0;1,5\nwell;20;10;3\ntower;40;0;9';

test('a table opens, Z up reads it again, and undo brings back the earlier shot', async () => {
  const page = await open();
  const before = await savedShot(page);
  expect(await openFiles(page, file('tour.csv', Buffer.from(`\uFEFF${TABLE}`, 'utf16le')))).toEqual([
    expect.stringContaining('3 waypoints'),
  ]);
  expect((await savedShot(page)).path.waypoints[1]).toEqual({ name: 'well', position: [20, 10, 3] });
  await control(page, 'Z up').check();
  await expect
    .poll(async () => (await savedShot(page)).path.waypoints[1].position, { timeout: 60_000 })
    .toEqual([20, 3, -10]);
  await press(page, 'Undo');
  await press(page, 'Undo');
  expect(await savedShot(page)).toEqual(before);
  expect(await page.evaluate(() => studio.world.scenery)).toBe('ruins');
});

test('a bad file shows its error, and changes nothing', async () => {
  const page = await open();
  const before = await savedShot(page);
  const damaged = { ...before, options: { speed: -1 } };
  const cases = [
    [file('<img src=x>.csv', 'x,y,z\n1,2,3\n4,n/a,6'), /<img src=x>\.csv: line 3, column 2/],
    [file('empty.csv', ''), /empty\.csv: /],
    [file('cut.json', JSON.stringify(before).slice(0, 300)), /cut\.json: .*JSON/],
    [file('damaged.json', JSON.stringify(damaged)), /speed is -1/],
    [file('other.json', '{"a":1}'), /not a saved shot/],
    [file('none.json', '[]'), /no waypoints/],
    [file('junk.glb', 'glTF but not really'), /junk\.glb: /],
    [triangleModel()[0], /needs sail cloth\.bin/],
  ];
  for (const [bad, message] of cases) expect((await openFiles(page, bad))[0]).toMatch(message);
  expect(await page.getByRole('alert').last().isVisible()).toBe(true);
  expect(await savedShot(page)).toEqual(before);
  expect(await page.isDisabled('#undo')).toBe(true);
});

test('files dropped together are each opened, as steps of their own', async () => {
  const page = await open();
  const texts = { 'a.csv': TABLE, 'bad.csv': 'x,y\n1,?', 'b.json': '[[0,1,0],[5,1,0]]' };
  const dataTransfer = await page.evaluateHandle((texts) => {
    const transfer = new DataTransfer();
    for (const [name, text] of Object.entries(texts)) transfer.items.add(new File([text], name));
    return transfer;
  }, texts);
  await page.dispatchEvent('.stage canvas', 'drop', { dataTransfer });
  await waitFor(page, () => studio.shot.path.waypoints.length === 2);
  expect(await page.getByRole('alert').textContent()).toMatch(/bad\.csv/);
  await page.keyboard.press('Control+z');
  expect(await waypointCount(page)).toBe(3);
});

test('a 20,000-row recording is framed, and survives a reload straight after an edit', async () => {
  const page = await open();
  await openFiles(page, file('flight.csv', recording(20_000)));
  await frames(page);
  const box = await page.locator('.stage canvas').boundingBox();
  const pixels = await Promise.all(Array.from({ length: 38 }, (_, i) => pixelAt(page, i / 37)));
  const across = pixels.map(({ x }) => (x - box.x) / box.width);
  const shares = [...across, ...pixels.map(({ y }) => (y - box.y) / box.height)];
  expect(Math.min(...shares)).toBeGreaterThan(0);
  expect(Math.max(...shares)).toBeLessThan(1);
  expect(Math.max(...across) - Math.min(...across)).toBeGreaterThan(0.25);

  await page.keyboard.press('n');
  await page.keyboard.press('Delete');
  await reload(page);
  expect(await waypointCount(page)).toBe(19_999);
});
