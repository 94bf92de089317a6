import { ConeGeometry, DoubleSide, Group, MeshBasicMaterial, Vector3 } from 'three';
import { Line2 } from 'three/addons/lines/Line2.js';
import { LineGeometry } from 'three/addons/lines/LineGeometry.js';
import { LineMaterial } from 'three/addons/lines/LineMaterial.js';
import type { Waypoint } from 'three-path-follower';
import { Model } from '../common/Model.js';
import type { Terrain } from './Terrain.js';

/** More points than this cannot be told apart, and would slow a phone. */
const MOST_POINTS = 10_000;

const white = new LineMaterial({ color: '#ffffff', linewidth: 1.2, transparent: true, opacity: 0.6 });
export const trailPaint = new MeshBasicMaterial({ color: '#ff8a2a', side: DoubleSide });

/** A dart that points along +Z, for a track that spreads over `size`. */
export function createRider(size: number): Group {
  const dart = (radius: number, height: number): ConeGeometry =>
    new ConeGeometry(radius, 4, 4).rotateX(Math.PI / 2).scale(1, height, 1);
  const model = new Model().add('#ff3d5a', dart(1.6, 0.3), [0, 1, 0]).add('#ffffff', dart(0.4, 2), [0, 1.3, 0]);
  const rider = new Group().add(model.toMesh());
  rider.scale.setScalar(size / 220);
  return rider;
}

/** The recorded points, joined up. Any that the made-up land would bury are drawn on top of it. */
export function drawRecording(waypoints: Waypoint[], terrain: Terrain, size: number): Line2 {
  const stride = Math.ceil(waypoints.length / MOST_POINTS);
  const points = waypoints
    .filter((_, index) => index % stride === 0)
    .map(({ position: { x, y, z } }) => new Vector3(x, Math.max(y, terrain.getHeight(x, z) + size / 400), z));
  return new Line2(new LineGeometry().setFromPoints(points), white);
}
