import { expect, test } from 'vitest';
import { frames, playUntil, waitFor } from './clock.js';
import { control, enter, pixelAt, press, reload, savedShot, unfold, useStudio, waypointCount } from './studioPage.js';

const open = useStudio();

const cameraPosition = (page) => page.evaluate(() => studio.stage.camera.position.toArray());
/** The middle of the first leg, as the line on screen has it. */
const drawnPoint = (page) =>
  page.evaluate(() => [...studio.editor.helper.children[0].geometry.attributes.instanceStart.array.slice(60, 63)]);

test('it opens moving, with the turret on the craft, and C rides along', async () => {
  const page = await open();
  expect(await page.locator('.menu [aria-current]').textContent()).toBe('Studio');
  await playUntil(page, () => studio.shot.follower.distance > 5 && studio.world.turret.controller.onTarget);

  const camerasOfOneFrame = () =>
    page.evaluate(() => {
      const cameras = new Set();
      studio.stage.scene.onBeforeRender = (_, __, camera) =>
        cameras.add(camera === studio.shot.camera ? 'shot' : 'editor');
      testClock.step(true);
      return [...cameras];
    });
  expect(await camerasOfOneFrame()).toEqual(['editor', 'shot']);
  await page.keyboard.press('c');
  expect(await camerasOfOneFrame()).toEqual(['shot']);
  expect(await control(page, 'ride along').isChecked()).toBe(true);
});

test('the shape controls redraw the path, and undo takes each back', async () => {
  const page = await open();
  const before = await savedShot(page);
  const plain = await drawnPoint(page);

  const slider = page.locator('.lil-controller', { has: control(page, 'tension') }).locator('.lil-slider');
  const box = await slider.boundingBox();
  await page.mouse.move(box.x + box.width / 2, box.y + 5);
  await page.mouse.down();
  await page.mouse.move(box.x + box.width * 0.9, box.y + 5, { steps: 3 });
  await frames(page);
  let last = await drawnPoint(page);
  expect(last).not.toEqual(plain);
  await page.mouse.up();
  expect(await page.evaluate(() => [studio.shot.path.tension, studio.ghost.helper.visible])).toEqual([
    expect.closeTo(0.8, 1),
    true,
  ]);

  for (const [label, value] of Object.entries({ bias: 0.6, continuity: -0.4, alpha: 1 })) {
    await enter(page, label, value);
    expect(await drawnPoint(page), label).not.toEqual(last);
    last = await drawnPoint(page);
  }
  await enter(page, 'bias here', -0.5);
  await enter(page, 'speed', 25);
  await control(page, 'closed').uncheck();
  const after = await savedShot(page);
  expect(after).toMatchObject({ options: { speed: 25 }, path: { bias: 0.6, closed: false } });
  expect(after.path.waypoints[3].bias).toBe(-0.5);

  for (let i = 0; i < 7; i++) await page.keyboard.press('Control+z');
  await frames(page);
  expect(await savedShot(page)).toEqual(before);
  expect([await drawnPoint(page), await control(page, 'bias').inputValue()]).toEqual([plain, '0.00']);
  expect(await page.isDisabled('#undo')).toBe(true);
  for (let i = 0; i < 7; i++) await page.keyboard.press('Control+y');
  expect(await savedShot(page)).toEqual(after);
});

test('the straight legs preset gives straight legs, whatever the waypoints said', async () => {
  const page = await open();
  await enter(page, 'tension here', -1);
  await control(page, 'preset').selectOption('straight legs');
  const [length, chords] = await page.evaluate(() => {
    const { length, waypoints } = studio.shot.path;
    return [
      length,
      waypoints.reduce((sum, { position }, i) => sum + position.distanceTo(waypoints.at(i - 1).position), 0),
    ];
  });
  expect(length).toBeCloseTo(chords, 3);
});

test('a drag moves a waypoint and not the view, and the edit survives a reload', async () => {
  const page = await open();
  const view = await cameraPosition(page);
  const from = await pixelAt(page, 7 / 8);
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(from.x - 40, from.y - 25, { steps: 3 });
  await page.mouse.up();
  await frames(page);
  expect(await pixelAt(page, 7 / 8)).toEqual({ x: expect.closeTo(from.x - 40, 0), y: expect.closeTo(from.y - 25, 0) });
  expect(await cameraPosition(page)).toEqual(view);

  const onLeg = await pixelAt(page, 4.5 / 8);
  await page.mouse.dblclick(onLeg.x, onLeg.y);
  expect(await waypointCount(page)).toBe(9);
  await press(page, 'Add view');
  expect((await savedShot(page)).path.waypoints[6].position).toEqual(view);
  await page.keyboard.press('Delete');
  const edited = await savedShot(page);
  expect(edited.path.waypoints).toHaveLength(9);

  await reload(page);
  expect(await savedShot(page)).toEqual(edited);
});

test('a name that is still being typed is not lost to a reload', async () => {
  const page = await open();
  await control(page, 'Name of the shot').pressSequentially('Harbour ');
  const typed = await control(page, 'Name of the shot').inputValue();
  const asked = page.waitForEvent('dialog');
  await page.evaluate(() => setTimeout(() => location.reload()));
  await (await asked).dismiss();
  // It lets the page go once it has saved.
  await expect
    .poll(() => page.evaluate(() => dispatchEvent(new Event('beforeunload', { cancelable: true }))), {
      timeout: 20_000,
    })
    .toBe(true);
  await reload(page);
  await expect.poll(() => control(page, 'Name of the shot').inputValue()).toBe(typed.trim());
});

test('on a phone, a finger drags a waypoint or else the view, and every button fits', async () => {
  const page = await open({ viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true });
  const input = await page.context().newCDPSession(page);
  const swipe = async ({ x, y }) => {
    const touch = (type, touchPoints) => input.send('Input.dispatchTouchEvent', { type, touchPoints });
    await touch('touchStart', [{ x, y }]);
    for (const step of [20, 40]) await touch('touchMove', [{ x, y: y + step }]);
    await touch('touchEnd', []);
    await frames(page);
  };
  const view = await cameraPosition(page);
  const from = await pixelAt(page, 7 / 8);
  await swipe(from);
  expect((await pixelAt(page, 7 / 8)).y).toBeCloseTo(from.y + 40, 0);
  expect(await cameraPosition(page)).toEqual(view);
  await swipe({ x: 40, y: 70 });
  expect(await cameraPosition(page)).not.toEqual(view);

  const rights = await page
    .locator('.toolbar button')
    .evaluateAll((all) => all.map((one) => one.getBoundingClientRect().right));
  expect(Math.max(...rights)).toBeLessThanOrEqual(390);
});

test('the timeline scrubs, and its plot tells slerp from smooth', async () => {
  const page = await open();
  const { width } = await page.locator('#scrubber').boundingBox();
  await page.click('#scrubber', { position: { x: width * 0.75, y: 20 } });
  expect(await page.evaluate(() => [studio.shot.follower.playing, studio.shot.follower.progress])).toEqual([
    false,
    expect.closeTo(0.75, 2),
  ]);
  await page.keyboard.press('Space');
  await playUntil(page, () => studio.shot.follower.progress > 0.76);

  const plot = () => page.locator('.track canvas').evaluate((canvas) => canvas.toDataURL());
  const smooth = await plot();
  await control(page, 'rotation').selectOption('slerp');
  await frames(page);
  expect(await page.textContent('#turn-legend')).toContain('slerp');
  expect(await plot()).not.toBe(smooth);
});

test('a refused setting says why, and a hold that outgrows the duration is kept with it', async () => {
  const page = await open();
  await control(page, 'duration (s)').clear();
  await control(page, 'duration (s)').pressSequentially('0.5\n');
  await frames(page);
  expect([(await savedShot(page)).options.duration, await page.getByRole('alert').count()]).toEqual([0.5, 0]);
  await enter(page, 'duration (s)', -1);
  expect(await page.getByRole('alert').textContent()).toMatch(/duration is -1/);
  await enter(page, 'duration (s)', 4);
  await unfold(page, 'Name, place, lens and timing');
  await enter(page, 'hold (s)', 6);
  const { path, options } = await savedShot(page);
  expect([path.waypoints[3].hold, options.duration]).toEqual([6, 4]);
  expect(Number(await control(page, 'duration (s)').inputValue())).toBeGreaterThan(6);
});

test('a shot can be emptied and built up again from views', async () => {
  const page = await open();
  await press(page, 'New');
  await waitFor(page, () => studio.shot.path.waypoints.length === 0);
  await reload(page);
  for (const count of [1, 2, 3]) {
    await page.mouse.move(100, 200);
    await page.mouse.wheel(0, 300);
    await page.keyboard.press('v');
    await frames(page);
    expect(await waypointCount(page)).toBe(count);
  }
  await press(page, 'Play');
  await playUntil(page, () => studio.shot.follower.distance > 0);
  expect(await page.getByRole('alert').count()).toBe(0);
});
