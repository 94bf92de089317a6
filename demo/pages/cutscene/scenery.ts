import {
  AdditiveBlending,
  CylinderGeometry,
  Group,
  Mesh,
  MeshBasicMaterial,
  MeshLambertMaterial,
  OctahedronGeometry,
  PointLight,
  Vector3,
} from 'three';
import { WaypointPath } from 'three-path-follower';
import { addMountains, addTree, pick, random, scatter } from '../common/landscape.js';
import { Model } from '../common/Model.js';

const STONES = ['#b9b2a6', '#a8a298', '#c7bfb0'];
const GLOW = '#6fe3ff';

/** The robot's way to the altar, which is at the origin. */
export function createRoad(): WaypointPath {
  return new WaypointPath([
    [-11, 0, 19],
    [-7, 0, 13.5],
    [-1.5, 0, 9],
    [0, 0, 4.5],
    [0, 0, 2],
  ]);
}

/** A clearing with a paved road, a ring of pillars and an altar. */
export function createClearing(road: WaypointPath): Mesh {
  const model = new Model();
  for (let distance = 0; distance < road.length - 1; distance += 0.9) {
    const { x, z } = road.getPointAtDistance(distance);
    model.column(pick(STONES), [0.44, 0.42, 0.02], [x + random(-0.15, 0.15), 0, z + random(-0.1, 0.1)], 6);
  }
  model.column('#a39d92', [3.2, 3.2, 0.01], [0, 0, 0], 16);
  model.column(STONES[2], [0.9, 0.8, 0.2], [0, 0, 0]).column(STONES[0], [0.4, 0.3, 0.7], [0, 0.2, 0]);
  model.column(STONES[2], [0.35, 0.55, 0.15], [0, 0.9, 0]);
  // The ring is open toward the road.
  for (let i = 2; i <= 10; i++) {
    const { x, z } = new Vector3().setFromCylindricalCoords(7.5, (i * Math.PI) / 6, 0);
    const height = random(2.5, 4.5);
    model.box(pick(STONES), [1.1, 0.3, 1.1], [x, 0, z]).column(pick(STONES), [0.4, 0.34, height], [x, 0.3, z]);
    if (height > 3.5) model.box(pick(STONES), [1, 0.25, 1], [x, height + 0.3, z]);
  }
  for (const point of scatter(260, 11, 60)) {
    const isInTheWay = point.z > 4 && point.z < 42 && point.x > -26 && point.x < 9;
    if (!isInTheWay) addTree(model, point, random(3.5, 7));
  }
  for (const { x, z } of scatter(300, 4, 34)) {
    const size = random(0.08, 0.25);
    if (road.getNearest([x, 0, z]).gap > 1)
      model.column(pick(['#4f8a4c', '#86b565', '#9a968c']), [size, 0.3 * size, size], [x, 0, z], 5);
  }
  addMountains(model, 200);
  return model.toMesh();
}

/** The crystal, its light, and the beam that rises from the altar. A clip finds each by its name. */
export function createCrystal(): Group {
  const shape = new OctahedronGeometry(0.26).scale(1, 1.7, 1);
  const crystal = new Mesh(
    shape,
    new MeshLambertMaterial({ color: '#d8f8ff', emissive: '#1a9fd0', flatShading: true }),
  );
  const glow = Object.assign(new PointLight(GLOW), { name: 'Glow' });
  const light = { color: GLOW, transparent: true, opacity: 0.3, blending: AdditiveBlending, depthWrite: false };
  const beam = new Mesh(new CylinderGeometry(0.45, 0.45, 60).translate(0, 31.05, 0), new MeshBasicMaterial(light));
  crystal.name = 'Crystal';
  beam.name = 'Beam';
  return new Group().add(crystal.add(glow), beam);
}
