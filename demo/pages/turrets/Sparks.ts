import { Color, IcosahedronGeometry, InstancedMesh, Matrix4, MeshBasicMaterial, Vector3 } from 'three';

const CAPACITY = 1500;
/** Seconds. */
const LIFE = 1.3;

const matrix = new Matrix4();
const tint = new Color();

/** Specks that shrink away: the shells' trails, and bursts. A new one takes the place of the oldest. */
export class Sparks {
  readonly mesh = new InstancedMesh(new IcosahedronGeometry(), new MeshBasicMaterial(), CAPACITY);
  readonly #sparks = Array.from({ length: CAPACITY }, () => ({
    position: new Vector3(),
    velocity: new Vector3(),
    size: 0,
    age: LIFE,
  }));
  #oldest = 0;

  constructor() {
    this.mesh.frustumCulled = false;
    // The first colour makes the attribute, which must be there before the first frame.
    this.mesh.setColorAt(0, tint);
    this.update(0);
  }

  /** Marks where a shell is now. */
  trail(at: Vector3): void {
    this.#emit(at, '#fff1c2', 0.22, 0);
  }

  burst(at: Vector3, color: string, speed: number): void {
    for (let i = 0; i < 5 * speed; i++) this.#emit(at, color, 0.06 * speed, speed * Math.random());
  }

  update(delta: number): void {
    this.#sparks.forEach((spark, index) => {
      spark.age += delta;
      spark.position.addScaledVector(spark.velocity, delta);
      const size = spark.size * Math.max(1 - spark.age / LIFE, 0);
      this.mesh.setMatrixAt(index, matrix.makeScale(size, size, size).setPosition(spark.position));
    });
    this.mesh.instanceMatrix.needsUpdate = true;
  }

  #emit(at: Vector3, color: string, size: number, speed: number): void {
    const spark = Object.assign(this.#sparks[this.#oldest], { size, age: 0 });
    spark.position.copy(at);
    spark.velocity.randomDirection().multiplyScalar(speed);
    this.mesh.setColorAt(this.#oldest, tint.set(color));
    if (this.mesh.instanceColor) this.mesh.instanceColor.needsUpdate = true;
    this.#oldest = (this.#oldest + 1) % CAPACITY;
  }
}
