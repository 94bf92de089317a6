import {
  BoxGeometry,
  ConeGeometry,
  CylinderGeometry,
  EdgesGeometry,
  Group,
  LineBasicMaterial,
  LineSegments,
  MeshBasicMaterial,
  TorusGeometry,
} from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import { paint, solid } from './parts.js';

/** A camera drone about four units wide. Its lens faces −Z, as a camera's does. */
export function createDrone(): Group {
  const rotors = [1, 3, 5, 7].flatMap((eighth) =>
    [
      new BoxGeometry(0.22, 0.14, 1.2).translate(0, 0.3, 0.7),
      new TorusGeometry(0.62, 0.11, 4, 12).rotateX(Math.PI / 2).translate(0, 0.4, 1.7),
    ].map((part) => part.rotateY((eighth * Math.PI) / 4)),
  );
  const lens = new CylinderGeometry(0.3, 0.46, 0.7, 10).rotateX(Math.PI / 2).translate(0, 0, -1.05);
  return new Group().add(
    solid(new BoxGeometry(1.05, 0.8, 1.5), paint('#ff5d5d')),
    solid(mergeGeometries(rotors), new MeshBasicMaterial({ color: '#ffffff' })),
    solid(lens, paint('#1b2030')),
  );
}

/** A wire pyramid that marks a camera and its view, where the drone would be out of place. */
export function createViewMarker(): LineSegments {
  const pyramid = new ConeGeometry(1.4, 2.5, 4).rotateY(Math.PI / 4).rotateX(Math.PI / 2);
  const edges = new EdgesGeometry(pyramid.translate(0, 0, -1.25).scale(1.3, 0.75, 1));
  return new LineSegments(edges, new LineBasicMaterial({ color: '#ff5d5d' }));
}
