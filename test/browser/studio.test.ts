import { expect, test } from 'vitest';
import { frames, useDemo } from './pages.js';

const open = useDemo();

test('the built site opens from a sub-folder, with its menu', async () => {
  const page = await open('index.html');
  await frames(page);
  expect(await page.locator('.menu [aria-current]').textContent()).toBe('Studio');
});
