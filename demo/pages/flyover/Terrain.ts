import { type Box3, BufferAttribute, Color, MathUtils, Mesh, MeshLambertMaterial, PlaneGeometry, Vector3 } from 'three';
import { ImprovedNoise } from 'three/addons/math/ImprovedNoise.js';
import { addTree, random, scatter } from '../common/landscape.js';
import { Model } from '../common/Model.js';

const { clamp, lerp, smoothstep } = MathUtils;
const CELLS = 110;
/** The island's width, as a multiple of the track's size. */
const SPREAD = 2.4;
/** From the shore to the peaks. */
const TINTS = ['#dcc996', '#6fa862', '#5c9a5c', '#7fa661', '#9a9a6e', '#8b8380', '#a39c9c', '#f4f4f8'].map(
  (tint) => new Color(tint),
);

const material = new MeshLambertMaterial({ vertexColors: true, flatShading: true });
const noise = new ImprovedNoise();

/** Ridges from about 0 to 1, about half a unit apart. */
function ridges(x: number, z: number): number {
  const octave = (scale: number): number => (1 - 2 * Math.abs(noise.noise(x * scale, z * scale, 4.5))) / scale;
  return Math.max(octave(2) + octave(4.3) + octave(9.1) + octave(19), 0) ** 2;
}

/** An island that lies just under a track, and rises into hills away from it. */
export class Terrain {
  readonly mesh: Mesh;
  /** The middle of the island, at sea level. */
  readonly center: Vector3;
  readonly #track: Vector3[];
  readonly #size: number;

  /** `track` is a few hundred evenly spread points, within `bounds`, whose longest side is `size`. */
  constructor(track: Vector3[], bounds: Box3, size: number) {
    this.#track = track;
    this.#size = size;
    this.center = bounds.getCenter(new Vector3()).setY(bounds.min.y - 0.04 * size);
    const geometry = new PlaneGeometry(SPREAD * size, SPREAD * size, CELLS, CELLS).rotateX(-Math.PI / 2);
    const { position } = geometry.translate(this.center.x, 0, this.center.z).attributes;
    const colors = new BufferAttribute(new Float32Array(3 * position.count), 3);
    const relief = bounds.max.y - this.center.y + 0.13 * size;
    const tint = new Color();
    for (let i = 0; i < position.count; i++) {
      position.setY(i, this.#raise(position.getX(i), position.getZ(i)));
      const band = clamp((position.getY(i) - this.center.y) / relief + random(-0.02, 0.02), 0, 1) * (TINTS.length - 1);
      tint.lerpColors(TINTS[Math.floor(band)], TINTS[Math.ceil(band)], band % 1).toArray(colors.array, 3 * i);
    }
    geometry.setAttribute('color', colors).computeVertexNormals();
    this.mesh = Object.assign(new Mesh(geometry, material), { castShadow: true, receiveShadow: true });
  }

  /** The height of the mesh at a place, or of the sea. */
  getHeight(x: number, z: number): number {
    const toCells = (offset: number): number => clamp(offset / (SPREAD * this.#size) + 0.5, 0, 1 - 1e-9) * CELLS;
    const [column, row] = [toCells(x - this.center.x), toCells(z - this.center.z)];
    const corner = Math.floor(row) * (CELLS + 1) + Math.floor(column);
    const { position } = this.mesh.geometry.attributes;
    const [east, south] = [column % 1, row % 1];
    const at = (offset: number): number => position.getY(corner + offset);
    // A cell is two triangles, which share its north-east and south-west corners.
    const pastDiagonal = east + south - 1;
    const height =
      pastDiagonal < 0
        ? east * at(1) + south * at(CELLS + 1) - pastDiagonal * at(0)
        : (1 - south) * at(1) + (1 - east) * at(CELLS + 1) + pastDiagonal * at(CELLS + 2);
    return Math.max(height, this.center.y);
  }

  /** Woods, which keep off the track, the shore and the peaks. */
  plantTrees(): Mesh {
    const [woods, size] = [new Model(), this.#size];
    const treeLine = Math.max(...this.#track.map(({ y }) => y)) + 0.02 * size;
    for (const spot of scatter(2200, 0, 0.95 * size)) {
      const isWooded = noise.noise((6 * spot.x) / size, (6 * spot.z) / size, 0.5) > 0;
      spot.add(this.center).setY(this.getHeight(spot.x, spot.z) - size / 1000);
      const isFree = this.#track.every(({ x, z }) => Math.hypot(x - spot.x, z - spot.z) > size / 40);
      if (isWooded && isFree && spot.y > this.center.y + size / 100 && spot.y < treeLine) {
        addTree(woods, spot, size * random(0.012, 0.02));
      }
    }
    return woods.toMesh();
  }

  #raise(x: number, z: number): number {
    const size = this.#size;
    let [sum, weights, nearest] = [0, 0, Infinity];
    for (const point of this.#track) {
      const squared = ((point.x - x) ** 2 + (point.z - z) ** 2) / size ** 2;
      const weight = 1 / (squared + 1e-4) ** 2;
      sum += weight * point.y;
      weights += weight;
      nearest = Math.min(nearest, squared);
    }
    const [east, south] = [(x - this.center.x) / size, (z - this.center.z) / size];
    const hills = smoothstep(Math.sqrt(nearest), 0.01, 0.3) * (0.32 * ridges(east, south) - 0.04);
    const shore = smoothstep(Math.hypot(east, south), 0.72, SPREAD / 2);
    return lerp(sum / weights + size * (hills - 0.007), this.center.y - 0.03 * size, shore);
  }
}
