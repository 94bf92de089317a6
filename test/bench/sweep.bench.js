import { readFileSync } from 'node:fs';
import { ExtrudeGeometry, Shape, TubeGeometry, Vector2, Vector3 } from 'three';
import { SweepGeometry, WaypointPath } from 'three-path-follower';
import { farthestFrom, onSurface } from '../support/surfaces.js';
import { allocation, race, report } from './harness.js';
import { circuit, threeCurve } from './inputs.js';

const TOLERANCE = 0.02;
const SIDES = 12;
const WIDTH = 12;

/** `CIRCUIT` may name a table of a closed centre line, whose first two columns are metres east and north. */
const { CIRCUIT } = process.env;
const points = CIRCUIT
  ? readFileSync(CIRCUIT, 'utf8')
      .match(/^-?\d.*/gm)
      .map((row) => row.split(',').map(Number))
      .map(([east, north]) => new Vector3(east, 0, -north))
  : circuit();
const path = new WaypointPath(points, { closed: true });
const curve = Object.assign(threeCurve(points, true), { arcLengthDivisions: 10 * points.length });

const polygon = Array.from({ length: SIDES + 1 }, (_, i) =>
  new Vector2(1, 0).rotateAround(new Vector2(), (2 * Math.PI * i) / SIDES),
);
const slab = [
  [-0.5, 0],
  [-0.5, -0.05],
  [0.5, -0.05],
  [0.5, 0],
  [-0.5, 0],
].map((point) => new Vector2(...point));
const wideSlab = new Shape(slab.map((point) => point.clone().multiplyScalar(WIDTH)));

/** The worst error of a mesh, along the lines that these offsets to the left truly draw. */
const errorOf = (geometry, offsets) =>
  farthestFrom(
    geometry,
    Array.from({ length: 20_000 }, (_, i) => offsets.map((x) => onSurface(path, (path.length * i) / 20_000, x))).flat(),
  );

// Each of three's takes the same path, on which it is quicker than on its own curve, and that curve too.
for (const [title, options, offsets, name, build] of [
  ['a tube', { shape: polygon }, [-1, 1], 'Tube', (along, steps) => new TubeGeometry(along, steps, 1, SIDES, true)],
  [
    'a road slab',
    { shape: slab, width: WIDTH },
    [-WIDTH / 2, WIDTH / 2],
    'Extrude',
    (extrudePath, steps) => new ExtrudeGeometry(wideSlab, { extrudePath, steps }),
  ],
]) {
  const ours = () => new SweepGeometry(path, { ...options, tolerance: TOLERANCE });
  const error = errorOf(ours(), offsets);
  let steps = 500;
  while (errorOf(build(path, steps), offsets) > error) steps = Math.ceil(1.1 * steps);
  race(`${title} round a circuit, to ${(100 * error).toFixed(1)} cm`, {
    ours,
    peers: { [name]: () => build(curve, steps), [`${name} on our path`]: () => build(path, steps) },
    target: 2,
  });
  const [ourCount, theirCount] = [ours(), build(path, steps)].map(({ attributes }) => attributes.position.count);
  const ratio = theirCount / ourCount;
  report(
    '  its vertices',
    `ours ${ourCount} | ${name} ${theirCount} | ${ratio.toFixed(2)}x (target 2x${ratio < 2 ? ', MISSED' : ''})`,
  );
}

const CALLS = 1000;
const trail = new SweepGeometry(path, { width: 2 });
let head = 0;
const slide = () => {
  for (let i = 0; i < CALLS; i++) {
    head += 0.7;
    trail.setRange(head - 200, head);
  }
};
race('setRange, for a trail that laps it', { ours: slide, operations: CALLS });
allocation('  what that allocates', slide, CALLS);
