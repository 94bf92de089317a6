import { describe, expect, test } from 'vitest';
import { frames, playUntil, waitFor } from './clock.js';
import {
  card,
  close,
  DETAILS,
  dragBy,
  hold,
  keys,
  load,
  names,
  select,
  times,
  view,
  waypoints,
} from './studioEditing.js';
import { control, enter, pixelAt, press, savedShot, unfold, useStudio, waypointCount } from './studioPage.js';

const open = useStudio();
const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true };

describe('the strip', () => {
  test('pictures each view, looks through a waypoint, and sets it from a flown view', async () => {
    const page = await open();
    const pictures = () =>
      page.evaluate(() => {
        for (let i = 0; i < 8; i++) testClock.step(i > 2);
        return [...document.querySelectorAll('.strip canvas')].slice(0, 3).map((canvas) => canvas.toDataURL());
      });
    await load(page, [
      { position: [0, 5, 30], lookAt: [0, 5, 0], fov: 30, hold: 1 },
      { position: [30, 5, 0], lookAt: [0, 5, 0] },
      { position: [0, 5, -30], lookAt: [0, 5, 0], fov: 70 },
    ]);
    const before = await pictures();
    expect(new Set(before).size).toBe(3);

    await card(page, 2).click();
    await frames(page);
    expect(await view(page)).toEqual({
      position: close([30, 5, 0]),
      direction: close([-1, 0, 0]),
      fov: expect.closeTo(await page.evaluate(() => studio.shot.camera.fov)),
    });
    await hold(page, 'w', 1);
    await hold(page, 'e', 0.5);
    const flown = await view(page);
    expect([flown.position[0] < 28, flown.position[1] > 6, flown.position[2]]).toEqual([true, true, expect.closeTo(0)]);

    // A drag now turns the view on the spot.
    await page.mouse.move(60, 170);
    await page.mouse.down();
    await page.mouse.move(120, 170, { steps: 2 });
    await page.mouse.up();
    const turned = await view(page);
    expect(turned.position).toEqual(close(flown.position));
    expect(turned.direction[2]).toBeLessThan(-0.1);

    await press(page, 'Set to view');
    expect((await waypoints(page))[1].position).toEqual(close(flown.position));
    await frames(page);
    expect((await pictures())[1]).not.toBe(before[1]);
    await keys(page, 'p', 'l');
    expect((await view(page)).position).toEqual(close([0, 5, 30]));
  });

  test('reorders by drag and by key, and has few cards for a long recording', async () => {
    const page = await open();
    await load(
      page,
      [...'abcd'].map((name, i) => ({ name, position: [10 * i, 30, i * i] })),
    );
    const { width } = await card(page, 1).boundingBox();
    await dragBy(page, card(page, 1), 2.1 * width);
    expect(await names(page)).toEqual([...'bcad']);
    await keys(page, '.');
    expect(await names(page)).toEqual([...'bcda']);
    await keys(page, 'Control+z', 'Control+z');
    expect(await names(page)).toEqual([...'abcd']);

    await load(
      page,
      Array.from({ length: 3000 }, (_, i) => [i / 50, 30, Math.sin(i / 100)]),
    );
    await keys(page, 'p');
    expect(await card(page, 3000).getAttribute('aria-current')).toBe('true');
    expect(await page.locator('.strip canvas').count()).toBeLessThan(12);
  });
});

test('a waypoint is aimed by a click on the scene, by dragging its target, and by typing', async () => {
  const page = await open();
  await load(page, [
    { position: [0, 10, 14], lookAt: [0, 10, 0] },
    { position: [20, 9, 20], lookAt: [30, 9, 0] },
  ]);
  await card(page, 1).click();
  await keys(page, 'n', 't');
  await page.click('.stage > canvas');
  await frames(page);
  // The middle of that view is the obelisk's near edge.
  const [x, y, z] = (await waypoints(page))[1].lookAt;
  expect([Math.abs(x) < 0.2, Math.abs(y - 10) < 0.2, z > 0.6 && z < 1.6]).toEqual([true, true, true]);

  const target = page.locator('.aim-target');
  const from = await target.boundingBox();
  await dragBy(page, target, -70, 30);
  expect(await target.boundingBox()).toMatchObject({
    x: expect.closeTo(from.x - 70, 0),
    y: expect.closeTo(from.y + 30, 0),
  });
  await keys(page, 'Control+z');
  await unfold(page, DETAILS);
  await enter(page, 'look at y', 12.5);
  expect((await waypoints(page))[1].lookAt).toEqual([x, 12.5, z]);
});

describe('the timeline', () => {
  const LINE = [[0, 30, 0], { position: [10, 30, 0], hold: 1 }, [20, 30, 5], [40, 30, 0]];
  const handle = (page, name) => page.getByRole('slider', { name, exact: true });
  const pixelsFor = async (page, seconds) =>
    ((await page.locator('.handles').boundingBox()).width * seconds) / (await times(page)).at(-1);

  test.each([
    ['a speed', LINE, { speed: 4 }],
    ['an easing', LINE, { easing: 'cosine' }],
    [
      'rescaled times',
      LINE.map((one, i) => ({ position: one.position ?? one, hold: one.hold, time: 50 + 2 * i })),
      { duration: 12 },
    ],
    ['a ping-pong', [{ position: [-9, 30, 0], hold: 2 }, ...LINE.slice(1)], { speed: 4, loop: 'pingpong' }],
  ])('moves one arrival or one hold and nothing else, in a shot with %s', async (_, list, options) => {
    const page = await open();
    await load(page, list, options);
    const [before, shot] = [await times(page), await savedShot(page)];
    await dragBy(page, handle(page, 'Arrival at waypoint 3'), await pixelsFor(page, 1));
    const moved = before.with(2, before[2] + 1);
    expect(await times(page)).toEqual(close(moved, 1));
    const { hold } = (await waypoints(page))[1];
    await dragBy(page, handle(page, 'Hold at waypoint 2'), await pixelsFor(page, 0.5));
    expect([(await waypoints(page))[1].hold, await times(page)]).toEqual([
      expect.closeTo(hold + 0.5, 1),
      close(moved, 1),
    ]);
    await keys(page, 'Control+z', 'Control+z');
    expect(await savedShot(page)).toEqual(shot);
  });

  test('retimes a closed shot by key, gives up a drag on Esc, and can be evened out', async () => {
    const page = await open();
    const [before, shot] = [await times(page), await savedShot(page)];
    await dragBy(page, handle(page, 'Arrival at waypoint 2'), 20, 0, () => keys(page, 'Escape'));
    expect(await savedShot(page)).toEqual(shot);
    await select(page, 7);
    await handle(page, 'Arrival at waypoint 8').focus();
    await keys(page, 'Shift+ArrowRight', 'ArrowLeft');
    expect(await times(page)).toEqual(close(before.with(7, before[7] + 0.9)));
    await enter(page, 'speed', 20);
    expect((await times(page)).at(-1)).toBeCloseTo(before.at(-1) / 2, 2);
    await press(page, 'Even out the pace');
    expect(await times(page)).toEqual(
      close(
        before.map((time) => time / 2),
        1,
      ),
    );
  });

  test('marks where the path is too near, and routes round it', async () => {
    const page = await open();
    expect(await page.isVisible('#route')).toBe(false);
    await load(
      page,
      [
        [0, 11, -20],
        [0, 11, 20],
      ],
      { speed: 4 },
    );
    const [track, mark] = [
      await page.locator('.track').boundingBox(),
      await page.locator('.tight > div').boundingBox(),
    ];
    expect((mark.x + mark.width / 2 - track.x) / track.width).toBeCloseTo(0.5, 1);
    await press(page, 'Route round scenery');
    await page.getByText('The path now keeps').waitFor();
    await frames(page, 2);
    expect([await page.locator('.tight > div').count(), await page.isVisible('#route')]).toEqual([0, false]);
    // The obelisk is 0.84 thick there, from its axis to an edge.
    expect(await page.evaluate(() => studio.shot.path.getNearest([0, 11, 0]).gap)).toBeGreaterThan(1.4);

    await keys(page, 'Control+z');
    await enter(page, 'clearance', 15);
    await press(page, 'Route round scenery');
    expect(await page.getByRole('alert').textContent()).toMatch(/waypoint 1 is/);
    expect(await waypointCount(page)).toBe(2);
  });
});

test('simplifying follows its slider from the first waypoints, and is one step or none', async () => {
  const page = await open();
  await load(
    page,
    Array.from({ length: 392 }, (_, i) => ({
      position: [i / 5, 30 + Math.sin(i / 9), 9 * Math.sin(i / 60)],
      time: i / 24,
    })),
  );
  const before = await savedShot(page);
  const countAt = async (value) => {
    await control(page, 'Tolerance').fill(value);
    await page.locator('.simplifier[aria-busy=false]').waitFor();
    return Number((await page.textContent('.simplifier output')).match(/→ (\d+)/)[1]);
  };
  await press(page, 'Simplify…');
  const [loose, tight] = [await countAt('-1.5'), await countAt('-3.5')];
  expect([loose < tight, tight < 100]).toEqual([true, true]);
  expect(await savedShot(page)).toEqual(before);
  await press(page, 'Cancel');
  await press(page, 'Simplify…');
  await countAt('-1.5');
  await press(page, 'Apply');
  expect([await waypointCount(page), (await times(page)).at(-1)]).toEqual([loose, expect.closeTo(391 / 24)]);
  await keys(page, 'Control+z');
  expect(await savedShot(page)).toEqual(before);
});

test.each([0.01, 1000])('a new shot says what to do, and eases through once at a scale of %s', async (scale) => {
  const page = await open();
  await press(page, 'New');
  await waitFor(page, () => studio.shot.path.waypoints.length === 0);
  await frames(page);
  expect(await page.innerText('.hint')).toMatch(/where the shot starts/);
  for (const x of [0, scale]) {
    await page.evaluate((x) => studio.stage.camera.position.set(x, 0, 0), x);
    await keys(page, 'v');
  }
  expect(await page.isVisible('.hint')).toBe(false);
  const shares = await page.evaluate(() => {
    const { follower, path } = studio.shot;
    return [0.02, 0.5, 0.98].map((share) => follower.getPoseAt(share * follower.duration).position.x / path.length);
  });
  expect(shares).toEqual(close([0, 0.5, 1], 2));
  await press(page, 'Play');
  await playUntil(page, () => !studio.shot.follower.playing && studio.shot.follower.progress === 1, 11);
});

describe('the panel', () => {
  test('sets cuts, zoom, roll and values, and shows the lens that the camera has', async () => {
    const page = await open();
    await unfold(page, DETAILS);
    const cameraFov = await page.evaluate(
      () => studio.shot.follower.getPoseAt(studio.shot.follower.getWaypointTime(1)).fov,
    );
    await select(page, 1);
    expect(Number(await control(page, 'fov (°)').inputValue())).toBeCloseTo(cameraFov, 0);
    await enter(page, 'zoom', 2);
    await enter(page, 'values', 'focus: 4,5, glow = -1');
    await control(page, 'cut to here').check();
    expect((await waypoints(page))[1]).toMatchObject({ zoom: 2, values: { focus: 4.5, glow: -1 }, cut: true });
    await keys(page, 'p', 'l');
    expect((await view(page)).position).toEqual(close([-19, 5, 23]));

    const rightSideHeight = () =>
      page.evaluate(() => studio.shot.camera.up.clone().set(1, 0, 0).applyQuaternion(studio.shot.camera.quaternion).y);
    await load(page, [
      { position: [0, 30, 0], lookAt: [0, 30, -9] },
      { position: [9, 30, 0], quaternion: [0, 0, 0, 1] },
    ]);
    for (const number of [1, 2]) {
      await card(page, number).click();
      await frames(page);
      await enter(page, 'roll (°)', 30);
      expect(await rightSideHeight()).toBeCloseTo(-0.5);
    }
  });

  test('takes a typed value whole, counts waypoints from 1, and undoes from a field', async () => {
    const page = await open();
    await unfold(page, DETAILS);
    await enter(page, 'hold (s)', 2);
    await enter(page, 'duration (s)', 12);
    await control(page, 'duration (s)').clear();
    await control(page, 'duration (s)').pressSequentially('12\n');
    await enter(page, 'hold (s)', 15.125);
    expect([(await waypoints(page))[3].hold, await page.getByRole('alert').count()]).toEqual([15.125, 0]);
    await enter(page, 'fov (°)', 200);
    expect(await page.getByRole('alert').textContent()).toMatch(/waypoint 4: fov is 200/);
    await control(page, 'bias').focus();
    await keys(page, 'Control+z');
    expect((await waypoints(page))[3].hold).toBe(2);
  });

  test('shows the focus on checkboxes and menus, and the help says how to orbit', async () => {
    const page = await open();
    await control(page, 'alpha').focus();
    for (const shown of ['select:focus + .lil-display', '[type=checkbox]:focus']) {
      await page.keyboard.press('Tab');
      expect(await page.locator(shown).evaluate((element) => getComputedStyle(element).outlineStyle)).toBe('solid');
    }
    expect(await page.textContent('.help')).toMatch(/Drag orbit/);
  });
});

describe('nothing is edited unseen', () => {
  test('by keys in a menu, by keys while riding along, or by Space after a click', async () => {
    const page = await open();
    const [before, from] = [await savedShot(page), await view(page)];
    await control(page, 'loop').focus();
    await keys(page, 'Backspace', 'v', 'i', 'f');
    await hold(page, 'd', 0.2);
    await control(page, 'loop').blur();
    await keys(page, 'c', 'v', 'ArrowLeft', 'Delete', 'u', '.', 'c');
    expect([await savedShot(page), await view(page)]).toEqual([before, from]);

    await enter(page, 'tension here', 1);
    await press(page, "Use the path's shape");
    await keys(page, 'Control+z', 'Space');
    await control(page, 'natural').click();
    await keys(page, 'Space');
    const { path } = await savedShot(page);
    expect([path.waypoints[3].tension, path.natural]).toEqual([1, true]);
  });

  test('on a phone, by a field that still has the focus when another waypoint is tapped', async () => {
    const page = await open(PHONE);
    await unfold(page, DETAILS);
    await control(page, 'name').fill('typed');
    const { x, y } = await pixelAt(page, 7 / 8);
    await page.touchscreen.tap(x, y);
    await frames(page);
    await page.keyboard.type('x');
    const after = await names(page);
    expect([after[3], after[7], await control(page, 'name').inputValue()]).toEqual(['typed', 'dive', 'dive']);
  });
});
