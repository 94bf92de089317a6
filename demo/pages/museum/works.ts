import {
  type BufferGeometry,
  Group,
  IcosahedronGeometry,
  Mesh,
  MeshBasicMaterial,
  MeshPhongMaterial,
  PlaneGeometry,
  TorusKnotGeometry,
  Vector3,
} from 'three';
import { Model } from '../common/Model.js';
import { UPSTAIRS } from './building.js';
import { drawBlocks, drawCurrents, drawRidges, drawRings, drawSunflower, type Painter, paint } from './paintings.js';

/** Metres. */
const EYE_HEIGHT = 1.6;

export interface Work {
  readonly object: Group;
  readonly view: { name: string; position: Vector3; lookAt: Vector3 };
}

function framed(painter: Painter): Group {
  const frame = new Model().box('#c9a45c', [3.04, 2.24, 0.08], [0, 0.83, 0]);
  frame.box('#fbf7ee', [2.9, 2.1, 0.1], [0, 0.9, 0]).box('#fbf7ee', [0.26, 0.16, 0.02], [1.8, 1.2, 0]);
  const picture = new PlaneGeometry(2.7, 1.9).translate(0, 1.95, 0.06);
  return new Group().add(frame.toMesh(), new Mesh(picture, new MeshBasicMaterial({ map: paint(painter) })));
}

function onPlinth(shape: BufferGeometry, color: string, flatShading = false): Group {
  const plinth = new Model().box('#fbf7ee', [0.9, 1.05, 0.9], [0, 0.1, 0]).box('#4a3a30', [1.2, 0.12, 1.2], [0, 0, 0]);
  const finish = new MeshPhongMaterial({ color, flatShading, specular: '#ffffff', shininess: 40 });
  const piece = Object.assign(new Mesh(shape.translate(0, 1.9, 0), finish), { castShadow: true, receiveShadow: true });
  return new Group().add(plinth.toMesh(), piece);
}

/** Stands a work at `x`, `z` on the floor at `y`, turned by `degrees` from facing +Z, with its viewpoint in front of it. */
function place(name: string, object: Group, [x, z, degrees, y = 0]: number[], range = 4): Work {
  object.position.set(x, y, z);
  object.rotation.y = (degrees * Math.PI) / 180;
  const position = object.localToWorld(new Vector3(0, EYE_HEIGHT, range));
  return { object, view: { name, position, lookAt: new Vector3(x, y + 1.8, z) } };
}

/** The collection, in the order of the tour. */
export function createWorks(): Work[] {
  return [
    place('Trefoil', onPlinth(new TorusKnotGeometry(0.42, 0.13, 120, 14), '#d9962f'), [0, 4.2, 0], 4.6),
    place('Currents', framed(drawCurrents), [-14.8, 6, 90]),
    place('Seven ridges', framed(drawRidges), [-10, -9.8, 0]),
    place('Sunflower', framed(drawSunflower), [0, -9.8, 0]),
    place('Echoes', framed(drawRings), [14.8, -6, -90]),
    place('Twenty faces', onPlinth(new IcosahedronGeometry(0.72), '#3fa7c4', true), [9, 3.2, 70], 3.4),
    place('City blocks', framed(drawBlocks), [10, 9.8, 180]),
    place('Undertow', framed(drawCurrents), [10, -9.8, 0, UPSTAIRS]),
    place(
      'Cinquefoil',
      onPlinth(new TorusKnotGeometry(0.42, 0.08, 200, 12, 2, 5), '#c4503f'),
      [1, -4, 90, UPSTAIRS],
      3.4,
    ),
  ];
}
