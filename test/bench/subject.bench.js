import { createRequire } from 'node:module';
import * as THREE from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import { acceleratedRaycast, MeshBVH } from 'three-mesh-bvh';
import { Chase, Framing, orbitAround, PathFollower, viewOf } from 'three-path-follower';
import { LineOfSight, Obstacles } from 'three-path-follower/obstacles';
import { seeded } from '../support/random.js';
import { allocation, race } from './harness.js';

const CameraControls = createRequire(import.meta.url)('camera-controls-3').default;
const { BoxGeometry, Mesh, PerspectiveCamera, PlaneGeometry, SphereGeometry } = THREE;
const DELTA = 1 / 60;
const CALLS = 1024;
/** Houses stand this far apart, and a street runs between each two rows. */
const BLOCK = 12;

globalThis.DOMRect ??= class {};
CameraControls.install({ THREE });

/** A town of 400 houses, with about this many triangles. */
function makeTown(triangles) {
  const { between } = seeded(1);
  const cuts = Math.round(Math.sqrt((0.8 * triangles) / 400 / 12)) || 1;
  const houses = Array.from({ length: 400 }, (_, i) =>
    new BoxGeometry(between(6, 9), between(8, 24), between(6, 9), cuts, cuts, cuts).translate(
      BLOCK * ((i % 20) - 9.5),
      0,
      BLOCK * (Math.floor(i / 20) - 9.5),
    ),
  );
  const side = Math.round(Math.sqrt(Math.max(triangles - 400 * 12 * cuts ** 2, 2) / 2));
  const town = new Mesh(mergeGeometries([...houses, new PlaneGeometry(240, 240, side, side).rotateX(-Math.PI / 2)]));
  town.geometry.boundsTree = new MeshBVH(town.geometry);
  town.raycast = acceleratedRaycast;
  return town;
}

/** Takes a player round and round four blocks, at 8 units a second. */
function makeWalk() {
  const player = new Mesh(new BoxGeometry(0.5, 1.8, 0.5));
  const corners = [0, 0, 24, 0, 24, 24, 0, 24].flatMap((x, i, all) => (i % 2 ? [] : [[x, 1, all[i + 1]]]));
  const walker = new PathFollower(player, [...corners, corners[0]], { speed: 8, loop: 'repeat' });
  walker.path.tension = 1;
  const poses = Array.from({ length: 720 }, (_, frame) => walker.getPoseAt(frame * DELTA));
  let frame = 0;
  return {
    player,
    step() {
      const { position, quaternion } = poses[frame++ % poses.length];
      player.position.copy(position);
      player.quaternion.copy(quaternion);
    },
  };
}

for (const triangles of [5000, 100_000, 1_000_000]) {
  const town = makeTown(triangles);
  const [ours, theirs] = [makeWalk(), makeWalk()];
  const modifiers = [new Framing(ours.player, { screen: [0, -0.2] }), new LineOfSight(new Obstacles(town))];
  const chase = new Chase(new PerspectiveCamera(50, 1.5), ours.player, { offset: [0, 2, -6], modifiers });
  const controls = new CameraControls(new PerspectiveCamera(50, 1.5));
  controls.colliderMeshes = [town];
  controls.setLookAt(0, 3, -6, 0, 1, 0, false);
  const chaseAll = () => {
    for (let i = 0; i < CALLS; i++) {
      ours.step();
      chase.update(DELTA);
    }
  };
  race(`chase, framing and line of sight, ${triangles} triangles`, {
    ours: chaseAll,
    peers: {
      'camera-controls': () => {
        for (let i = 0; i < CALLS; i++) {
          theirs.step();
          const { position, quaternion } = theirs.player;
          const azimuth = 2 * Math.atan2(quaternion.y, quaternion.w) + Math.PI;
          const turns = Math.round((controls.azimuthAngle - azimuth) / (2 * Math.PI));
          controls.moveTo(position.x, position.y, position.z, true);
          controls.rotateAzimuthTo(azimuth + 2 * Math.PI * turns, true);
          controls.update(DELTA);
        }
      },
    },
    operations: CALLS,
    target: 2,
  });
  if (triangles === 100_000) allocation('  its allocation', chaseAll, CALLS);
}

for (const side of [31, 999]) {
  const model = new Mesh(new SphereGeometry(1, side, side));
  const camera = new PerspectiveCamera(50, 1.5).translateZ(9).translateY(3);
  const count = model.geometry.attributes.position.count;
  race(`viewOf, ${count} vertices`, { ours: () => viewOf(model, camera) });
  race(`orbitAround, ${count} vertices`, { ours: () => orbitAround(model, camera) });
}
