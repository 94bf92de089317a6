import { readFileSync } from 'node:fs';
import { PerspectiveCamera } from 'three';
import { PathFollower, WaypointPath } from 'three-path-follower';
import { expect, test } from 'vitest';
import { frames, waitFor } from './clock.js';
import { boxFile, boxModel, shotFile, splatFile } from './models.js';
import { control, file, openFiles, press, reload, savedShot, triangleModel, unfold, useStudio } from './studioPage.js';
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
