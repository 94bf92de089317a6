import { expect, test } from 'vitest';
import { frames, play, playUntil, waitFor } from './clock.js';
import { useDemo } from './pages.js';
import { findOnScreen } from './sight.js';

const openPage = useDemo();

async function open() {
  const page = await openPage('turrets.html', { viewport: { width: 360, height: 560 } });
  await waitFor(page, () => window.demo);
  await frames(page);
  return page;
}

const score = async (page) => (await page.locator('dd').allTextContents()).map(Number);

test('waves take both branches, and the mortar lobs shells that hit them', async () => {
  const page = await open();
  const { goals, destroyed, lowest } = await page.evaluate(() => {
    const trucks = new Set();
    let lowest = Infinity;
    for (let i = 0; i < 3000; i++) {
      demo.step(0.02);
      for (const truck of demo.waves.trucks) trucks.add(truck);
      lowest = Math.min(lowest, demo.mortar.turret.getBore().direction.y);
    }
    const goals = [...new Set([...trucks].map(({ follower }) => follower.path.waypoints.at(-1).name))];
    return { goals, lowest, destroyed: [...trucks].filter((truck) => !truck.alive && truck.secondsLeft > 0).length };
  });
  expect(goals.sort()).toEqual(['farm', 'mill']);
  expect(destroyed).toBeGreaterThan(12);
  expect(lowest).toBeGreaterThan(0.7);
  await frames(page);
  expect(await page.textContent('#wave')).toBe('4');
});

test('a miss is counted as the shell passes its target, and the score can be reset', async () => {
  const page = await open();
  await page.getByLabel('lead targets').uncheck();
  // Such a shell would take most of a minute to land.
  await page.getByLabel('gravity').fill('1');
  await page.getByRole('button', { name: 'Reset the score' }).click();
  await playUntil(page, () => demo.shells.misses > 0, 4);
  await play(page, 25);
  expect(await page.evaluate(() => demo.shells.inFlight.size)).toBeLessThan(4);
  for (const reading of (await score(page)).slice(1)) expect(reading).toBeGreaterThan(1);
  await page.getByRole('button', { name: 'Reset the score' }).click();
  await frames(page);
  expect(await score(page)).toEqual([0, 0, 1, 0]);
});

test('the choice of target follows the rule that is picked', async () => {
  const page = await open();
  const rangeUnder = async (rule) => {
    await page.getByLabel('shoot first').selectOption(rule);
    return page.evaluate(() => {
      demo.tank.update(0, demo.drones);
      return demo.tank.target.body.position.distanceTo(demo.hull.position);
    });
  };
  expect(await rangeUnder('furthest')).toBeGreaterThan((await rangeUnder('nearest')) + 10);
});

test('a clicked target is kept to, and is said to be out of reach until it can be hit', async () => {
  const page = await open();
  await page.getByLabel('tank shell speed').fill('10');
  await frames(page);
  expect(await page.textContent('#tank')).toBe('Tank: every target is out of reach');
  await page.mouse.click(...(await findOnScreen(page, () => demo.drones[5].body.position)));
  await frames(page);
  expect(await page.textContent('#tank')).toBe('Tank: drone 6 is out of reach (too far)');

  await page.getByLabel('tank shell speed').fill('60');
  await page.getByLabel('yaw limit').fill('180');
  await playUntil(page, () => demo.shells.hits > 0);
  expect(await page.evaluate(() => demo.drones.filter(({ alive }) => !alive).map(({ name }) => name))).toEqual([
    'drone 6',
  ]);
});

test('while an ordered drone is out of reach the tank shoots others, and Reset clears the order', async () => {
  const page = await open();
  await page.evaluate(() => {
    demo.drones[5].follower.offset = [0, 500, 0];
    demo.tank.ordered = demo.drones[5];
  });
  await playUntil(page, () => demo.drones.some(({ alive }) => !alive));
  await playUntil(page, () => /of flight, until drone 6 is in reach/.test(document.querySelector('#tank').textContent));
  await page.getByRole('button', { name: 'Reset the score' }).click();
  await frames(page);
  expect(await page.textContent('#tank')).not.toContain('drone 6');
});
