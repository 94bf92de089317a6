import {
  BoxGeometry,
  type BufferGeometry,
  CatmullRomCurve3,
  CylinderGeometry,
  Group,
  type Material,
  Mesh,
  MeshStandardMaterial,
  RingGeometry,
  TorusGeometry,
  TubeGeometry,
  Vector3,
  type Vector3Tuple,
} from 'three';
import { RoundedBoxGeometry } from 'three/addons/geometries/RoundedBoxGeometry.js';

const WOOD = new MeshStandardMaterial({ color: '#7a4526', roughness: 0.5 });
const ENAMEL = new MeshStandardMaterial({ color: '#d9d2c3', roughness: 0.45 });
const STEEL = new MeshStandardMaterial({ color: '#d5d8de', metalness: 1, roughness: 0.3 });
const BRASS = new MeshStandardMaterial({ color: '#e3b261', metalness: 1, roughness: 0.3 });
const VINYL = new MeshStandardMaterial({ color: '#0c0c0f', roughness: 0.28 });
const RUBBER = new MeshStandardMaterial({ color: '#1d1d22', roughness: 0.8 });
const ORANGE = new MeshStandardMaterial({ color: '#f0632a', roughness: 0.5 });

/** The height of the top plate. A unit is 10 cm. */
const DECK = 0.64;

function part(material: Material, geometry: BufferGeometry, at: Vector3Tuple): Mesh {
  const mesh = Object.assign(new Mesh(geometry, material), { castShadow: true, receiveShadow: true });
  mesh.position.set(...at);
  return mesh;
}

/** A cylinder that stands on its origin. */
const disc = (radius: number, height: number): BufferGeometry =>
  new CylinderGeometry(radius, radius, height, 64).translate(0, height / 2, 0);

/** A cylinder that lies along z. */
const rod = (radius: number, length: number): BufferGeometry =>
  new CylinderGeometry(radius, radius, length, 32).rotateX(Math.PI / 2);

const flatRing = (inner: number, outer: number, angle = 2 * Math.PI): BufferGeometry =>
  new RingGeometry(inner, outer, 96, 1, 0, angle).rotateX(-Math.PI / 2);

function createPlatter(): Group {
  const platter = new Group().add(
    part(STEEL, disc(1.54, 0.24), [0, 0.03, 0]),
    part(VINYL, disc(1.5, 0.03), [0, 0.27, 0]),
    part(ORANGE, disc(0.5, 0.005), [0, 0.3, 0]),
    part(ENAMEL, flatRing(0.28, 0.4, 2.2), [0, 0.308, 0]),
    part(STEEL, disc(0.035, 0.12), [0, 0.3, 0]),
    ...[0.6, 0.78, 0.93, 1.12, 1.27, 1.44].map((gap) => part(RUBBER, flatRing(gap, gap + 0.012), [0, 0.303, 0])),
  );
  platter.position.set(-0.5, DECK, 0);
  return platter;
}

function createCartridge(): Group {
  const cartridge = new Group().add(
    part(RUBBER, new RoundedBoxGeometry(0.19, 0.03, 0.42, 2, 0.012), [0, 0.19, -0.08]),
    part(ORANGE, new RoundedBoxGeometry(0.15, 0.12, 0.25, 3, 0.02), [0, 0.115, -0.02]),
    part(STEEL, rod(0.006, 0.12).rotateX(0.55), [0, 0.033, 0.08]),
    part(
      STEEL,
      rod(0.009, 0.18)
        .rotateY(Math.PI / 2)
        .rotateZ(0.3),
      [0.17, 0.22, 0.04],
    ),
    ...[-0.05, 0.05].map((x) => part(BRASS, disc(0.02, 0.018), [x, 0.205, 0])),
  );
  cartridge.position.set(0.62, DECK + 0.3, 0.72);
  return cartridge.rotateY(-0.85);
}

function createArm(): Group {
  const height = DECK + 0.49;
  const bends = [
    [1.65, -1.75],
    [1.65, -1],
    [1.55, -0.35],
    [1.2, 0.2],
    [0.8, 0.56],
  ].map(([x, z]) => new Vector3(x, height, z));
  return new Group().add(
    part(RUBBER, disc(0.36, 0.1), [1.65, DECK, -1]),
    part(STEEL, disc(0.15, 0.3), [1.65, DECK, -1]),
    part(BRASS, new TorusGeometry(0.18, 0.03, 16, 48), [1.65, height, -1]),
    part(RUBBER, rod(0.08, 0.26), [1.65, height, -1]),
    part(STEEL, rod(0.02, 0.36).rotateY(Math.PI / 2), [1.65, height, -1]),
    part(STEEL, new TubeGeometry(new CatmullRomCurve3(bends), 64, 0.035, 16), [0, 0, 0]),
    part(BRASS, rod(0.17, 0.24), [1.65, height, -1.55]),
    part(RUBBER, rod(0.175, 0.06), [1.65, height, -1.4]),
    createCartridge(),
  );
}

function createDial(): Group {
  const ridges = Array.from({ length: 40 }, (_, i) =>
    part(BRASS, new BoxGeometry(0.016, 0.12, 0.016).translate(0, 0, 0.22).rotateY((i * Math.PI) / 20), [0, 0.08, 0]),
  );
  const dial = new Group().add(
    part(RUBBER, disc(0.26, 0.015), [0, 0, 0]),
    part(BRASS, disc(0.22, 0.16), [0, 0, 0]),
    part(RUBBER, new BoxGeometry(0.02, 0.006, 0.13), [0, 0.16, -0.13]),
    part(ORANGE, disc(0.028, 0.012), [0, 0, -0.35]),
    ...[-0.22, 0.22].map((x) => part(RUBBER, disc(0.02, 0.006), [x, 0, -0.27])),
    ...ridges,
  );
  dial.position.set(1.75, DECK, 1.25);
  return dial;
}

/** Builds the product. The platter is the part that turns. */
export function createTurntable(): { turntable: Group; platter: Group } {
  const platter = createPlatter();
  const turntable = new Group().add(
    part(WOOD, new RoundedBoxGeometry(4.7, 0.44, 3.7, 4, 0.1), [0, 0.38, 0]),
    part(ENAMEL, new RoundedBoxGeometry(4.46, 0.08, 3.46, 2, 0.03), [0, DECK - 0.04, 0]),
    ...[-1.9, 1.9].flatMap((x) => [-1.4, 1.4].map((z) => part(STEEL, disc(0.26, 0.18), [x, 0, z]))),
    platter,
    createArm(),
    createDial(),
  );
  return { turntable, platter };
}
