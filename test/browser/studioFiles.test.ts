import { ALL_FORMATS, BufferSource, EncodedPacketSink, Input } from 'mediabunny';
import { PerspectiveCamera, Vector3 } from 'three';
import { PathFollower } from 'three-path-follower';
import { expect, test } from 'vitest';
import { runCode } from '../support/docs.js';
import { frames, waitFor } from './clock.js';
import {
  control,
  downloaded,
  enter,
  file,
  openFiles,
  pixelAt,
  press,
  ready,
  recording,
  reload,
  savedShot,
  triangleModel,
  unfold,
  useStudio,
  waypointCount,
} from './studioPage.js';

const open = useStudio();

const TABLE = 'name;x;y;z\ngate;0;0;1,5\nwell;20;10;3\ntower;40;0;9';
const hasSail = (page) => page.evaluate(() => Boolean(studio.stage.scene.getObjectByName('sail')));

async function addShake(page) {
  await unfold(page, 'Shake');
  await control(page, 'kind').selectOption('handheld');
}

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

test('a saved shot reopens the same, and its glTF flies the same way', async () => {
  const page = await open();
  await enter(page, 'bias', 0.3);
  await addShake(page);
  const json = await downloaded(page, () => press(page, 'Save JSON'));
  const glb = await downloaded(page, () => press(page, 'Export glTF'));
  const flight = PathFollower.fromJSON(new PerspectiveCamera(), JSON.parse(json));
  expect([flight.path.bias, flight.shake.preset]).toEqual([0.3, 'handheld']);

  await openFiles(page, file('shot.glb', glb));
  const baked = PathFollower.fromJSON(new PerspectiveCamera(), await savedShot(page));
  expect(baked.duration).toBeCloseTo(flight.duration, 3);
  for (const time of [0, 3.3, 11, 20]) {
    expect(baked.getPoseAt(time).position.distanceTo(flight.getPoseAt(time).position)).toBeLessThan(0.1);
    expect(baked.getPoseAt(time).quaternion.angleTo(flight.getPoseAt(time).quaternion)).toBeLessThan(0.02);
  }
  await openFiles(page, file('shot.json', json));
  expect(await savedShot(page)).toEqual(JSON.parse(json));
});

test('hostile names stay text, on the page and in code that runs', async () => {
  const page = await open({ permissions: ['clipboard-read', 'clipboard-write'] });
  const names = [
    '<img src=x onerror=alert(1)>',
    `'"\`\${oops}\\`,
    '</script>\n\u2028*/ throw 1',
    "\nimport a from 'b';\n",
  ];
  await openFiles(
    page,
    file('names.json', JSON.stringify(names.map((name, i) => ({ name, position: [i, i * i, 0] })))),
  );
  await page.keyboard.press('n');
  await frames(page);
  await page.getByText(`Waypoint 1 of 4: ${names[0]}`).waitFor();
  await enter(page, 'tension', 0.25);
  await addShake(page);
  await press(page, 'Copy code');
  const clipboard = () => page.evaluate(() => navigator.clipboard.readText());
  await expect.poll(clipboard, { timeout: 60_000 }).toContain('PathFollower');
  const code = await clipboard();

  expect(code).not.toContain('</script');
  const { path, flight } = await runCode(code, { camera: new PerspectiveCamera() });
  expect(path.waypoints.map(({ name }) => name)).toEqual(names);
  expect(JSON.parse(JSON.stringify(flight))).toEqual(await savedShot(page));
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

test('a model becomes the scenery, and is there after a reload', async () => {
  const page = await open();
  await openFiles(page, triangleModel());
  expect(await page.evaluate(() => studio.views.orbit.target.toArray())).toEqual(
    [4.5, 4.5, 0].map((value) => expect.closeTo(value)),
  );
  await press(page, 'Undo');
  expect(await hasSail(page)).toBe(false);
  await press(page, 'Redo');
  await reload(page);
  expect([await hasSail(page), await waypointCount(page)]).toEqual([true, 8]);
});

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

test("a video has the asked number of frames, each the follower's pose at its time, and can be cancelled", async () => {
  const page = await open();
  await addShake(page);
  const downloads = [];
  page.on('download', (download) => downloads.push(download));
  await press(page, 'Video…');
  await page.selectOption('[name=size]', '640x360');
  await press(page, 'Render');
  await waitFor(page, () => document.querySelector('progress').value > 0);
  await press(page, 'Cancel');
  await waitFor(page, () => studio.stage.renderer.domElement.width !== 640);

  await page.evaluate(() => {
    window.filmed = [];
    studio.stage.scene.onBeforeRender = ({ domElement }, _, camera) => {
      if (domElement.width === 640) filmed.push(camera.position.toArray());
    };
  });
  await press(page, 'Video…');
  await page.fill('[name=rate]', '8');
  await page.fill('[name=seconds]', '1.5');
  const video = await downloaded(page, () => press(page, 'Render'));
  expect(downloads).toHaveLength(1);

  const track = await new Input({ source: new BufferSource(video), formats: ALL_FORMATS }).getPrimaryVideoTrack();
  expect((await track.computePacketStats()).packetCount).toBe(12);
  expect([track.displayWidth, await track.computeDuration()]).toEqual([640, 1.5]);
  const flight = PathFollower.fromJSON(new PerspectiveCamera(), await savedShot(page));
  const filmed = await page.evaluate(() => filmed);
  const misses = filmed.map((point, frame) => flight.getPoseAt(frame / 8).position.distanceTo(new Vector3(...point)));
  expect(misses).toEqual(Array(12).fill(expect.closeTo(0, 9)));

  // A video element may report a seek before it has painted, so the frames are decoded directly.
  const packets = [];
  for await (const { type, microsecondTimestamp, data } of new EncodedPacketSink(track).packets()) {
    packets.push({ type, timestamp: microsecondTimestamp, data });
  }
  const colours = await page.evaluate(
    async ({ config, packets }) => {
      const counts = [];
      const pen = new OffscreenCanvas(16, 9).getContext('2d', { willReadFrequently: true });
      const output = (frame) => {
        pen.drawImage(frame, 0, 0, 16, 9);
        frame.close();
        counts.push(new Set(new Uint32Array(pen.getImageData(0, 0, 16, 9).data.buffer)).size);
      };
      const decoder = new VideoDecoder({ output, error: reportError });
      decoder.configure(config);
      for (const packet of packets) decoder.decode(new EncodedVideoChunk(packet));
      await decoder.flush();
      return counts;
    },
    { config: await track.getDecoderConfig(), packets },
  );
  expect(colours).toHaveLength(12);
  expect(Math.min(...colours)).toBeGreaterThan(30);
});
