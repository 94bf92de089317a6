import { readFileSync } from 'node:fs';
import { MathUtils, PerspectiveCamera, Vector3 } from 'three';
import { PathFollower, WaypointPath } from 'three-path-follower';
import { expect, test } from 'vitest';
import { frames, waitFor } from './clock.js';
import { boxFile, boxModel, shotFile, splatFile } from './models.js';
import {
  control,
  downloaded,
  file,
  openFiles,
  press,
  reload,
  savedShot,
  triangleModel,
  unfold,
  useStudio,
  waypointCount,
} from './studioPage.js';
import { decodeFrames, film, hueOf, middleOf } from './video.js';

const open = useStudio();

const shotThrough = (waypoints) =>
  shotFile(new PathFollower(new PerspectiveCamera(), new WaypointPath(waypoints), { loop: 'once' }));

/** Paints a frame, and reads the colour in the middle of the view. */
const middle = (page) =>
  page.evaluate(() => {
    testClock.step(true);
    const gl = studio.stage.renderer.getContext();
    const pixel = new Uint8Array(4);
    gl.readPixels(gl.drawingBufferWidth >> 1, gl.drawingBufferHeight >> 1, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
    return [...pixel.slice(0, 3)];
  });

/** Which of the sample's props are drawn in one frame. */
const propsDrawn = (page) =>
  page.evaluate(() => {
    const { world, stage } = studio;
    const drawn = new Set();
    for (const [name, prop] of Object.entries({ turret: world.turret.model, drone: world.craft, grid: stage.ground })) {
      prop.traverse((part) => {
        part.frustumCulled = false;
        if (part.isMesh) part.onBeforeRender = () => drawn.add(name);
      });
    }
    testClock.step();
    return [...drawn].sort();
  });

test("the sample's props stay out of a model until they are asked for", async () => {
  const page = await open();
  const all = ['drone', 'grid', 'turret'];
  expect(await propsDrawn(page)).toEqual(all);
  await control(page, 'turret, drone, grid').uncheck();
  expect(await propsDrawn(page)).toEqual(['grid']);
  await control(page, 'turret, drone, grid').check();

  await openFiles(page, [boxFile(), shotThrough([[0, 0, 3]])], 2);
  expect(await propsDrawn(page)).toEqual([]);
  await control(page, 'turret, drone, grid').check();
  await reload(page);
  expect(await propsDrawn(page)).toEqual(all);
});

test.each([
  ['5 cm', 0.05, [0, 0, 0]],
  ['2 km', 2000, [0, 0, 0]],
  ['20 m, on map coordinates', 20, [500_000, 300, -5_400_000]],
])('a model of %s is framed, and neither clipped nor fogged from near or far', async (_, size, at) => {
  const page = await open();
  await openFiles(page, boxFile({ size, at }));
  expect(await middle(page)).toEqual([255, 0, 0]);

  const from = (gap, time) => ({ position: [at[0], at[1], at[2] + size / 2 + gap], lookAt: at, time });
  await openFiles(page, shotThrough([from(size / 2000, 0), from(50 * size, 1)]));
  await page.evaluate(() => studio.views.orbit.target.addScalar(1e4));
  await press(page, 'Frame the model');
  expect(await page.evaluate(() => studio.views.orbit.target.toArray())).toEqual(at.map((x) => expect.closeTo(x, 5)));
  await page.keyboard.press('c');
  for (const time of [0, 1]) {
    await page.evaluate((time) => void studio.shot.follower.seek(time).pause(), time);
    expect(await middle(page), `at ${time} s`).toEqual([255, 0, 0]);
  }
});

test('models compressed with Draco, meshopt and KTX2 show their texture', async () => {
  const page = await open();
  // Each is a box with a red texture, put through glTF Transform.
  for (const name of ['draco.glb', 'meshopt.glb', 'ktx2.glb']) {
    expect((await openFiles(page, file(name, readFileSync(`test/fixtures/models/${name}`))))[0]).toMatch(/^Opened/);
    expect(hueOf(await middle(page)), name).toBe('red');
  }
});

test('a shake shifts the camera in proportion to a small model', async () => {
  const page = await open();
  await openFiles(page, [boxFile({ size: 0.05 }), shotThrough([[0, 0, 0.1]])], 2);
  await unfold(page, 'Shake');
  await control(page, 'kind').selectOption('drone');
  const shift = Math.max(...(await savedShot(page)).options.shake.position);
  expect([shift > 0.05 / 100, shift < 0.05 / 10]).toEqual([true, true]);
});

test("a model is lit by its own lights, which at Blender's strength do not burn it out", async () => {
  const page = await open();
  const lights = [{ type: 'point', color: [0.05, 1, 0.05], intensity: 54_000 }];
  const model = boxFile({
    material: { pbrMetallicRoughness: { metallicFactor: 0 } },
    nodes: [{ translation: [0, 1, 4], extensions: { KHR_lights_punctual: { light: 0 } } }],
    more: { extensions: { KHR_lights_punctual: { lights } } },
  });
  await openFiles(page, model);
  const [red, green] = await middle(page);
  expect(green).toBeGreaterThan(220);
  expect(red).toBeLessThan(150);
});

test('a model whose textures are missing or damaged opens, and names them', async () => {
  const page = await open();
  // three logs them too.
  await page.evaluate(() => (console.error = () => {}));
  const model = boxFile({
    material: { pbrMetallicRoughness: { baseColorTexture: { index: 0 } }, normalTexture: { index: 1 } },
    more: { textures: [{ source: 0 }, { source: 1 }], images: [{ uri: 'maps/100% oak.png' }, { uri: 'bumps.png' }] },
  });
  await openFiles(page, [model, file('bumps.png', 'not a picture')], 2);
  const warning = await page.getByRole('alert').textContent();
  for (const part of ['box.gltf lacks textures', '100% oak.png', 'bumps.png']) expect(warning).toContain(part);
  expect(await page.evaluate(() => studio.world.scenery)).toBe('model');
});

test('an empty, cut-off or foreign model says what is wrong and what to do', async () => {
  const page = await open();
  await page.evaluate(() => (console.error = () => {}));
  const glb = (version, length) => Buffer.from(new Uint32Array([0x46546c67, version, length, 0, 0]).buffer);
  const scan = splatFile(Array(9).fill({ at: [0, 0, 0], color: [1, 0, 0], radius: 1 })).buffer;
  const noise = (length) => Buffer.from(Array.from({ length }, (_, at) => 256 * MathUtils.seededRandom(7919 * at)));
  const [sail, cloth] = triangleModel();
  const cases = [
    [file('a.glb', ''), /is empty\. Export/],
    [file('b.glb', glb(2, 5000)), /cut off after 20 of its 5,000 bytes\. Export/],
    [file('c.glb', glb(1, 20)), /not version 2.*Export/],
    [file('d.glb', 'PK\x03\x04 an archive'), /not glTF.*Export/],
    [file('e.glb', '<!DOCTYPE html><title>Sign in</title>'), /web page.*Download/],
    [file('f.glb', 'version https://git-lfs.github.com/spec/v1'), /git lfs pull/],
    [file('g.gltf', JSON.stringify(boxModel()).slice(0, 300)), /cut off.*Export/],
    [[sail, file(cloth.name, cloth.buffer.subarray(0, 8))], /sail cloth\.bin is cut off/],
    [file('h.fbx', 'Kaydara FBX Binary'), /Export it as \.glb/],
    [file('i.ply', 'ply\nformat ascii 1.0\nelement vertex 3\nelement face 1\nend_header\n'), /mesh.*\.glb/],
    [file('j.ply', scan.subarray(0, -100)), /cut off.*Export/],
    [file('l.splat', noise(3200)), /not Gaussian splats.*Export/],
    [file('m.splat', '12,5,7\n'.repeat(320)), /not Gaussian splats.*Export/],
    [file('n.splat', Buffer.alloc(3200)), /not Gaussian splats.*Export/],
    [[sail, file(cloth.name, noise(36))], /damaged: sail has vertices far outside/],
    [[sail, file(cloth.name, Buffer.alloc(36))], /damaged: sail has nothing but zeros/],
    [file('k.spz', 'no splats here'), /not Gaussian splats.*Export/],
  ];
  for (const [files, message] of cases) expect((await openFiles(page, files))[0]).toMatch(message);
  expect(await page.evaluate(() => studio.world.scenery)).toBe('ruins');
});

test('splats load on demand, and hide each other rightly in the view, riding along and in the video', async () => {
  const page = await open();
  const loaded = () =>
    page.evaluate(() => performance.getEntriesByType('resource').some(({ name }) => /Splats/.test(name)));
  expect(await loaded()).toBe(false);
  // The file has Y down, so its −Z is the studio's +Z.
  const pair = [
    { at: [0, 0, -0.2], color: [1, 0, 0], radius: 0.5 },
    { at: [0, 0, 0.2], color: [0, 1, 0], radius: 0.5 },
  ];
  const side = (z, time, cut) => ({ position: [0, 0, z], lookAt: [0, 0, 0], time, cut });
  const shot = shotThrough([side(-3, 0), side(-2.9, 0.4), side(3, 0.5, true), side(2.9, 1)]);
  await openFiles(page, [splatFile(pair), shot], 2);
  expect(await loaded()).toBe(true);
  const shows = (hue) => expect.poll(async () => hueOf(await middle(page)), { timeout: 60_000 }).toBe(hue);

  await page.evaluate(() => {
    studio.shot.follower.seek(0).pause();
    studio.stage.camera.position.set(0, 0, 6);
    studio.views.orbit.update();
    studio.editor.helper.removeFromParent();
    studio.world.craft.removeFromParent();
  });
  await shows('red');
  await page.keyboard.press('c');
  await shows('green');
  const pictures = await decodeFrames(page, await film(page, 4, 1));
  expect(pictures.map((picture) => hueOf(middleOf(picture)))).toEqual(['green', 'green', 'red', 'red']);

  await page.evaluate(() => void studio.shot.follower.seek(0).pause());
  await control(page, 'model’s up').selectOption('+Y');
  await waitFor(page, () => studio.world.model.up === '+Y');
  await shows('red');
  // No frame may pass unpainted here, since sorting splats starts with drawing them.
  await page.click('#undo');
  await shows('green');
  await press(page, 'Redo');
  await reload(page);
  await frames(page);
  expect(await control(page, 'model’s up').inputValue()).toBe('+Y');
});

const upOf = (page) => page.evaluate(() => studio.world.model.up);

async function turnModel(page, up) {
  await control(page, 'model’s up').selectOption(up);
  await waitFor(page, (up) => studio.world.model.up === up, up);
}

test("a model's up is saved with the shot, and holds for that model alone, whichever is opened first", async () => {
  const page = await open();
  const tower = boxFile({ at: [0, 0, 3] });
  const heightOf = (page) => page.evaluate(() => studio.world.shownBounds.max.y);
  await openFiles(page, tower);
  await turnModel(page, '+Z');
  await press(page, 'Replace the path with an orbit');
  const saved = file('turn.json', await downloaded(page, () => press(page, 'Save JSON')));
  await press(page, 'New');
  await reload(page);
  await openFiles(page, tower);
  expect(await heightOf(page)).toBe(3.5);
  await openFiles(page, { ...tower, name: 'other.gltf' });
  expect(await upOf(page)).toBe('+Y');
  expect((await openFiles(page, saved))[0]).toMatch(/made on box\.gltf/);
  expect(await upOf(page)).toBe('+Y');

  for (const files of [
    [saved, tower],
    [{ ...tower, name: 'box (1).gltf' }, saved],
  ]) {
    const fresh = await open();
    for (const next of files) await openFiles(fresh, next);
    await reload(fresh);
    expect([await heightOf(fresh), await waypointCount(fresh)]).toEqual([3.5, 12]);
    await fresh.close();
  }
});

test('one click orbits a model, with all of it in frame, and the notice lets the other path be chosen', async () => {
  const page = await open();
  await openFiles(page, boxFile({ size: 4, at: [50, 0, 0] }));
  await press(page, 'Orbit it');
  const camera = new PerspectiveCamera(50, 16 / 9);
  const orbit = PathFollower.fromJSON(camera, await savedShot(page));
  for (let time = 0; time < orbit.duration; time += 0.5) {
    orbit.seek(time);
    camera.updateMatrixWorld();
    const corners = [48, 52].flatMap((x) =>
      [-2, 2].flatMap((y) => [-2, 2].map((z) => new Vector3(x, y, z).project(camera))),
    );
    const reach = Math.max(...corners.flatMap(({ x, y }) => [Math.abs(x), Math.abs(y)]));
    expect([reach > 0.5, reach < 1], `at ${time} s`).toEqual([true, true]);
  }

  expect((await openFiles(page, boxFile({ size: 5, at: [50, 0, 0] })))[0]).toMatch(/Your path was kept/);
  await press(page, 'Start empty');
  expect(await waypointCount(page)).toBe(0);
  await press(page, 'Undo');
  expect((await openFiles(page, boxFile({ size: 0.01 })))[0]).toMatch(/Your path was not kept/);
  expect(await waypointCount(page)).toBe(0);
  await press(page, 'Keep my path');
  expect(await waypointCount(page)).toBe(12);
});

test("a model's still cameras become views, which turn with it", async () => {
  const page = await open();
  const model = boxFile({
    nodes: [
      { name: 'View 10', camera: 1, translation: [3, 0, 4] },
      { name: 'View 9', camera: 0, translation: [0, 0, 5] },
    ],
    more: {
      cameras: [
        { type: 'perspective', perspective: { yfov: Math.PI / 6, znear: 0.1 } },
        { type: 'orthographic', orthographic: { xmag: 1, ymag: 1, znear: 0.1, zfar: 9 } },
      ],
    },
  });
  await openFiles(page, model);
  expect((await savedShot(page)).path.waypoints).toMatchObject([
    { name: 'View 9', position: [0, 0, 5], fov: expect.closeTo(30) },
    { name: 'View 10', position: [3, 0, 4] },
  ]);
  await turnModel(page, '+Z');
  expect((await savedShot(page)).path.waypoints[0].position).toEqual([0, 5, 0]);
  await page.keyboard.press('c');
  await page.evaluate(() => void studio.shot.follower.seek(0).pause());
  expect(await middle(page)).toEqual([255, 0, 0]);
});
