import {
  BoxGeometry,
  type BufferGeometry,
  ConeGeometry,
  CylinderGeometry,
  DodecahedronGeometry,
  Group,
  MathUtils,
  OctahedronGeometry,
  TorusGeometry,
} from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import { paint, solid } from './parts.js';

/** How far from the origin the ruins reach. */
export const RUINS_RADIUS = 46;

const TURN = 2 * Math.PI;
const between = (low: number, high: number): number => MathUtils.lerp(low, high, MathUtils.seededRandom());

/** A box that stands on `y`. */
function block(width: number, height: number, depth: number, x = 0, y = 0, z = 0): BufferGeometry {
  return new BoxGeometry(width, height, depth).translate(x, y + height / 2, z);
}

/** An obelisk on round steps, inside a broken ring of columns. */
function temple(): BufferGeometry[] {
  const steps = [11, 10, 9].map((radius, i) => new CylinderGeometry(radius, radius, 1, 24).translate(0, 0.5 * i, 0));
  const obelisk = new CylinderGeometry(0.8, 1.6, 10, 4).translate(0, 6.5, 0);
  const columns = [6, 6, 6, 2.5, 6, 6, 4, 6, 6, 1.5].flatMap((height, i, heights) => {
    const column = [new CylinderGeometry(0.5, 0.6, height, 8).translate(0, 1.5 + height / 2, 7.5) as BufferGeometry];
    if (height === 6 && heights[i + 1] === 6) column.push(block(5.4, 0.8, 1.3, 0, 7.5, 7.15).rotateY(TURN / 20));
    return column.map((part) => part.rotateY((i * TURN) / 10));
  });
  return [...steps, obelisk, ...columns];
}

/** A round arch to fly through, open along Z before it is turned. */
function arch(x: number, z: number, heading: number): BufferGeometry[] {
  const top = new TorusGeometry(4.6, 0.95, 4, 9, Math.PI).translate(0, 6, 0);
  const legs = [-4.6, 4.6].flatMap((side) => [block(1.7, 6, 1.7, side), block(2.5, 0.9, 2.5, side)]);
  return [top, ...legs].map((part) => part.rotateY(heading).translate(x, 0, z));
}

/** A stepped tower, `height` tall. */
function tower(x: number, z: number, height: number): BufferGeometry[] {
  return [5, 3.9, 2.8].flatMap((width, floor) => [
    block(width, height / 3, width, x, (floor * height) / 3, z),
    block(width + 0.6, 0.4, width + 0.6, x, ((floor + 1) * height) / 3, z),
  ]);
}

/** `count` things spread round the origin, from `near` to `far` away. */
function scatter(count: number, near: number, far: number, make: () => BufferGeometry): BufferGeometry[] {
  return Array.from({ length: count }, (_, i) =>
    make()
      .rotateY(between(0, TURN))
      .translate(between(near, far), 0, 0)
      .rotateY((TURN * (i + between(0, 1.5))) / count),
  );
}

function pine(): BufferGeometry {
  const size = between(0.9, 1.7);
  const tiers = [0, 1, 2].map((i) => new ConeGeometry(1.3 - 0.3 * i, 2.2, 6).translate(0, 1.1 + 1.1 * i, 0));
  return mergeGeometries(tiers).scale(size, size, size);
}

const boulder = (): BufferGeometry => new DodecahedronGeometry(between(0.5, 1.4)).scale(1.3, 0.9, 1);

function hill(): BufferGeometry {
  const height = between(30, 72);
  return new ConeGeometry(height * between(1.5, 2.3), height, 5, 1, true).translate(0, height / 2, 0);
}

/** Things to fly among. Parts of one colour are merged, so the whole set takes five draw calls. */
export function createRuins(): Group {
  MathUtils.seededRandom(7);
  const stone = [...temple(), ...arch(2, 25, Math.PI / 2), ...tower(-22, -14, 16), ...tower(19, -19, 11)];
  const gold = [
    new OctahedronGeometry(1.3).scale(1, 1.5, 1).translate(0, 14, 0),
    new ConeGeometry(2.1, 3, 4).rotateY(TURN / 8).translate(-22, 17.9, -14),
    new ConeGeometry(2.1, 3, 4).rotateY(TURN / 8).translate(19, 12.9, -19),
  ];
  const layers = {
    '#eadfce': stone,
    '#ff8a5c': gold,
    '#3f8f86': scatter(46, 39, 62, pine),
    '#8792ab': scatter(22, 30, 52, boulder),
    '#5d6c96': scatter(26, 360, 500, hill),
  };
  const meshes = Object.entries(layers).map(([color, parts]) =>
    solid(mergeGeometries(parts.map((part) => (part.index ? part.toNonIndexed() : part))), paint(color)),
  );
  return new Group().add(...meshes);
}
