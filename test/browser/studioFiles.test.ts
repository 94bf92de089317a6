import { PerspectiveCamera, Vector3 } from 'three';
import { PathFollower, WaypointPath } from 'three-path-follower';
import { expect, test } from 'vitest';
import { runCode } from '../support/docs.js';
import { frames, waitFor } from './clock.js';
import { boxFile } from './models.js';
import {
  control,
  downloaded,
  enter,
  file,
  hasSail,
  openFiles,
  press,
  reload,
  savedShot,
  triangleModel,
  unfold,
  useStudio,
  waypointCount,
} from './studioPage.js';
import { decodeFrames, film } from './video.js';

const open = useStudio();
const ROUTE = file('route.csv', 'x,y,z\n0,2,30\n20,5,20\n30,9,0');

async function addShake(page) {
  await unfold(page, 'Shake');
  await control(page, 'kind').selectOption('handheld');
}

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
  expect({ ...(await savedShot(page)), userData: { name: 'Sample shot' } }).toEqual(JSON.parse(json));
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
    file('names.json', JSON.stringify(new WaypointPath(names.map((name, i) => ({ name, position: [i, i * i, 0] }))))),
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
  // The code gives its numbers to 15 digits.
  const written = (shot) => JSON.parse(JSON.stringify(shot), (_, value) => value?.toPrecision?.(15) ?? value);
  expect(written(flight)).toEqual(written(await savedShot(page)));
});

test("a model starts an empty shot, unless the user's own path fits it", async () => {
  const page = await open();
  const countAfter = async (size) => {
    await openFiles(page, boxFile({ size }));
    return waypointCount(page);
  };
  expect(await countAfter(40)).toBe(0);
  expect(await page.innerText('.hint')).toMatch(/where the shot starts/);
  await openFiles(page, ROUTE);
  expect([await countAfter(40), await countAfter(0.05)]).toEqual([3, 0]);
});

test('a model becomes the scenery, and is there after a reload', async () => {
  const page = await open();
  await openFiles(page, ROUTE);
  await openFiles(page, triangleModel());
  expect(await page.evaluate(() => studio.views.orbit.target.toArray())).toEqual(
    [4.5, 4.5, 0].map((value) => expect.closeTo(value)),
  );
  await press(page, 'Undo');
  expect(await hasSail(page)).toBe(false);
  await press(page, 'Redo');
  await reload(page);
  expect([await hasSail(page), await waypointCount(page)]).toEqual([true, 3]);
});

test("a video has the asked number of frames, each the follower's pose at its time, and can be cancelled", async () => {
  const page = await open();
  await addShake(page);
  const downloads = [];
  page.on('download', (download) => downloads.push(download));
  await press(page, 'Video…');
  await page.getByLabel('Size').selectOption('640x360');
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
  const track = await film(page, 8, 1.5);
  expect(downloads).toHaveLength(1);
  expect((await track.computePacketStats()).packetCount).toBe(12);
  expect([track.displayWidth, await track.computeDuration()]).toEqual([640, 1.5]);
  const flight = PathFollower.fromJSON(new PerspectiveCamera(), await savedShot(page));
  const filmed = await page.evaluate(() => filmed);
  // The whole shot is fitted into the twelve frames.
  const misses = filmed.map((point, frame) =>
    flight.getPoseAt((frame / 12) * flight.duration).position.distanceTo(new Vector3(...point)),
  );
  expect(misses).toEqual(Array(12).fill(expect.closeTo(0, 9)));

  const colours = (await decodeFrames(page, track)).map((picture) => new Set(picture.map(String)).size);
  expect(colours).toHaveLength(12);
  expect(Math.min(...colours)).toBeGreaterThan(30);
});
