import { Quaternion, Vector3 } from 'three';

/** A seeded source of test input. */
export function seeded(seed) {
  let state = Math.imul(seed + 1, 0x9e3779b1);
  const unit = () => {
    state = (state + 0x6d2b79f5) | 0;
    let bits = Math.imul(state ^ (state >>> 16), 0x7feb352d);
    bits = Math.imul(bits ^ (bits >>> 15), 0x846ca68b);
    return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
  };
  const between = (min, max) => min + (max - min) * unit();
  const point = (reach = 1) => new Vector3(between(-reach, reach), between(-reach, reach), between(-reach, reach));
  const rotation = () => new Quaternion(between(-1, 1), between(-1, 1), between(-1, 1), between(-1, 1)).normalize();
  /** A walk whose steps differ thirtyfold in length and point anywhere. */
  const roughWalk = (count) => {
    const at = new Vector3();
    return Array.from({ length: count }, () => at.add(point().setLength(30 ** unit())).clone());
  };
  return { unit, between, point, rotation, roughWalk };
}
