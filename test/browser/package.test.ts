import { execSync } from 'node:child_process';
import { cpSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { SourceMap } from 'node:module';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { gzipSync } from 'node:zlib';
import type { Browser } from 'playwright-core';
import { build, preview } from 'vite';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { sampleAt } from '../support/docs.js';
import { launchChromium } from './chromium.js';

const scratch = mkdtempSync(join(tmpdir(), 'three-path-follower-'));
const run = (command, cwd = '.') => execSync(command, { cwd, encoding: 'utf8', stdio: 'pipe' });
const threeVersion = JSON.parse(readFileSync('node_modules/three/package.json', 'utf8')).version;

/** The README's example, played to its end. */
const EXAMPLE = `${sampleAt('README.md', 'Use')}flight.update(99);\nconsole.log('ended at ' + [...camera.position, camera.fov]);\n`;
const ENDING = 'ended at 0,6,-9,35';

const PARSERS = ['d3-dsv', 'saxes', 'jsonc-parser', 'date-fns', '@date-fns/utc'];
/** Uses each parser, and throws if one fails. */
const PARSING = `import { parsePath } from 'three-path-follower/formats';
const gpx = '<gpx><trk><trkpt lat="1" lon="2"><time>1970-01-01T00:00:07Z</time></trkpt></trk></gpx>';
if (parsePath(gpx).waypoints[0].time !== 7 || parsePath('1,2,3').waypoints[0].position.z !== 3) throw 'misread';
try { parsePath('[[1,,2]]'); } catch (error) { if (!error.message.includes('column 5')) throw error; }`;

const README = readFileSync('README.md', 'utf8');
const IMPORT_MAP = README.match(/<script type="importmap">.+?<\/script>/s)[0];
const ENTRIES = Object.keys(JSON.parse(readFileSync('package.json', 'utf8')).exports)
  .filter((entry) => !entry.endsWith('.json'))
  .map((entry) => entry.slice(1));

/** Uses the entries that need more than three itself, and throws if one fails. */
const OTHER_ENTRIES = `import { BoxGeometry, Mesh } from 'three';
import { lerp } from 'three-path-follower/core';
import { PathHelper } from 'three-path-follower/editor';
import { Obstacles } from 'three-path-follower/obstacles';
const beside = new WaypointPath([[-9, 3, 0], [9, 3, 0]]);
const { gap } = new Obstacles(new Mesh(new BoxGeometry(2, 2, 2))).getClearance(beside);
if (Math.abs(gap - lerp(0, 4, 0.5)) > 0.01 || !new PathHelper(beside).isObject3D) throw 'miscounted';`;

const WALKING = `import { BoxGeometry, Mesh } from 'three';
import { Floors } from 'three-path-follower/walk';
const floors = await Floors.from(new Mesh(new BoxGeometry(9, 1, 9).translate(0, -0.5, 0)));
console.log('eye at ' + floors.getNearest([1, 0, 1]).y.toFixed(2));`;

const filming = (canvas) => `import { renderVideo } from 'three-path-follower/video';
const canvas = ${canvas};
console.log((await renderVideo(canvas, () => canvas.getContext('2d').fillRect(0, 0, 9, 9), { duration: 0.1 })).type);`;

const sources = {
  'npm pack': () => join(scratch, run(`npm pack --silent --pack-destination "${scratch}"`).trim().split('\n').at(-1)),
  'a git URL': () => {
    const repository = join(scratch, 'repository');
    for (const entry of [
      'src',
      'demo',
      'site',
      'package.json',
      'package-lock.json',
      'tsconfig.json',
      'vite.config.ts',
      '.gitignore',
    ]) {
      cpSync(entry, join(repository, entry), { recursive: true });
    }
    run('git init -q && git add . && git -c user.name=test -c user.email=test@example.com commit -qm test', repository);
    return `git+${pathToFileURL(repository)}`;
  },
};

let browser: Browser;
beforeAll(async () => {
  browser = await launchChromium();
});
afterAll(async () => {
  await browser?.close();
  rmSync(scratch, { recursive: true });
});

/** Serves a folder, and resolves to the first thing that its page logs or throws. */
async function firstWordOf(folder) {
  const server = await preview({
    configFile: false,
    build: { outDir: folder },
    preview: { host: '127.0.0.1', port: 0 },
  });
  const page = await browser.newPage();
  const word = new Promise((said) => page.on('console', (message) => said(message.text())).on('pageerror', said));
  await page.goto(server.resolvedUrls.local[0]);
  return word.finally(() => page.close().then(() => server.close()));
}

const pageWith = (head, code) =>
  `<!doctype html><link rel="icon" href="data:,">${head}<script type="module">${code}</script>`;

describe.each(Object.keys(sources))('installed from %s', (source) => {
  const app = join(scratch, source.replace(/\W/g, '-'));
  const inNode = (code) => {
    writeFileSync(join(app, 'main.js'), code);
    return run('node main.js', app).trim();
  };

  beforeAll(() => {
    mkdirSync(app);
    writeFileSync(join(app, 'package.json'), '{ "type": "module" }');
    run(`npm install --prefer-offline "${sources[source]()}" three@${threeVersion}`, app);
  });

  test('the example runs in Node, and beside three/webgpu', () => {
    expect(inNode(EXAMPLE)).toBe(ENDING);
    expect(inNode(EXAMPLE.replace("from 'three'", "from 'three/webgpu'"))).toBe(ENDING);
  });

  test('the example runs from /mini, with only its import changed', () => {
    expect(EXAMPLE).toContain("from 'three-path-follower'");
    expect(inNode(EXAMPLE.replace("from 'three-path-follower'", "from 'three-path-follower/mini'"))).toBe(ENDING);
  });

  test('every entry but /react loads in Node with no React, and /core does with three absent', () => {
    expect(() => inNode("import 'three-path-follower/react';")).toThrow(/Cannot find package '(react|@react-three)/);
    expect(
      inNode(
        "import 'three-path-follower/formats'; import 'three-path-follower/obstacles'; import 'three-path-follower/editor'; console.log('loaded');",
      ),
    ).toBe('loaded');
    renameSync(join(app, 'node_modules/three'), join(app, 'away'));
    try {
      expect(inNode("import { lerp } from 'three-path-follower/core'; console.log(String(lerp(2, 4, 0.5)));")).toBe(
        '3',
      );
      expect(() => inNode("import 'three-path-follower';")).toThrow(/Cannot find package 'three'/);
    } finally {
      renameSync(join(app, 'away'), join(app, 'node_modules/three'));
    }
  });

  test('only /obstacles and /walk need three-mesh-bvh', () => {
    renameSync(join(app, 'node_modules/three-mesh-bvh'), join(app, 'away'));
    try {
      expect(inNode(EXAMPLE)).toBe(ENDING);
      expect(() => inNode("import 'three-path-follower/obstacles';")).toThrow(/Cannot find package 'three-mesh-bvh'/);
    } finally {
      renameSync(join(app, 'away'), join(app, 'node_modules/three-mesh-bvh'));
    }
  });

  test("/walk names navcat if that is missing, and otherwise walks, in Node and with the README's import map", async () => {
    expect(() => inNode(WALKING)).toThrow(/npm install navcat/);
    run('npm install --prefer-offline --no-save navcat', app);
    expect(inNode(WALKING)).toBe('eye at 1.60');
    writeFileSync(join(app, 'index.html'), pageWith(IMPORT_MAP, WALKING));
    expect(await firstWordOf(app)).toBe('eye at 1.60');
    for (const name of ['navcat', 'mathcat']) rmSync(join(app, 'node_modules', name), { recursive: true });
  });

  test("/video names mediabunny if that is missing, and otherwise films, with the README's import map", async () => {
    expect(() => inNode(filming('{ getContext() {}, width: 64, height: 64 }'))).toThrow(/npm install mediabunny/);
    run('npm install --prefer-offline --no-save mediabunny', app);
    writeFileSync(join(app, 'index.html'), pageWith(IMPORT_MAP, filming('new OffscreenCanvas(64, 64)')));
    expect(await firstWordOf(app)).toBe('video/mp4');
    rmSync(join(app, 'node_modules/mediabunny'), { recursive: true });
  });

  test.each(PARSERS)('/formats parses with the installed %s, which nothing else needs', (parser) => {
    expect(inNode(`${PARSING}\n${EXAMPLE}`)).toBe(ENDING);
    renameSync(join(app, 'node_modules', parser), join(app, 'away'));
    try {
      expect(inNode(EXAMPLE)).toBe(ENDING);
      expect(() => inNode(PARSING)).toThrow(`Cannot find package '${parser}'`);
    } finally {
      renameSync(join(app, 'away'), join(app, 'node_modules', parser));
    }
  });

  test('the example and the parsers run in a Vite app', async () => {
    writeFileSync(join(app, 'index.html'), pageWith('', `${PARSING}\n${EXAMPLE}`));
    await build({ configFile: false, root: app, logLevel: 'error' });
    expect(await firstWordOf(join(app, 'dist'))).toBe(ENDING);
  });

  test.each(['three.module.js', 'three.webgpu.js'])(
    "the entries run in a plain page with the README's import map, on %s",
    async (three) => {
      const map = IMPORT_MAP.replace('three.module.js', three);
      // The editor's lines are three's addons, which import what only three.module.js has.
      const others = three === 'three.module.js' ? OTHER_ENTRIES : '';
      writeFileSync(join(app, 'index.html'), pageWith(map, `${others}\n${PARSING}\n${EXAMPLE}`));
      expect(await firstWordOf(app)).toBe(ENDING);
    },
  );
});

test("the README's import map names every entry but /react", () => {
  const named = [...IMPORT_MAP.matchAll(/"three-path-follower(.*?)":/g)].map(([, entry]) => entry);
  expect([...named, '/react'].sort()).toEqual([...ENTRIES].sort());
});

describe('the packed package', () => {
  const app = join(scratch, 'npm-pack');
  const dist = join(app, 'node_modules/three-path-follower/dist');

  test('publint and attw find nothing', () => {
    const tarball = sources['npm pack']();
    expect(run(`npx publint run "${tarball}" --strict`)).toMatch(/All good/);
    // attw exits with an error if it finds a problem. All the entries must be among what it looked at.
    expect(run(`npx attw "${tarball}" --profile esm-only --format table-flipped`).match(/🟢 \(ESM\)/g)).toHaveLength(
      ENTRIES.length,
    );
  });

  test('its declarations compile on our TypeScript and on the oldest that the README states, with every library checked', () => {
    const entries = ENTRIES.map((entry, i) => `export * as entry${i} from 'three-path-follower${entry}';`);
    writeFileSync(join(app, 'types.ts'), entries.join('\n'));
    const types = resolve('node_modules/@types/three');
    const paths = { three: [`${types}/index.d.ts`], 'three/addons/*': [`${types}/examples/jsm/*`] };
    const compilerOptions = { strict: true, noEmit: true, module: 'nodenext', types: [], paths };
    writeFileSync(join(app, 'tsconfig.json'), JSON.stringify({ compilerOptions, files: ['types.ts'] }));
    expect(run(`npx tsc -p "${app}"`)).toBe('');
    // It is no dependency of the project, where it would take over the `tsc` command.
    const [, oldest] = README.match(/TypeScript (\d+\.\d+) or later/);
    run(`npm install --prefer-offline typescript@~${oldest}.0`, app);
    expect(run('npx tsc --version', app)).toContain(`Version ${oldest}.`);
    expect(run('npx tsc', app)).toBe('');
  });

  test('source maps lead from each class to its line, and hold the sources', () => {
    const found = [];
    for (const file of readdirSync(dist).filter((name) => name.endsWith('.js'))) {
      const lines = readFileSync(join(dist, file), 'utf8').split('\n');
      lines.forEach((line, row) => {
        const [, name] = line.match(/^(?:const|let|var) (\w+) = class\b/) ?? [];
        if (!name) return;
        const map = JSON.parse(readFileSync(join(dist, lines.findLast(Boolean).split('sourceMappingURL=')[1]), 'utf8'));
        const { originalSource, originalLine } = new SourceMap(map).findEntry(row, line.indexOf('class'));
        if (!originalSource.startsWith('../src/')) return;
        const text = map.sourcesContent[map.sources.indexOf(originalSource)];
        expect(text).toBe(readFileSync(originalSource.slice(3), 'utf8'));
        expect(text.split('\n')[originalLine]).toContain(`class ${name}`);
        found.push(name);
      });
    }
    expect(found).toEqual(
      expect.arrayContaining(['PathFollower', 'PathEditor', 'Obstacles', 'SmoothNoiseLoop', 'IdleLoop']),
    );
  });

  async function bundle(code, { minify = true, external = [], plugins = [] } = {}) {
    const input = join(app, 'entry.js');
    writeFileSync(input, code);
    const peers = [/^three($|\/|-mesh-bvh)/, 'react', '@react-three/fiber'];
    const rolldownOptions = { input, external: [...peers, ...external], preserveEntrySignatures: 'strict' };
    // Even unminified, Vite drops dead code that other bundlers would keep.
    if (!minify) rolldownOptions.output = { minify: false };
    const { output } = await build({
      configFile: false,
      root: app,
      logLevel: 'error',
      plugins,
      build: { write: false, minify, rolldownOptions },
    });
    return output[0].code;
  }
  const bundleOf = (names, entry = '', options = {}) =>
    bundle(`export { ${names} } from 'three-path-follower${entry}';`, options);

  test("the parsers in the import map's file keep their licences, and only a bundle that parses has them", async () => {
    const licences = readFileSync(join(dist, 'THIRD-PARTY-LICENSES.md'), 'utf8');
    for (const name of [...PARSERS, 'xmlchars'])
      expect(
        licences.split('\n## ').find((section) => section.startsWith(`${name} - `)),
        name,
      ).toMatch(/copyright/i);
    const parsers = [
      /unclosed tag/,
      /January/,
      /UTCDate|getTimezoneOffset\(\)\{return 0/,
      /parseRows/,
      /disallowComments/,
    ];
    const [parsing, baking] = [await bundleOf('parsePath', '/formats'), await bundleOf('bakeClip', '/formats')];
    expect(parsers.filter((parser) => parser.test(parsing))).toEqual(parsers);
    expect(parsers.filter((parser) => parser.test(baking))).toEqual([]);
  });

  test.each([
    ['parseGpx', ['unclosed tag', 'trkpt']],
    ['parseKml', ['unclosed tag', 'innerboundaryis']],
    ['parseGeoJson', ['disallowComments', 'coordTimes']],
    ['parseCameras', ['disallowComments', 'img_name']],
  ])('a bundle of %s has its own reader and no other', async (name, own) => {
    const marks = ['unclosed tag', 'disallowComments', 'trkpt', 'innerboundaryis', 'coordTimes', 'img_name'];
    const code = await bundleOf(name, '/formats');
    expect([...marks, 'January', 'parseRows'].filter((mark) => code.includes(mark))).toEqual(own);
  });

  test('a bundler keeps only what is used', async () => {
    expect((await bundleOf('lerp')).length).toBeLessThan(400);
    const following = await bundleOf('WaypointPath, PathFollower');
    expect(following).not.toMatch(/flyTo|projectileSpeed|instanceMatrix/);
  });

  // What is left when nothing is imported would be in every bundle that uses anything else from the same file.
  test.each(ENTRIES)('nothing of the entry "%s" is left in a bundle that only loads it', async (entry) => {
    const keepEveryFile = { name: 'keep-every-file', transform: (code) => ({ code, moduleSideEffects: true }) };
    const options = {
      minify: false,
      external: [/\/(dates|json|xml)-[\w-]+\.js$/, /^(d3-dsv|date-fns)/],
      plugins: [keepEveryFile],
    };
    const code = await bundle(`import 'three-path-follower${entry}';`, options);
    expect(code.replace(/^(import |\/\/).*$/gm, '').trim()).toBe('');
  });

  test.each([
    [
      '',
      'Sequence flyOver fitWaypoints roundCorners arcAround LookAround Director PathNetwork PathInstances TurretController',
    ],
    ['/formats', 'parsePath waypointsFromLine toNerfstudio gltfLensPlugin'],
    ['/react', 'usePath useFollower useSequence useTurret useDirector'],
  ])('in the entry "%s", none of %s comes with the others', async (entry, list) => {
    const names = list.split(' ');
    const declared = (code) =>
      names.filter((name) => new RegExp(`(function|class|const|let|var) ${name}\\b`).test(code));
    for (const name of names) expect(declared(await bundleOf(name, entry, { minify: false }))).toEqual([name]);
    const core = await bundleOf('WaypointPath, PathFollower', '', { minify: false });
    expect(declared(core)).toEqual([]);
  });

  // A guard against growth: docs/performance.md has the figures.
  test.each([
    ['WaypointPath', '', 17_000],
    ['WaypointPath, PathFollower', '', 55_700],
    ['WaypointPath, PathFollower', '/mini', 28_300],
    ['parseGpx', '/formats', 16_000],
  ])('a bundle of %s from the entry "%s" stays under %i bytes gzipped', async (names, entry, bytes) => {
    expect(gzipSync(await bundleOf(names, entry)).length).toBeLessThan(bytes);
  });

  test.each(['', '/mini'])('ScrollTour adds at most 1,500 gzipped bytes to a follower from "%s"', async (entry) => {
    const sizeOf = async (names) => gzipSync(await bundleOf(names, entry)).length;
    const added =
      (await sizeOf('WaypointPath, PathFollower, ScrollTour')) - (await sizeOf('WaypointPath, PathFollower'));
    expect(added).toBeGreaterThan(500);
    expect(added).toBeLessThanOrEqual(1500);
  });
});
