import { BatchedMesh, BoxGeometry, InstancedMesh, Matrix4, MeshBasicMaterial, Object3D, Vector3 } from 'three';
import { PathInstances, WaypointPath } from 'three-path-follower';
import { race, report, v8 } from './harness.js';
import { randomShares, road, threeCurve } from './inputs.js';

const DELTA = 1 / 60;
const SPEED = 20;
const LANES = [-5.25, -1.75, 1.75, 5.25];
const roads = [1, 2].map((seed) => road(64, seed).map((point) => new Vector3().copy(point)));
const [box, material] = [new BoxGeometry(), new MeshBasicMaterial()];

const instanced = (count) => new InstancedMesh(box, material, count);

function batched(count) {
  const mesh = new BatchedMesh(count, 100, 100, material);
  const geometry = mesh.addGeometry(box);
  for (let i = 0; i < count; i++) mesh.addInstance(geometry);
  return mesh;
}

/** What users write by hand. Its lanes are only shifted sideways, so they do not keep their speed. */
function byHand(mesh, points, count, lanes) {
  const curve = threeCurve(points);
  const step = (SPEED * DELTA) / curve.getLength();
  const shares = Float64Array.from({ length: count }, (_, i) => i / count);
  const [point, tangent, left, origin, matrix] = [
    new Vector3(),
    new Vector3(),
    new Vector3(),
    new Vector3(),
    new Matrix4(),
  ];
  return () => {
    for (let i = 0; i < count; i++) {
      shares[i] = (shares[i] + step) % 1;
      const t = curve.getUtoTmapping(shares[i]);
      curve.getPoint(t, point);
      matrix.lookAt(curve.getTangent(t, tangent), origin, Object3D.DEFAULT_UP);
      if (lanes) point.addScaledVector(left.setFromMatrixColumn(matrix, 0), lanes[i % lanes.length]);
      mesh.setMatrixAt(i, matrix.setPosition(point));
    }
  };
}

for (const [title, makeMesh, total, lanes, target, roll, gap] of [
  ['40 instances, fewer than the legs', instanced, 40],
  ['500 instances', instanced, 500],
  ['50,000 instances', instanced, 50_000, undefined, 20],
  ['50,000 instances in a BatchedMesh', batched, 50_000],
  ['50,000 instances in four lanes', instanced, 50_000, LANES, 15],
  ['50,000 instances on a banked road', instanced, 50_000, undefined, 15, 0.2],
  ['50,000 instances that keep a gap', instanced, 50_000, undefined, 10, undefined, 0.08],
  ['50,000 instances that keep a gap in four lanes', instanced, 50_000, LANES, undefined, undefined, 0.3],
  ['500 instances that keep a gap in four lanes', instanced, 500, LANES, undefined, undefined, 6],
]) {
  const count = total / roads.length;
  const ours = roads.map(
    (points) =>
      new PathInstances(makeMesh(count), new WaypointPath(points.map((position) => ({ position, roll }))), {
        speed: SPEED,
        lanes,
        gap,
      }),
  );
  // Under a gap each wants a speed of its own, so that most are held up.
  for (const { speeds } of gap ? ours : []) speeds.set(randomShares(count).map((share) => SPEED * (1 + share)));
  const theirs = roads.map((points) => byHand(makeMesh(count), points, count, lanes));
  race(`${title}, each`, {
    ours: () => {
      for (const crowd of ours) crowd.update(DELTA);
    },
    peers: {
      three: () => {
        for (const update of theirs) update();
      },
    },
    operations: total,
    target,
  });
}

const wave = new PathInstances(Object.assign(instanced(200), { count: 0 }), new WaypointPath(road(2, 1)), {
  speed: 40,
  lanes: LANES,
  loop: 'once',
});
let arrivals = 0;
wave.addEventListener('arrived', () => arrivals++);
const heaps = Array.from({ length: 4 }, () => {
  for (let step = 0; step < 9000; step++) {
    for (let i = 0; i < 10; i++) wave.spawn();
    wave.update(0.1);
  }
  globalThis.gc?.();
  return v8?.getHeapStatistics().used_heap_size;
});
wave.update(60);
report(
  'an hour of 100 spawns a second',
  `${arrivals} arrivals | ${wave.mesh.count} slots | ${v8 ? `${((heaps[3] - heaps[0]) / 1e3).toFixed(0)} kB more after the first quarter` : 'heap measured only in Node'}`,
);
