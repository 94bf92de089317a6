import {
  Box3,
  BoxGeometry,
  ConeGeometry,
  ExtrudeGeometry,
  Group,
  IcosahedronGeometry,
  type Mesh,
  Shape,
  Vector3,
} from 'three';
import { addMountains, pick, random } from '../common/landscape.js';
import { Model } from '../common/Model.js';

/** Metres. A block is four houses with alleys between them, and the town is three blocks each way. */
const HOUSE = 6.6;
const ALLEY = 4.8;
const BLOCK = 2 * HOUSE + ALLEY;
const STREET = 10;
const PITCH = BLOCK + STREET;
/** From the middle of the town to the houses that close it in. */
const EDGE = 1.5 * PITCH + STREET / 2;
const STOREY = 2.7;

const PLASTER = ['#f3dcb2', '#eeb98a', '#e59a82', '#f6ecd9', '#e9c874', '#b9cdc4', '#d9b3b0'];
const TILES = ['#b9573d', '#c96b45', '#a34c3c'];
const SHUTTERS = ['#3f7f74', '#3e6494', '#7c4a38'];
const STONE = '#dcc7a4';
const SIDES = [-1, 1];

/** A walled town of streets, alleys and arches round a square. */
export class Town {
  /** The ground and the buildings. */
  readonly walls: Mesh;
  /** Those, with the windows and other trimmings, which are too slight to stop a camera. */
  readonly scenery: Group;
  /** What a car can run into. */
  readonly footprints: Box3[] = [];
  readonly #solid = new Model();
  readonly #trim = new Model();

  constructor() {
    this.#solid.box('#9a928f', [2 * (EDGE + HOUSE), 1, 2 * (EDGE + HOUSE)], [0, -1, 0]);
    for (const x of [-PITCH, 0, PITCH]) {
      for (const z of [-PITCH, 0, PITCH]) {
        this.#trim.box('#cdbba0', [BLOCK + 2, 0.03, BLOCK + 2], [x, 0, z]);
        if (x || z) this.#addBlock(x, z);
        else this.#addSquare();
      }
    }
    const count = 14;
    const width = (2 * EDGE) / count;
    for (const side of SIDES) {
      const across = side * (EDGE + HOUSE / 2);
      for (let i = 0; i < count; i++) {
        const along = (i + 0.5) * width - EDGE;
        this.#addHouse(along, across, width, HOUSE, pick([2, 3]));
        this.#addHouse(across, along, HOUSE, width, pick([2, 3]));
      }
      this.#addHouse(across, across, HOUSE, HOUSE, 5);
      this.#addHouse(across, -across, HOUSE, HOUSE, 4);
      this.#addArch(side * (PITCH / 2), side * (PITCH - BLOCK / 2 + HOUSE / 2), STREET, 6.4, false);
      this.#addArch(side * (PITCH + BLOCK / 2 - HOUSE / 2), -side * (PITCH / 2), STREET, 6.4, true);
      for (const line of [side * 0.5 * PITCH, side * 1.5 * PITCH]) this.#paintLanes(line);
    }
    addMountains(this.#trim, 400);
    this.walls = this.#solid.toMesh();
    this.scenery = new Group().add(this.walls, this.#trim.toMesh());
  }

  #addBlock(x: number, z: number): void {
    const out = (HOUSE + ALLEY) / 2;
    for (const side of SIDES) {
      for (const end of SIDES) this.#addHouse(x + side * out, z + end * out, HOUSE, HOUSE, pick([2, 2, 3]));
      if (x) this.#addArch(x + side * out, z, ALLEY, 4.4, true);
      else this.#addArch(x, z + side * out, ALLEY, 4.4, false);
    }
  }

  #addSquare(): void {
    this.#solid.column(STONE, [2.2, 2.2, 0.5], [0, 0, 0], 12);
    this.#trim
      .column('#5fb7d8', [1.9, 1.9, 0.54], [0, 0, 0], 12)
      .column(STONE, [0.35, 0.2, 1.6], [0, 0, 0])
      .column(STONE, [0.2, 0.9, 0.3], [0, 1.5, 0])
      .column('#bfe8f5', [0.3, 0, 0.9], [0, 1.8, 0]);
    this.#stand(0, 0, 3.8, 3.8);
    for (const x of [-7.5, 7.5]) {
      for (const z of [-7.5, 7.5]) {
        this.#trim.box(STONE, [1.2, 0.4, 1.2], [x, 0, z]).column('#6b4a3a', [0.2, 0.14, 4.4], [x, 0, z]);
        this.#solid.add('#5ba86b', new IcosahedronGeometry(1.6, 1), [x, 5.4, z]);
        this.#stand(x, z, 1.2, 1.2);
      }
    }
  }

  #addHouse(x: number, z: number, width: number, depth: number, storeys: number): void {
    const height = storeys * STOREY + random(0, 0.6);
    const roof = new ConeGeometry(Math.SQRT1_2, 2, 4).rotateY(Math.PI / 4).scale(width + 0.6, 1, depth + 0.6);
    this.#solid.box(pick(PLASTER), [width, height, depth], [x, 0, z]).add(pick(TILES), roof, [x, height + 1, z]);
    this.#trim.box('#a8937c', [width + 0.08, 0.5, depth + 0.08], [x, 0, z]);
    this.#stand(x, z, width, depth);
    const shutters = pick(SHUTTERS);
    // Each slab goes right through the house, and shows on two of its faces.
    const addSlab = (color: string, along: number, foot: number, wide: number, tall: number, proud: number): void => {
      this.#trim.box(color, [wide, tall, depth + proud], [x + along, foot, z]);
      this.#trim.box(color, [width + proud, tall, wide], [x, foot, z + along]);
    };
    addSlab(shutters, 0, 0, 1.1, 2.1, 0.12);
    for (let storey = 0; storey < storeys; storey++) {
      for (const along of [-2, 2]) {
        addSlab(shutters, along, storey * STOREY + 1, 1.4, 1.2, 0.06);
        addSlab(pick(['#33405c', '#33405c', '#ffe2a0']), along, storey * STOREY + 1.05, 0.7, 1.1, 0.12);
      }
    }
  }

  /** Bridges a gap of `span` between two houses. The way under it runs along z, or along x if it is `turned`. */
  #addArch(x: number, z: number, span: number, clearance: number, turned: boolean): void {
    const [half, opening, top, depth] = [span / 2, span / 2 - 0.25, clearance + 0.8, 2.4];
    const outline = new Shape().moveTo(-half, 0).lineTo(-opening, 0);
    outline.absellipse(0, clearance / 2, opening, clearance / 2, Math.PI, 0, true);
    outline.lineTo(opening, 0).lineTo(half, 0).lineTo(half, top).lineTo(-half, top);
    const turn = turned ? Math.PI / 2 : 0;
    const arch = new ExtrudeGeometry(outline, { depth, bevelEnabled: false, curveSegments: 8 });
    this.#solid.add(STONE, arch.translate(0, 0, -depth / 2).rotateY(turn), [x, 0, z]);
    this.#solid.add(TILES[1], new BoxGeometry(span, 0.25, depth + 0.4).rotateY(turn), [x, top + 0.1, z]);
    for (const side of SIDES) {
      if (turned) this.#stand(x, z + side * half, depth, 0.5);
      else this.#stand(x + side * half, z, 0.5, depth);
    }
  }

  #paintLanes(line: number): void {
    for (let along = -1.5 * PITCH + 2; along < 1.5 * PITCH; along += 4) {
      this.#trim
        .box('#e9e2d2', [0.16, 0.02, 1.4], [line, 0, along])
        .box('#e9e2d2', [1.4, 0.02, 0.16], [along, 0, line]);
    }
  }

  #stand(x: number, z: number, width: number, depth: number): void {
    this.footprints.push(new Box3().setFromCenterAndSize(new Vector3(x, 0, z), new Vector3(width, 0, depth)));
  }
}
