import { EncodedPacketSink } from 'mediabunny';
import { AnimationMixer, Matrix4, PerspectiveCamera, Vector3 } from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { PathFollower, Shake, WaypointPath } from 'three-path-follower';
import { expect, test } from 'vitest';
import { runCode } from '../support/docs.js';
import { frames, play } from './clock.js';
import { boxFile, shotFile } from './models.js';
import { downloaded, enter, file, openFiles, press, savedShot, useStudio } from './studioPage.js';
import { decodeFrames, film, hueOf, middleOf } from './video.js';

const open = useStudio();

const flightThrough = (waypoints, options = {}) =>
  new PathFollower(new PerspectiveCamera(), new WaypointPath(waypoints), options);
const savedFlight = async (page) => PathFollower.fromJSON(new PerspectiveCamera(), await savedShot(page));

/** An arc `size` across that zooms in. */
const arc = (size, [x, y, z]) =>
  [0, 1, 2].map((i) => ({ position: [x + (size * i) / 2, y, z + (size * (i % 2)) / 2], fov: 60 - 20 * i }));

test.each([
  ['5 cm', 0.05, [0, 0, 0]],
  ['2 km', 2000, [0, 0, 0]],
  ['20 m, on map coordinates', 20, [500_000, 300, -5_400_000]],
])('the glTF of a move of %s keeps to it, and keeps its zoom', async (_, size, at) => {
  const page = await open();
  const flight = flightThrough(arc(size, at), { duration: 4 });
  await openFiles(page, shotFile(flight));
  const glb = await downloaded(page, () => press(page, 'Export glTF'));
  const { scene, cameras, animations } = await new GLTFLoader().parseAsync(new Uint8Array(glb).buffer, '');
  const mixer = new AnimationMixer(scene);
  mixer.clipAction(animations[0]).play();
  for (let time = 0; time < 4; time += 0.13) {
    mixer.setTime(time);
    const miss = cameras[0].getWorldPosition(new Vector3()).distanceTo(flight.getPoseAt(time).position);
    expect(miss / size).toBeLessThan(2e-5);
  }

  await openFiles(page, file('shot.glb', glb));
  const reopened = await savedFlight(page);
  for (const time of [0, 1.3, 3.9]) expect(reopened.getPoseAt(time).fov).toBeCloseTo(flight.getPoseAt(time).fov, 0);
});

test('nerfstudio gets a Z-up pose and a fov for each frame of the video', async () => {
  const page = await open();
  const flight = flightThrough(arc(4, [1, 2, 3]), { duration: 2 });
  await openFiles(page, shotFile(flight));
  await press(page, 'Video…');
  await page.getByLabel('Frames a second').fill('10');
  const json = JSON.parse(await downloaded(page, () => press(page, 'Export for nerfstudio instead')));
  expect([json.camera_path.length, json.render_width, json.fps]).toEqual([20, 1280, 10]);
  const { position, fov } = flight.getPoseAt(0.7);
  const written = new Vector3().setFromMatrixPosition(new Matrix4(...json.camera_path[7].camera_to_world));
  expect(written.distanceTo(new Vector3(position.x, -position.z, position.y))).toBeLessThan(1e-9);
  expect(json.camera_path[7].fov).toBeCloseTo(fov, 9);
});

test('copied code sets the fov, and runs with odd keys and a hold that has outgrown the duration', async () => {
  const page = await open({ permissions: ['clipboard-read', 'clipboard-write'] });
  const userData = JSON.parse(
    '{"__proto__": {"a": 1}, "two words": [null, {}], "": "Infinity", "1st": true, "a\\"b": 1}',
  );
  const flight = flightThrough(
    [
      [0, 0, 0],
      [1, 0, 0],
    ],
    { duration: 2 },
  );
  flight.path.setWaypoints([
    { position: [0, 0, 0], values: { 'focus-distance': 2 }, userData, hold: 3 },
    { position: [5, 1, 0], values: { 'focus-distance': 7 } },
  ]);
  await openFiles(page, shotFile(flight));
  await press(page, 'Copy code');
  const clipboard = () => page.evaluate(() => navigator.clipboard.readText());
  await expect.poll(clipboard, { timeout: 60_000 }).toContain('PathFollower');
  const camera = new PerspectiveCamera(75);
  const pasted = await runCode(await clipboard(), { camera });
  expect(camera.fov).toBe(await page.evaluate(() => studio.shot.camera.fov));
  expect(JSON.stringify(pasted.path.waypoints[0].userData)).toBe(JSON.stringify(userData));
  expect(JSON.stringify(pasted.flight)).toBe(await page.evaluate(() => JSON.stringify(studio.shot)));
});

test('the shake on screen is the one that is saved, after an edit and on a later lap', async () => {
  const page = await open();
  const shake = new Shake({ preset: 'vehicle' });
  await openFiles(page, shotFile(flightThrough(arc(20, [0, 0, 0]), { speed: 10, loop: 'repeat', shake })));
  const expectAsSaved = async () => {
    const [time, position] = await page.evaluate(() => [
      studio.shot.follower.time,
      studio.shot.camera.position.toArray(),
    ]);
    const saved = await savedFlight(page);
    expect(time).toBeGreaterThan(0);
    expect(saved.getPoseAt(time % saved.duration).position.distanceTo(new Vector3(...position))).toBeLessThan(1e-9);
  };
  await play(page, 1.5);
  await enter(page, 'speed', 13);
  await expectAsSaved();
  await page.evaluate(() => void studio.shot.path.setWaypoint(0, [-9, 0, 0]));
  await frames(page);
  await expectAsSaved();
  await play(page, 4);
  await expectAsSaved();
});

test('a video at 29.97 has frames of 1001/30000 s, and a cut falls exactly on its frame', async () => {
  const page = await open();
  const facing = (z, more) => ({ position: [0, 0, 2], lookAt: [0, 0, z], ...more });
  const cutAt = async (holds, rate, seconds) => {
    const before = holds.map((hold) => facing(0, { hold }));
    const rest = holds.reduce((left, hold) => left - hold, seconds);
    await openFiles(page, shotFile(flightThrough([...before, facing(9, { cut: true, hold: rest })])));
    const track = await film(page, rate, seconds);
    return [track, (await decodeFrames(page, track)).map((picture) => hueOf(middleOf(picture)) === 'red')];
  };
  await openFiles(page, boxFile());
  // 0.1 + 0.2 is a little more than 3 / 10.
  expect((await cutAt([0.1, 0.2], 10, 0.5))[1]).toEqual([true, true, true, false, false]);

  const [track, red] = await cutAt([(2 * 1001) / 30_000], 29.97, 0.2);
  expect(red).toEqual([true, true, false, false, false, false]);
  const times = [];
  for await (const { timestamp } of new EncodedPacketSink(track).packets()) times.push(timestamp);
  expect(times).toEqual(times.map((_, frame) => expect.closeTo((frame * 1001) / 30_000, 10)));
});

test('a video that is shorter than the shot shows all of it', async () => {
  const page = await open();
  const facing = (z, more) => ({ position: [0, 0, 2], lookAt: [0, 0, z], hold: 5, ...more });
  await openFiles(page, boxFile());
  await openFiles(page, shotFile(flightThrough([facing(0), facing(9, { cut: true })])));
  const pictures = await decodeFrames(page, await film(page, 10, 0.4));
  expect(pictures.map((picture) => hueOf(middleOf(picture)) === 'red')).toEqual([true, true, false, false]);
});

test('a long export shows that it is working, leaves the page alive, and can be cancelled', async () => {
  const page = await open();
  const shake = new Shake({ preset: 'vehicle' });
  await openFiles(page, shotFile(flightThrough(arc(20, [0, 0, 0]), { duration: 3000, shake })));
  await press(page, 'Export glTF');
  const progress = page.getByRole('progressbar', { name: 'Making shot.glb' });
  await progress.waitFor();
  await enter(page, 'bias', 0.5);
  expect([(await savedShot(page)).path.bias, page.workers().length]).toEqual([0.5, 1]);
  await press(page, 'Cancel');
  await progress.waitFor({ state: 'detached' });
  await expect.poll(() => page.workers().length, { timeout: 60_000 }).toBe(0);
});
