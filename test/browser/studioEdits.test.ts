import { Vector3 } from 'three';
import { describe, expect, test } from 'vitest';
import { twoStoreys } from '../support/floorPlans.js';
import { seeded } from '../support/random.js';
import { frames, play, waitFor } from './clock.js';
import { close, DETAILS, hold, keys, load, select, times, view, waypoints } from './studioEditing.js';
import {
  control,
  downloaded,
  enter,
  file,
  openFiles,
  press,
  reload,
  savedShot,
  unfold,
  useStudio,
  waypointCount,
} from './studioPage.js';

const open = useStudio();
const saved = (page) => waitFor(page, () => documents.saved);

async function startEmpty(page) {
  await press(page, 'New');
  await waitFor(page, () => studio.shot.path.waypoints.length === 0);
  await frames(page);
}

async function addView(page, position, lookAt = [0, 12, 0]) {
  await page.evaluate(
    ([position, lookAt]) => studio.stage.camera.position.fromArray(position) && studio.stage.camera.lookAt(...lookAt),
    [position, lookAt],
  );
  await press(page, 'Add view');
}

async function addFiveViews(page) {
  await startEmpty(page);
  for (let i = 0; i < 5; i++) await addView(page, [40 * Math.sin(i / 2), 12, 40 * Math.cos(i / 2)]);
  await unfold(page, DETAILS);
}

/** The zoom, and how far the right-hand side is from level, at each waypoint. */
const lenses = (page) =>
  page.evaluate(() => {
    const { follower, path, camera } = studio.shot;
    return path.waypoints.map((_, i) => {
      const { zoom = 1, quaternion } = follower.getPoseAt(follower.getWaypointTime(i));
      return [zoom, camera.up.clone().set(1, 0, 0).applyQuaternion(quaternion).y].map((n) => +n.toFixed(4) + 0);
    });
  });

/** A glTF file of some meshes' triangles. */
function gltfOf(model) {
  const corners = [];
  model.updateMatrixWorld();
  for (const { geometry, matrixWorld } of model.children)
    corners.push(...geometry.toNonIndexed().applyMatrix4(matrixWorld).attributes.position.array);
  const bytes = Buffer.from(new Float32Array(corners).buffer);
  return JSON.stringify({
    asset: { version: '2.0' },
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
    accessors: [
      { bufferView: 0, componentType: 5126, count: corners.length / 3, type: 'VEC3', min: [0, 0, 0], max: [10, 6, 10] },
    ],
    bufferViews: [{ buffer: 0, byteLength: bytes.length }],
    buffers: [{ uri: `data:application/octet-stream;base64,${bytes.toString('base64')}`, byteLength: bytes.length }],
  });
}

describe('only what was accepted is kept', () => {
  test('a turret setting that its motors refuse changes nothing, and one that was stored opens', async () => {
    const page = await open();
    await unfold(page, 'Turret');
    const settings = () => page.evaluate(() => studio.world.turret.settings);
    const before = await settings();
    for (const [label, value] of [
      ['ramp (°/s²)', 0],
      ['yaw (°/s)', -5],
      ['pitch (°/s)', -5],
      ['top pitch (°)', -90],
    ]) {
      await enter(page, label, value);
      await page.getByText(`Could not set ${label}`).waitFor();
    }
    expect(await settings()).toEqual(before);

    await enter(page, 'yaw (°/s)', 30);
    await saved(page);
    await page.evaluate(async () => {
      const database = await new Promise(
        (resolve) => (indexedDB.open('three-path-follower-studio').onsuccess = ({ target }) => resolve(target.result)),
      );
      const transaction = database.transaction('works', 'readwrite');
      const turret = { ...studio.world.turret.settings, acceleration: 0, pitchSpeed: -1 };
      transaction
        .objectStore('works')
        .put({ shot: JSON.stringify(studio.shot), scenery: 'ruins', turret }, documents.current.id);
      await new Promise((resolve) => (transaction.oncomplete = resolve));
    });
    await reload(page);
    expect([await settings(), await waypointCount(page)]).toEqual([
      { ...before, yawSpeed: expect.closeTo(Math.PI / 6) },
      8,
    ]);
  });

  test('a preview of Simplify is not stored', async () => {
    const page = await open();
    await enter(page, 'tension', 0.2);
    const before = await savedShot(page);
    await press(page, 'Simplify…');
    await page.locator('.simplifier[aria-busy=false]').waitFor();
    await reload(page);
    expect(await savedShot(page)).toEqual(before);
  });

  test('the clearance is undone and stored, and the name is in the files', async () => {
    const page = await open();
    const usual = await control(page, 'clearance').inputValue();
    await enter(page, 'clearance', 1.25);
    await keys(page, 'Control+z');
    expect(await control(page, 'clearance').inputValue()).toBe(usual);
    await keys(page, 'Control+y');
    await enter(page, 'Name of the shot', 'Dawn: take 2');
    await saved(page);
    await reload(page);
    expect(await control(page, 'clearance').inputValue()).toBe('1.25');
    const names = [];
    page.on('download', (download) => names.push(download.suggestedFilename()));
    const json = JSON.parse(await downloaded(page, () => press(page, 'Save JSON')));
    await downloaded(page, () => press(page, 'Export glTF'));
    expect([json.userData, names]).toEqual([
      { name: 'Dawn: take 2', clearance: 1.25 },
      ['Dawn- take 2.json', 'Dawn- take 2.glb'],
    ]);
  });

  test('a model that is dropped during a render waits for it', async () => {
    const page = await open();
    await press(page, 'Video…');
    await page.getByLabel('Size').selectOption('640x360');
    await page.getByLabel('Seconds').fill('1');
    await page.evaluate(() => {
      const { views, world } = studio;
      const draw = views.drawShot.bind(views);
      window.sceneries = new Set();
      views.drawShot = (width, ...rest) => {
        if (width === 640) sceneries.add(world.scenery);
        draw(width, ...rest);
      };
    });
    await downloaded(page, async () => {
      await press(page, 'Render');
      await page.setInputFiles('#picker', file('house.gltf', gltfOf(twoStoreys())));
    });
    await waitFor(page, () => studio.world.scenery === 'model');
    expect(await page.evaluate(() => [...sceneries])).toEqual(['ruins']);
  });
});

describe('an edit changes only what was edited', () => {
  test('a zoom and a roll stay on their own view', async () => {
    const page = await open();
    await addFiveViews(page);
    await select(page, 3);
    await enter(page, 'zoom', 2);
    await select(page, 1);
    await enter(page, 'roll (°)', 30);
    expect(await lenses(page)).toEqual([
      [1, 0],
      [1, -0.5],
      [1, 0],
      [2, 0],
      [1, 0],
    ]);
    await keys(page, 'Control+z', 'Control+z');
    expect((await waypoints(page)).filter((one) => 'zoom' in one || 'roll' in one)).toEqual([]);
  });

  test('the first aim on a route leaves the rest of it facing ahead', async () => {
    const page = await open();
    await load(
      page,
      [0, 1, 2, 3, 4].map((i) => [20 * i, 30, 0]),
    );
    await select(page, 3);
    await unfold(page, DETAILS);
    await enter(page, 'look at z', 500);
    const facing = await page.evaluate(() =>
      studio.shot.camera.up
        .clone()
        .set(0, 0, -1)
        .applyQuaternion(studio.shot.follower.getPoseAt(1).quaternion)
        .toArray(),
    );
    expect(facing).toEqual(close([1, 0, 0]));
  });

  test('on a retimed shot with a typed duration, a hold is as it says, and Delete keeps the later times', async () => {
    const page = await open();
    await load(
      page,
      [0, 1, 2, 3, 4].map((i) => ({ position: [20 * i, 30, i * i], duration: 2, hold: i === 1 ? 1 : undefined })),
      { duration: 18 },
    );
    await unfold(page, DETAILS);
    await select(page, 1);
    expect(+(await control(page, 'hold (s)').inputValue())).toBe(2);
    await enter(page, 'hold (s)', 3);
    expect(await times(page)).toEqual(close([0, 4, 11, 15, 19, 19]));
    await press(page, 'Delete');
    expect(await times(page)).toEqual(close([0, 11, 15, 19, 19]));
  });

  test.each(['duration (s)', 'speed'])(
    '%s rescales a retimed shot, before and after a view is added',
    async (label) => {
      const page = await open();
      const scale = async (factor) => {
        const { duration, speed } = await page.evaluate(() => {
          const { duration, speed } = studio.shot.follower;
          return { duration, speed };
        });
        await enter(page, label, label === 'speed' ? speed / factor : duration * factor);
      };
      await load(
        page,
        [0, 1, 2].map((i) => ({ position: [20 * i, 30, 0], duration: 2, hold: i === 1 ? 1 : undefined })),
      );
      await scale(3);
      await page.evaluate(() => studio.stage.camera.position.set(60, 30, 0));
      await keys(page, 'v');
      expect(await times(page)).toEqual(close([0, 6, 15, 21, 21]));
      await scale(1 / 3);
      expect(await times(page)).toEqual(close([0, 2, 5, 7, 7]));
    },
  );

  test('a zoom on the spot gets seconds of its own, and the other legs keep their pace', async () => {
    const page = await open();
    await addFiveViews(page);
    await press(page, 'Add view');
    await enter(page, 'fov (°)', 25);
    const [, , , , before, after, duration] = await times(page);
    expect([after - before > 1.9, before > 6, duration < 13]).toEqual([true, true, true]);
  });

  test('after a reload, Add view goes at the end, and looks at what is in the middle', async () => {
    const page = await open();
    await addFiveViews(page);
    await saved(page);
    await reload(page);
    await addView(page, [0, 10, 14], [0, 10, 0]);
    const { position, lookAt } = (await waypoints(page))[5];
    // The obelisk's near edge.
    expect([position, new Vector3(...lookAt).distanceTo(new Vector3(0, 10, 1.1)) < 0.6]).toEqual([[0, 10, 14], true]);
  });

  test('another kind of shake keeps its intensity and seed, and the menu does not keep the keys', async () => {
    const page = await open();
    await unfold(page, 'Shake');
    await control(page, 'kind').selectOption('handheld');
    await frames(page);
    await enter(page, 'intensity', 2.5);
    await enter(page, 'seed', 7);
    await control(page, 'kind').focus();
    await control(page, 'kind').selectOption('vehicle');
    const from = await view(page);
    await hold(page, 'd', 0.3);
    expect((await savedShot(page)).options.shake).toMatchObject({ preset: 'vehicle', intensity: 2.5, seed: 7 });
    expect((await view(page)).position).not.toEqual(from.position);
  });
});

test('New while riding along is ready for a view, and keys alone turn, add and aim', async () => {
  const page = await open();
  await keys(page, 'c');
  await startEmpty(page);
  const from = await view(page);
  await hold(page, 'z', 0.5);
  await keys(page, 'v', 't');
  await hold(page, 'ArrowDown', 0.3);
  await keys(page, 'Enter');
  const to = await view(page);
  const [{ position, lookAt }] = await waypoints(page);
  expect(position).toEqual(close(from.position));
  expect(new Vector3(...from.direction).cross(new Vector3(...to.direction)).y).toBeGreaterThan(0.2);
  expect(to.direction[1]).toBeLessThan(from.direction[1] - 0.1);
  expect(
    new Vector3(...lookAt)
      .sub(new Vector3(...position))
      .normalize()
      .toArray(),
  ).toEqual(close(to.direction));
});

test('Walk it takes the stairs of an opened model', async () => {
  const page = await open();
  await openFiles(page, [file('house.gltf', gltfOf(twoStoreys()))]);
  await addView(page, [8, 1.9, 2], [8, 1.5, 9]);
  await addView(page, [8, 4.4, 8], [6, 4, 2]);
  await press(page, 'Walk it');
  await page.getByText('The path now goes on foot').waitFor();
  const points = (await waypoints(page)).map(({ position }) => position);
  expect([points[0], points.at(-1)]).toEqual([close([8, 1.6, 2]), close([8, 4.6, 8])]);
  expect(Math.min(...points.map(([x]) => x))).toBeLessThan(1.4);
  expect((await savedShot(page)).options.speed).toBe(1.6);
  await keys(page, 'Control+z');
  expect(await waypointCount(page)).toBe(2);
});

test('the inset has the shape of the video, after a reload too', async () => {
  const page = await open();
  await press(page, 'Video…');
  await page.getByLabel('Size').selectOption('1080x1920');
  await saved(page);
  await reload(page);
  await frames(page);
  const { width, height } = await page.locator('.inset').boundingBox();
  expect([width / height, await page.evaluate(() => studio.shot.camera.aspect)]).toEqual(close([9 / 16, 9 / 16], 1));
});

const TYPED = [
  '0',
  '1',
  '-1',
  '0.5',
  '2',
  '3,5',
  '12',
  '45',
  '-90',
  '179',
  '1000',
  '1e9',
  '1e-9',
  '1e300',
  '1e-300',
  'Infinity',
  'x',
  '',
];
const KEYS = ['n', 'n', 'p', 'i', 'v', 'u', 'Delete', ',', '.', 'ArrowLeft', 'PageUp'];

/** All that the studio keeps of a shot, and the poses that it shows. */
const stateOf = (page) =>
  page.evaluate(() => {
    const { shot, world } = studio;
    const poses = [0, 0.3, 0.7].map(
      (share) => shot.path.waypoints.length && shot.follower.getPoseAt(share * shot.follower.duration),
    );
    const numbers = poses.map((pose) => pose && [...pose.position, ...pose.quaternion, pose.fov ?? 0, pose.zoom ?? 0]);
    return JSON.parse(
      JSON.stringify([
        shot,
        world.scenery,
        world.turret.settings,
        numbers.flat().map((number) => +number.toPrecision(7)),
      ]),
    );
  });

test.each([2, 5])('random edits are undone, redone and reloaded exactly, seed %i', async (seed) => {
  const { unit } = seeded(seed);
  const pick = (list) => list[Math.floor(unit() * list.length)];
  const page = await open({ viewport: { width: 700, height: 420 } });
  for (const title of [DETAILS, 'Ramps and corners (0: default)', 'Shake', 'Turret']) await unfold(page, title);
  await page.evaluate(() => {
    window.commits = 0;
    studio.editor.addEventListener('commit', () => commits++);
  });
  const controls = (selector) => page.locator(`.panel ${selector}:enabled:visible`).all();
  const type = async () => {
    const field = pick(await controls('input:not([type=checkbox])'));
    await field.fill(pick(TYPED));
    await field.press('Enter');
  };
  const choose = async () => {
    const menu = pick(await page.locator('.panel .lil-controller:visible select:enabled').all());
    await menu.selectOption(
      { index: Math.floor(unit() * (await menu.locator('option:enabled').count())) },
      { force: true },
    );
  };
  const tick = async () => (await page.getByLabel(pick(['natural', 'closed', 'tracking']), { exact: true })).click();
  const strike = () => page.keyboard.press(pick(KEYS));

  const states = [await stateOf(page)];
  for (let edit = 0; edit < 45; edit++) {
    await pick([type, type, type, choose, tick, strike, strike])();
    await frames(page, 2);
    const [state, commits] = [await stateOf(page), await page.evaluate(() => commits)];
    // Each edit is one step, or changes nothing.
    if (commits === states.length) states.push(state);
    expect([commits, state]).toEqual([states.length - 1, states.at(-1)]);
    expect(
      await page.evaluate(() =>
        [document.body.textContent, ...[...document.querySelectorAll('.panel input')].map(({ value }) => value)].join(
          ' ',
        ),
      ),
    ).not.toMatch(/\.0{11}\d*[1-9]|\.9{11}|NaN|went wrong/);
  }
  expect(states.length).toBeGreaterThan(15);

  for (const state of states.slice(0, -1).reverse()) {
    await keys(page, 'Control+z');
    expect(await stateOf(page)).toEqual(state);
  }
  for (const state of states.slice(1)) {
    await keys(page, 'Control+y');
    expect(await stateOf(page)).toEqual(state);
  }
  await saved(page);
  await reload(page);
  await play(page, 0.2);
  expect(await stateOf(page)).toEqual(states.at(-1));
});
