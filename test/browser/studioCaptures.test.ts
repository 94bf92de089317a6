import { MathUtils, Matrix4, PerspectiveCamera, Quaternion, Vector3 } from 'three';
import { PathFollower } from 'three-path-follower';
import { expect, test } from 'vitest';
import { waitFor } from './clock.js';
import { splatFile } from './models.js';
import { control, file, openFiles, press, preview, reload, savedShot, useStudio, waypointCount } from './studioPage.js';

const open = useStudio();

const range = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const turn = (axis, degrees) => new Matrix4().makeRotationAxis(new Vector3(...axis), MathUtils.degToRad(degrees));
const rowsOf = (matrix) => range(4, (row) => range(4, (column) => matrix.elements[4 * column + row]));

/** The capture, in a Y-up world: a subject away from the origin, and a ring of photographs from above it. */
const SUBJECT = new Vector3(2, -1, 3);
const PHOTOS = range(60, (step) => {
  const position = new Vector3().setFromCylindricalCoords(4, step / 11, 3 + 0.1 * Math.sin(step ** 2)).add(SUBJECT);
  return new Matrix4().lookAt(position, SUBJECT, new Vector3(0, 1, 0)).setPosition(position);
});

/** The subject's splats, in a file whose coordinates are those of the capture after `toFile`. */
function scan(toFile, comment = undefined) {
  const at = (index) =>
    new Vector3()
      .setFromSphericalCoords(0.4, index, index ** 2)
      .add(SUBJECT)
      .applyMatrix4(toFile)
      .toArray();
  return splatFile(
    range(600, (index) => ({ at: at(index), color: [1, 0, 0], radius: 0.02 })),
    comment,
  );
}

/** Computer vision's cameras have +Y down and +Z forward. */
const visionPoses = (toFile) =>
  PHOTOS.map((pose) =>
    toFile
      .clone()
      .multiply(pose)
      .multiply(turn([1, 0, 0], 180)),
  );

function colmap(toFile) {
  const lines = visionPoses(toFile).map((pose, index) => {
    const { x, y, z, w } = new Quaternion().setFromRotationMatrix(pose.invert());
    return [index + 1, w, x, y, z, ...new Vector3().setFromMatrixPosition(pose), 1, `${index}.jpg\n`].join(' ');
  });
  return file('images.txt', lines.join('\n'));
}

function cameras(toFile) {
  const records = visionPoses(toFile).map((pose, index) => {
    const rows = rowsOf(pose).slice(0, 3);
    return {
      img_name: `${index}`,
      position: rows.map((row) => row[3]),
      rotation: rows.map((row) => row.slice(0, 3)),
      height: 900,
      fy: 900,
    };
  });
  return file('cameras.json', JSON.stringify(records));
}

const Z_UP = turn([1, 0, 0], 90);
const Y_DOWN = turn([1, 0, 0], 180);
const TRANSFORMS = file(
  'transforms.json',
  JSON.stringify({
    frames: PHOTOS.map((pose, index) => ({
      file_path: `${index}.jpg`,
      transform_matrix: rowsOf(Z_UP.clone().multiply(pose)),
    })).reverse(),
    applied_transform: rowsOf(Z_UP.clone().multiply(Y_DOWN)).slice(0, 3),
  }),
);

/** What nerfstudio does to a Z-up capture before it trains. */
function normalising() {
  const poses = PHOTOS.map((pose) => Z_UP.clone().multiply(pose));
  const mean = (column) =>
    poses
      .reduce((sum, pose) => sum.add(new Vector3().setFromMatrixColumn(pose, column)), new Vector3())
      .divideScalar(poses.length);
  const level = new Quaternion().setFromUnitVectors(mean(1).normalize(), new Vector3(0, 0, 1));
  const matrix = new Matrix4()
    .makeRotationFromQuaternion(level)
    .multiply(new Matrix4().makeTranslation(mean(3).negate()));
  const reach = Math.max(
    ...poses.flatMap((pose) => new Vector3().setFromMatrixPosition(pose).applyMatrix4(matrix).toArray().map(Math.abs)),
  );
  return new Matrix4()
    .makeScale(1 / reach, 1 / reach, 1 / reach)
    .multiply(matrix)
    .multiply(Z_UP);
}

const keys = PHOTOS.filter((_, index) => index % 10 === 0);
const SUPERSPLAT = file(
  'settings.json',
  JSON.stringify({
    animTracks: [
      {
        keyframes: {
          times: keys.map((_, index) => index / 4),
          values: {
            position: keys.flatMap((pose) => pose.elements.slice(12, 15)),
            target: keys.flatMap(() => SUBJECT.toArray()),
          },
        },
      },
    ],
  }),
);

/** The first view is the first photograph's: it has that pose in the splats' own coordinates, and it is upright. */
async function expectLinedUp(page, toFile, { upright = true } = {}) {
  const toWorld = new Matrix4().fromArray(await page.evaluate(() => studio.world.model.scene.matrixWorld.toArray()));
  const wanted = toWorld.multiply(toFile).multiply(PHOTOS[0]);
  const { position, quaternion } = PathFollower.fromJSON(new PerspectiveCamera(), await savedShot(page)).getPoseAt(0);
  expect(position.distanceTo(new Vector3().setFromMatrixPosition(wanted))).toBeLessThan(1e-6);
  expect(
    quaternion.angleTo(new Quaternion().setFromRotationMatrix(new Matrix4().extractRotation(wanted))),
  ).toBeLessThan(1e-6);
  expect(new Vector3(0, 1, 0).applyQuaternion(quaternion).y > 0.7).toBe(upright);
}

const X_UP = turn([0, 0, 1], -90);

test.each([
  ['SuperSplat', SUPERSPLAT, turn([0, 0, 1], 180)],
  ['COLMAP with X up', colmap(X_UP), X_UP],
  ['cameras.json with Y down', cameras(Y_DOWN), Y_DOWN],
  ['cameras.json with Z up', cameras(Z_UP), Z_UP],
  ['transforms.json, trained as written', TRANSFORMS, Z_UP],
  ['transforms.json, trained in COLMAP’s world', TRANSFORMS, Y_DOWN],
  ['transforms.json, trained by nerfstudio', TRANSFORMS, normalising(), 'Generated by Nerfstudio 1.1.5'],
  ['transforms.json, trained by nerfstudio and converted', TRANSFORMS, normalising()],
])('splats and their cameras line up in either order: %s', async (_, cameraFile, toFile, comment) => {
  const page = await open();
  const splats = scan(toFile, comment);
  await openFiles(page, cameraFile);
  await openFiles(page, splats);
  await expectLinedUp(page, toFile);
  // Under another name, the splats start afresh.
  await page.click('#new');
  await openFiles(page, [{ ...splats, name: 'again.ply' }, cameraFile], 2);
  await expectLinedUp(page, toFile);
});

test('splats and cameras stay together under any up, chosen before or after, and through undo and a reload', async () => {
  const page = await open();
  await openFiles(page, scan(Y_DOWN));
  await page.setInputFiles('#picker', colmap(Y_DOWN));
  await control(await preview(page), 'Up axis').selectOption('−X');
  await preview(page);
  await press(page, 'Open');
  await waitFor(page, () => studio.world.model.up === '−X');
  await expectLinedUp(page, Y_DOWN, { upright: false });
  await control(page, 'model’s up').selectOption('−Y');
  await waitFor(page, () => studio.world.model.up === '−Y');
  await expectLinedUp(page, Y_DOWN);
  await page.keyboard.press('Control+z');
  await expectLinedUp(page, Y_DOWN, { upright: false });
  await page.keyboard.press('Control+y');
  await reload(page);
  await expectLinedUp(page, Y_DOWN);
});

test("a capture's cameras open as a calm tour that keeps to the subject, or all in order", async () => {
  const page = await open();
  await openFiles(page, TRANSFORMS);
  const tour = PathFollower.fromJSON(new PerspectiveCamera(), await savedShot(page));
  expect(tour.path.waypoints.length).toBeLessThan(20);
  for (let time = 0; time < tour.duration - 0.1; time += 0.1) {
    const { position, quaternion } = tour.getPoseAt(time);
    expect(quaternion.angleTo(tour.getPoseAt(time + 0.1).quaternion) * 10).toBeLessThan(0.7);
    expect(new Vector3(0, 0, -1).applyQuaternion(quaternion).angleTo(SUBJECT.clone().sub(position))).toBeLessThan(0.2);
  }
  await page.setInputFiles('#picker', TRANSFORMS);
  await control(await preview(page), 'Shot').selectOption('As in the file');
  await preview(page);
  await press(page, 'Open');
  await expect.poll(() => waypointCount(page), { timeout: 60_000 }).toBe(60);
});
