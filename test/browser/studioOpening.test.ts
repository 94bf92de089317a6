import { strToU8, zipSync } from 'fflate';
import { Euler, Matrix4, PerspectiveCamera, Quaternion, Vector3 } from 'three';
import { PathFollower } from 'three-path-follower';
import { expect, test } from 'vitest';
import { frames, waitFor } from './clock.js';
import {
  control,
  downloaded,
  enter,
  file,
  openFiles,
  pixelAt,
  press,
  preview,
  recording,
  reload,
  savedShot,
  triangleModel,
  useStudio,
  waypointCount,
} from './studioPage.js';
import { decodeFrames, film } from './video.js';

const open = useStudio();

const TABLE = 'name;x;y;z\ngate;0;0;1,5\nTür;20;10;3\ntower;40;0;9';
const waypoints = async (page) => (await savedShot(page)).path.waypoints;
const range = (count, make) => Array.from({ length: count }, (_, index) => make(index));

async function pick(page, chosen) {
  await page.setInputFiles('#picker', chosen);
  return preview(page);
}

/** Sets a menu or a checkbox of the preview. */
async function choose(page, label, value) {
  const field = control(page.locator('#preview'), label);
  await (typeof value === 'boolean' ? field.setChecked(value) : field.selectOption({ label: value }));
  return preview(page);
}

async function accept(page) {
  const before = await page.evaluate(() => documents.current.id);
  await press(page, 'Open');
  await waitFor(page, (before) => documents.current.id !== before, before);
}

/** A body that circles level in a Z-up world, as rows of time, position and quaternion. `mount` is how its axes sit. */
function circling(mount = new Quaternion()) {
  return range(40, (step) => {
    const angle = step / 8;
    const turn = new Quaternion().setFromEuler(new Euler(0, 0, angle + Math.PI / 2)).multiply(mount);
    return [step / 4, 5 * Math.cos(angle), 5 * Math.sin(angle), 2, ...turn.toArray()].join(' ');
  });
}

/** The camera is 2 above the ground, upright and looking where it goes. */
async function expectLevelFlight(page) {
  const flight = PathFollower.fromJSON(new PerspectiveCamera(), await savedShot(page));
  for (const time of [1, 4, 8]) {
    const ahead = flight.getPoseAt(time + 0.01).position.clone();
    const { position, quaternion } = flight.getPoseAt(time);
    expect(position.y).toBeCloseTo(2);
    expect(new Vector3(0, 1, 0).applyQuaternion(quaternion).y).toBeCloseTo(1);
    expect(new Vector3(0, 0, -1).applyQuaternion(quaternion).dot(ahead.sub(position).normalize())).toBeCloseTo(1);
  }
}

test('a choice in the preview holds for that file alone, and Cancel changes nothing', async () => {
  const page = await open();
  const before = await savedShot(page);
  await pick(page, file('tour.csv', TABLE));
  await page.keyboard.press('Delete');
  await press(page, 'Cancel');
  expect(await savedShot(page)).toEqual(before);

  await pick(page, file('tour.csv', TABLE));
  await choose(page, 'Up axis', '+Z');
  await choose(page, 'Closed loop', true);
  await accept(page);
  expect((await savedShot(page)).path).toMatchObject({ closed: true, waypoints: { 1: { position: [20, 3, -10] } } });
  await openFiles(page, file('tour.csv', TABLE));
  expect((await savedShot(page)).path).toMatchObject({ closed: false, waypoints: { 1: { position: [20, 10, 3] } } });
});

test('recordings from Z-up worlds open upright, and any mounting can be chosen', async () => {
  const page = await open();
  const mount = (x, y, z) =>
    new Quaternion().setFromRotationMatrix(new Matrix4().makeBasis(...[x, y, z].map((axis) => new Vector3(...axis))));
  const recordings = [
    ['t p_x p_y p_z q_x q_y q_z q_w', ...circling()],
    // An IMU with X up and Z ahead, and a camera with Y down and Z ahead.
    ['# time x y z qx qy qz qw', ...circling(mount([0, 0, 1], [0, -1, 0], [1, 0, 0]))],
    circling(mount([0, -1, 0], [0, 0, -1], [1, 0, 0])),
  ];
  for (const lines of recordings) {
    await openFiles(page, file('poses.txt', lines.join('\n')));
    await expectLevelFlight(page);
  }
  await pick(page, file('poses.txt', circling(mount([0, -1, 0], [1, 0, 0], [0, 0, 1])).join('\n')));
  await choose(page, 'Body’s nose', '+Y');
  await accept(page);
  await expectLevelFlight(page);
});

test('a COLMAP world, whose Y points down, is stood upright', async () => {
  const page = await open();
  const images = range(3, (step) => `${step + 1} 1 0 0 0 ${-step} 2 0 1 photo${step}.jpg\n`);
  await openFiles(page, file('images.txt', images.join('\n')));
  const { position, quaternion } = (await waypoints(page))[2];
  expect(position).toEqual([2, 2, 0]);
  expect(Math.abs(quaternion[3])).toBeCloseTo(1);
});

test('each move in a glTF file can become a shot, and one with no meshes can be turned Y-up', async () => {
  const page = await open();
  const numbers = Buffer.from(new Float32Array([0, 2, 0, 0, 0, 4, 0, 0, 0, 0, 0, 0, 0, 6]).buffer);
  const gltf = {
    asset: { version: '2.0' },
    scenes: [{ nodes: [0] }],
    nodes: [{ name: 'rig' }],
    animations: ['slide', 'rise'].map((name, index) => ({
      name,
      channels: [{ sampler: 0, target: { node: 0, path: 'translation' } }],
      samplers: [{ input: 0, output: index + 1 }],
    })),
    accessors: [0, 8, 32].map((byteOffset) => ({
      bufferView: 0,
      byteOffset,
      componentType: 5126,
      count: 2,
      type: byteOffset ? 'VEC3' : 'SCALAR',
    })),
    bufferViews: [{ buffer: 0, byteLength: numbers.length }],
    buffers: [
      { uri: `data:application/octet-stream;base64,${numbers.toString('base64')}`, byteLength: numbers.length },
    ],
  };
  const endsAt = (point) =>
    expect
      .poll(async () => (await waypoints(page)).at(-1).position, { timeout: 60_000 })
      .toEqual(point.map((value) => expect.closeTo(value)));
  await openFiles(page, file('moves.gltf', JSON.stringify(gltf)));
  await endsAt([4, 0, 0]);
  await control(page, 'animation').selectOption('2. rig: rise');
  await endsAt([0, 0, 6]);
  await control(page, 'Z up').click();
  await endsAt([0, 6, 0]);
  expect(await page.evaluate(async () => (await documents.list()).map(({ name }) => name))).toEqual([
    'rig: rise',
    'moves',
  ]);
});

test('a GPS track that is ridden as recorded is smoothed unless that is switched off, and any of its routes can be picked', async () => {
  const page = await open();
  const fix = (step) =>
    `<trkpt lat="${46 + step * 1e-4 + 1e-5 * Math.sin(step ** 2)}" lon="${8 + 1e-5 * Math.cos(step ** 3)}"><time>${new Date(step * 5000).toISOString()}</time></trkpt>`;
  const track = (name, count) => `<trk><name>${name}</name><trkseg>${range(count, fix).join('')}</trkseg></trk>`;
  const gpx = file('walk.gpx', `<gpx>${track('&lt;b>short', 12)}${track('long', 200)}</gpx>`);
  const dialog = await pick(page, gpx);
  await choose(page, 'Shot', 'As in the file');
  expect(await dialog.textContent()).toMatch(/from 200 points, 2,2\d\d m long, 995 s/);
  expect(await control(dialog, 'Up axis').count()).toBe(0);
  await accept(page);
  expect(await waypointCount(page)).toBeLessThan(30);

  await pick(page, gpx);
  await choose(page, 'Shot', 'As in the file');
  await choose(page, 'Route', '<b>short');
  await choose(page, 'Smooth out noise', false);
  await accept(page);
  expect(await waypointCount(page)).toBe(12);
});

test('a centre line that ends a step from its start is closed, and one that does not is open', async () => {
  const page = await open();
  const arc = (count) =>
    range(count, (step) => [Math.cos((step * Math.PI) / 20), Math.sin((step * Math.PI) / 20)].join());
  for (const [count, closed] of [
    [40, true],
    [37, false],
  ]) {
    await openFiles(page, file('track.csv', ['x,y', ...arc(count)].join('\n')));
    expect((await savedShot(page)).path.closed).toBe(closed);
  }
});

test('columns can be chosen, those ignored are named, and a doubt is settled in the preview', async () => {
  const page = await open();
  const dialog = await pick(page, file('log.csv', 'x,y,z,battery,lens\n0,0,0,99,30\n4,1,0,98,40\n8,0,2,97,50'));
  expect(await dialog.textContent()).toContain('Ignored: battery, lens');
  await dialog.getByText('Columns').click();
  await choose(page, 'lens', 'fov');
  await choose(page, 'y', 'z');
  await accept(page);
  expect((await waypoints(page))[1]).toEqual({ position: [4, 0, 1], fov: 40 });

  await pick(page, file('bare.txt', '7 0 0 0 1\n7 4 1 0 1\n7 8 0 2 1'));
  expect(await dialog.getByRole('alert').textContent()).toMatch(/not 5.*under “Columns”/);
  for (const [column, field] of ['x', 'y', 'z'].entries()) await choose(page, `column ${column + 2}`, field);
  await accept(page);
  expect((await waypoints(page))[2].position).toEqual([8, 0, 2]);

  await pick(page, file('marks.tsv', 'x\ty\tz\n1,234\t0\t0\n5,678\t1\t0'));
  expect(await dialog.getByRole('alert').textContent()).toMatch(/set “Decimal mark”/);
  await choose(page, 'Decimal mark', 'comma: 1,5');
  await accept(page);
  expect((await waypoints(page))[0].position).toEqual([1.234, 0, 0]);
});

test('UTF-8, Windows-1252 and UTF-16 give the same names', async () => {
  const page = await open();
  const utf16 = () => Buffer.from(`\uFEFF${TABLE}`, 'utf16le');
  for (const bytes of [TABLE, `\uFEFF${TABLE}`, Buffer.from(TABLE, 'latin1'), utf16(), utf16().swap16()]) {
    expect(await openFiles(page, file('tour.csv', bytes))).toEqual([expect.stringContaining('3 waypoints')]);
    expect((await waypoints(page))[1]).toEqual({ name: 'Tür', position: [20, 10, 3] });
  }
});

test('a bad file says what is wrong in the words of the studio, and changes nothing', async () => {
  const page = await open();
  const before = await savedShot(page);
  const damaged = { ...before, options: { speed: -1 } };
  const cases = [
    [file('cell.csv', 'x,y,z\n1,2,3\n4,n/a,6'), /line 3, column 2/],
    [file('<img src=x>.csv', ''), /<img src=x>\.csv: the file is empty/],
    [file('cut.json', JSON.stringify(before).slice(0, 300)), /cut\.json: .*cut off; export or download it again/],
    [file('damaged.json', JSON.stringify(damaged)), /speed is -1/],
    [file('other.json', '{"a":1}'), /other\.json: .*list/],
    [file('none.json', '[]'), /none\.json: .*(empty|no )/],
    [file('twice.csv', 'x,y,z,t,time\n0,0,0,0,0\n1,1,1,1,1'), /could both be time.*“Columns”/],
    [file('eight.txt', '1 2 3 4 5 6 7 8\n2 3 4 5 6 7 8 9'), /quaternion.*“Columns”/],
    [file('model.dat', 'glTF\x02\0\0\0'), /ends in \.glb/],
    [file('room.obj', 'v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3'), /as scenery, export it as \.glb/],
    [file('junk.glb', 'glTF but not really'), /junk\.glb: /],
    [triangleModel()[0], /needs sail cloth\.bin/],
  ];
  for (const [bad, message] of cases) {
    const [notice] = await openFiles(page, bad);
    expect(notice).toMatch(message);
    expect(notice).not.toMatch(/ option|parsePath|Loader/);
  }
  expect(await page.getByRole('alert').last().isVisible()).toBe(true);
  expect(await savedShot(page)).toEqual(before);
  expect(await page.evaluate(() => documents.list())).toEqual([]);
});

test('files dropped together each become a shot', async () => {
  const page = await open();
  const texts = { 'a.csv': TABLE, 'bad.csv': 'nothing', 'b.json': '[[0,1,0],[5,1,0]]' };
  const dataTransfer = await page.evaluateHandle((texts) => {
    const transfer = new DataTransfer();
    for (const [name, text] of Object.entries(texts)) transfer.items.add(new File([text], name));
    return transfer;
  }, texts);
  await page.dispatchEvent('.stage canvas', 'drop', { dataTransfer });
  for (const name of ['a.csv', 'b.json'])
    await page.getByLabel(`Open ${name}`).getByText('Open', { exact: true }).click();
  await waitFor(page, () => studio.shot.path.waypoints.length === 2);
  expect(await page.getByRole('alert').textContent()).toMatch(/bad\.csv/);
  expect(await page.evaluate(async () => (await documents.list()).map(({ name }) => name))).toEqual(['b', 'a']);
});

test('200,000 rows are read with progress shown, while the page answers and can cancel', async () => {
  const page = await open();
  const long = file('flight.csv', recording(200_000));
  await page.setInputFiles('#picker', long);
  await page.locator('#preview').getByText('Smoothing 200,000 points').waitFor();
  await press(page, 'Cancel');
  await page.locator('#preview').waitFor({ state: 'detached' });
  expect(await waypointCount(page)).toBe(8);

  await openFiles(page, long);
  const flight = PathFollower.fromJSON(new PerspectiveCamera(), await savedShot(page));
  const row = new Vector3(5000 + 300 * Math.cos(250), 1000, -9000 + 300 * Math.sin(250));
  expect(flight.getPoseAt(2000).position.distanceTo(row)).toBeLessThan(1);
  expect(flight.path.waypoints.length).toBeLessThan(20_000);
});

test('a 20,000-row recording is framed, and survives a reload straight after an edit', async () => {
  const page = await open();
  await openFiles(page, file('flight.csv', recording(20_000)));
  await frames(page);
  const box = await page.locator('.stage canvas').boundingBox();
  const pixels = await Promise.all(Array.from({ length: 38 }, (_, i) => pixelAt(page, i / 37)));
  const across = pixels.map(({ x }) => (x - box.x) / box.width);
  const shares = [...across, ...pixels.map(({ y }) => (y - box.y) / box.height)];
  expect(Math.min(...shares)).toBeGreaterThan(0);
  expect(Math.max(...shares)).toBeLessThan(1);
  expect(Math.max(...across) - Math.min(...across)).toBeGreaterThan(0.25);

  await page.keyboard.press('n');
  await page.keyboard.press('Delete');
  await reload(page);
  expect(await waypointCount(page)).toBe(19_999);
});

/** Forty minutes of a winding walk, with a receiver's jitter. */
const WALK = file(
  'walk.gpx',
  `<gpx><trk><trkseg>${range(480, (step) => {
    const [lat, lon] = [46 + step * 4e-5 + 2e-5 * Math.sin(step ** 2), 8 + 3e-3 * Math.sin(step / 40)];
    return `<trkpt lat="${lat}" lon="${lon}"><ele>${step / 4}</ele><time>${new Date(step * 5000).toISOString()}</time></trkpt>`;
  }).join('')}</trkseg></trk></gpx>`,
);

/** How far from the middle of the shot's picture the marker strays, where 1 is the edge, and how far it travels. */
const markerRide = (page) =>
  page.evaluate(() => {
    const { shot, world } = studio;
    const places = Array.from({ length: 100 }, (_, step) => {
      shot.follower.seek((step / 100) * shot.follower.duration);
      world.update(0);
      shot.camera.updateMatrixWorld();
      const { x, y } = world.track.marker.position.clone().project(shot.camera);
      return { stray: Math.hypot(x, y), position: world.track.marker.position.clone() };
    });
    return {
      stray: Math.max(...places.map(({ stray }) => stray)),
      way: places[0].position.distanceTo(places[99].position),
    };
  });

test('a GPS track becomes a calm fly-over of the chosen length, whose marker stays in step and is in the video', async () => {
  const page = await open();
  const dialog = await pick(page, WALK);
  // Open is pressed straight from the field.
  await control(dialog, 'Length (s)').fill('24');
  await accept(page);
  const flight = PathFollower.fromJSON(new PerspectiveCamera(), await savedShot(page));
  expect(flight.duration).toBeCloseTo(24);
  const turns = range(239, (step) =>
    flight.getPoseAt(step / 10).quaternion.angleTo(flight.getPoseAt((step + 1) / 10).quaternion),
  );
  expect(Math.max(...turns) * 10).toBeLessThan(Math.PI / 6);

  await enter(page, 'duration (s)', 1);
  const saved = await downloaded(page, () => press(page, 'Save JSON'));
  for (const bringBack of [() => reload(page), () => openFiles(page, file('again.json', saved))]) {
    await bringBack();
    const { stray, way } = await markerRide(page);
    expect([stray < 0.25, way > 2000]).toEqual([true, true]);
  }
  const video = await film(page, 4, 1);
  for (const picture of await decodeFrames(page, video, [160, 90]))
    expect(picture.filter(([red, green, blue]) => red > 200 && green < 110 && blue > 70).length).toBeGreaterThan(0);
});

test('a KMZ opens as its KML does, and another archive says what it is', async () => {
  const page = await open();
  const kml = strToU8(
    '<kml><Placemark><LineString><coordinates>8,46,5 8.01,46,9 8.01,46.01,7</coordinates></LineString></Placemark></kml>',
  );
  await openFiles(page, file('line.kml', kml));
  const plain = await waypoints(page);
  await press(page, 'New');
  const link = strToU8('<kml><NetworkLink><Link><href>files/line.kml</href></Link></NetworkLink></kml>');
  const kmz = zipSync({ 'icon.png': new Uint8Array(9), 'doc.kml': link, 'files/line.kml': kml });
  expect(await openFiles(page, file('line.kmz', kmz))).toEqual([expect.stringMatching(/^Opened/)]);
  expect(await waypoints(page)).toEqual(plain);
  expect((await openFiles(page, file('cut.kmz', kmz.subarray(0, 150))))[0]).toMatch(/cut-off archive/);
  expect((await openFiles(page, file('book.xlsx', zipSync({ 'sheet.xml': kml }))))[0]).toMatch(/no KML.*CSV/);
});

test('a dense move offers Simplify and keeps its waypoints, and a sparse one does not', async () => {
  const page = await open();
  const card = page.getByLabel('Simplify and smooth');
  await openFiles(page, file('few.csv', recording(20)));
  expect(await card.isVisible()).toBe(false);
  await openFiles(page, file('many.csv', recording(400)));
  await card.getByRole('button', { name: 'Cancel' }).click();
  expect(await waypointCount(page)).toBe(400);
});

test("someone's own route gets neither the ruins nor the turret, and a saved shot brings its name", async () => {
  const page = await open();
  const surroundings = () =>
    page.evaluate(() => [studio.world.scenery, studio.world.propsShown, documents.current.name]);
  const sample = await savedShot(page);
  await openFiles(page, file('among.csv', 'x,y,z\n-30,3,30\n0,9,20\n30,5,-30'));
  expect(await surroundings()).toEqual(['bare ground', false, 'among']);
  await control(page, 'turret, drone, grid').check();
  await openFiles(page, file('a.json', JSON.stringify({ ...(await savedShot(page)), userData: { name: 'Dawn' } })));
  expect(await surroundings()).toEqual(['bare ground', false, 'Dawn']);
  await openFiles(page, file('b.json', JSON.stringify(sample)));
  expect(await surroundings()).toEqual(['ruins', true, 'b']);
});
