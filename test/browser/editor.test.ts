import { expect, test } from 'vitest';
import { frames, playUntil } from './clock.js';
import { file, openFiles, pixelAt, recording, triangleModel, useStudio, waypointCount } from './studioPage.js';

const open = useStudio();

/** From now on, counts the WebGL objects that are made and not deleted. */
function countGpuObjects(page) {
  return page.evaluate(() => {
    const gl = studio.stage.renderer.getContext();
    window.live = 0;
    for (const kind of ['Buffer', 'Texture', 'VertexArray', 'Program', 'Framebuffer']) {
      for (const [method, change] of [
        [`create${kind}`, 1],
        [`delete${kind}`, -1],
      ]) {
        const original = gl[method].bind(gl);
        gl[method] = (...values) => {
          window.live += change;
          return original(...values);
        };
      }
    }
  });
}

async function liveObjects(page) {
  await frames(page);
  return page.evaluate(() => live);
}

test('repeated edits and loads leak nothing on the GPU', async () => {
  const page = await open();
  await page.click('#play');
  // The beam is uploaded when the turret first locks on, which could otherwise fall in any round.
  await playUntil(page, () => studio.world.turret.beam.visible);
  await frames(page);
  await countGpuObjects(page);
  const round = async (rows) => {
    for (const files of [file('a.csv', recording(rows)), triangleModel()]) {
      await openFiles(page, files);
      for (const key of ['n', 'i', 'v', 'Delete']) {
        await page.keyboard.press(key);
        await frames(page);
      }
    }
    await page.evaluate(() => {
      while (studio.editor.canUndo) studio.editor.undo();
    });
    return liveObjects(page);
  };
  // The first rounds upload what is shown for the first time.
  await round(30);
  const settled = await round(40);
  await round(50);
  expect(await round(60)).toBe(settled);
});

test('a new editor takes keys once its canvas is clicked, and leaves nothing behind', async () => {
  const page = await open();
  await page.click('#play');
  await page.evaluate(() => {
    studio.editor.dispose();
    studio.world.turret.settings = { ...studio.world.turret.settings, tracking: false };
  });
  await frames(page);
  await countGpuObjects(page);
  await page.evaluate(() => {
    const { shot, stage, editor } = studio;
    // The studio's editor extends the library's.
    const PathEditor = Object.getPrototypeOf(editor.constructor);
    window.editor = new PathEditor(shot.path, stage.camera, stage.renderer.domElement);
    stage.scene.add(window.editor.helper);
  });
  const { x, y } = await pixelAt(page, 7 / 8);
  await page.mouse.click(x, y);
  await page.keyboard.press('Delete');
  expect(await waypointCount(page)).toBe(7);
  expect(await liveObjects(page)).toBeGreaterThan(0);

  await page.evaluate(() => editor.dispose());
  expect(await liveObjects(page)).toBe(0);
  expect(await page.getAttribute('.stage canvas', 'tabindex')).toBe(null);
});
