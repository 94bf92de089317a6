import { Box3, BoxGeometry, Group, Mesh, PlaneGeometry, Vector3 } from 'three';
import { seeded } from './random.js';

/** An upright wall between two places on the floor. With no thickness, it is one single-sided sheet. */
export function wall([x0, z0], [x1, z1], { bottom = 0, top = 3, thickness = 0, detail = 1 } = {}) {
  const length = Math.hypot(x1 - x0, z1 - z0);
  const mesh = new Mesh(
    thickness
      ? new BoxGeometry(length, top - bottom, thickness, detail, detail)
      : new PlaneGeometry(length, top - bottom, detail, detail),
  );
  mesh.position.set((x0 + x1) / 2, (bottom + top) / 2, (z0 + z1) / 2);
  mesh.rotation.y = Math.atan2(z0 - z1, x1 - x0);
  return mesh;
}

/** A level square sheet that faces up, from the origin to `size` along x and z. */
export function slab(size, y = 0, detail = 1) {
  return new Mesh(new PlaneGeometry(size, size, detail, detail).rotateX(-Math.PI / 2).translate(size / 2, y, size / 2));
}

/** A roofless hall 20 square, split along z = 10 by a wall 3 high with a door whose middle is at `x`. */
export function hall({ x = 13, width = 1.2, thickness = 0.2 } = {}) {
  const halves = [
    wall([0, 10], [x - width / 2, 10], { thickness }),
    wall([x + width / 2, 10], [20, 10], { thickness }),
  ];
  return new Group().add(slab(20), ...halves);
}

/**
 * A roofed grid of rooms 5 square, all joined by doors, with a pillar in some. `viewpoint()` gives a place at eye
 * height that is at least 0.6 from everything. The room in the far corner has no door if `sealed`.
 */
export function floorPlan(seed, { rooms = 4, door = 1.2, detail = 1, sealed = false } = {}) {
  const random = seeded(seed).unit;
  const size = 5 * rooms;
  const model = new Group().add(slab(size, 0, rooms * detail), slab(size, 3, rooms * detail));
  const addWall = (place, open) => {
    const options = { thickness: random() < 0.5 ? 0 : 0.2, detail };
    const at = 0.4 + random() * (4.2 - door);
    if (!open) return model.add(wall(place(0), place(5), options));
    model.add(wall(place(0), place(at), options), wall(place(at + door), place(5), options));
    model.add(wall(place(at), place(at + door), { ...options, bottom: 2.4 }));
  };
  for (let i = 0; i <= rooms; i++) {
    for (let j = 0; j <= rooms; j++) {
      // Each room opens to the west or the south, or both, and so all lead to the first.
      const inside = i < rooms && j < rooms && !(sealed && i === rooms - 1 && j === rooms - 1);
      const pick = random();
      if (j < rooms) addWall((s) => [5 * i, 5 * j + s], inside && i > 0 && (j === 0 || pick < 0.65));
      if (i < rooms) addWall((s) => [5 * i + s, 5 * j], inside && j > 0 && (i === 0 || pick > 0.35));
      if (inside && random() < 0.4)
        model.add(wall([5 * i + 2.3, 5 * j + 2.5], [5 * i + 2.7, 5 * j + 2.5], { thickness: 0.4, detail }));
    }
  }
  const coordinate = () => 5 * Math.floor(random() * rooms) + (random() < 0.5 ? 0.7 : 3.3) + random();
  return { model, viewpoint: () => new Vector3(coordinate(), 1.6, coordinate()) };
}

/** Rough hills, 100 square round the origin. */
export function terrain(seed, { segments = 60, roughness = 0.6 } = {}) {
  const random = seeded(seed).unit;
  const geometry = new PlaneGeometry(100, 100, segments, segments).rotateX(-Math.PI / 2);
  const { position } = geometry.attributes;
  for (let i = 0; i < position.count; i++)
    position.setY(
      i,
      6 * Math.sin(position.getX(i) / 9 + seed) * Math.cos(position.getZ(i) / 13) + roughness * random(),
    );
  return new Mesh(geometry);
}

/** A closed box, 8 across, with one square hole of half-width `reach` in the sheet that splits it along z = 0. */
export function hatch(x, y, reach) {
  return new Group().add(
    new Mesh(new BoxGeometry(8, 8, 8)),
    wall([-4, 0], [x - reach, 0], { bottom: -4, top: 4 }),
    wall([x + reach, 0], [4, 0], { bottom: -4, top: 4 }),
    wall([-4, 0], [4, 0], { bottom: -4, top: y - reach }),
    wall([-4, 0], [4, 0], { bottom: y + reach, top: 4 }),
  );
}

/** A box that stands on the floor at `bottom`. */
export function block([x, z], [width, height, depth], bottom = 0) {
  const mesh = new Mesh(new BoxGeometry(width, height, depth));
  mesh.position.set(x, bottom + height / 2, z);
  return mesh;
}

/**
 * Three by two rooms of 5 by 5, with walls 0.2 thick and 2.7 high, doors 0.9 by 2.1, and open windows. With `furnished`,
 * each room has a desk and a cupboard. `viewpoint()` gives a place at eye height, 0.6 or more from walls and furniture.
 */
export function house(seed, { furnished = false } = {}) {
  const { between } = seeded(seed);
  const model = new Group().add(block([7.5, 5], [15.2, 0.2, 10.2], -0.2), block([7.5, 5], [15.2, 0.2, 10.2], 2.7));
  const addWall = (place, isOuter) => {
    const [width, sill, lintel] = isOuter ? [1.4, 0.9, 2.2] : [0.9, 0, 2.1];
    const at = between(0.4, 4.6 - width);
    const part = (from, to, bottom, top) => wall(place(from), place(to), { thickness: 0.2, bottom, top });
    model.add(part(0, at, 0, 2.7), part(at + width, 5, 0, 2.7), part(at, at + width, lintel, 2.7));
    if (sill) model.add(part(at, at + width, 0, sill));
  };
  const furniture = [];
  for (let i = 0; i <= 3; i++) {
    for (let j = 0; j <= 2; j++) {
      if (j < 2) addWall((s) => [5 * i, 5 * j + s], i % 3 === 0);
      if (i < 3) addWall((s) => [5 * i + s, 5 * j], j !== 1);
      if (!furnished || i === 3 || j === 2) continue;
      const spot = () => [5 * i + between(1.9, 3.1), 5 * j + between(1.9, 3.1)];
      furniture.push(block(spot(), [1.6, 0.75, 0.8]), block(spot(), [0.5, 1.9, 0.5]));
    }
  }
  const boxes = furniture.map((mesh) => new Box3().setFromObject(mesh));
  const viewpoint = () => {
    const [x, z] = [3, 2].map((rooms) => 5 * Math.floor(between(0, rooms)) + between(0.7, 4.3));
    const foot = new Vector3(x, 0, z);
    return boxes.some((box) => box.distanceToPoint(foot) < 0.6) ? viewpoint() : foot.setY(1.6);
  };
  for (const mesh of furniture) model.add(mesh);
  return { model, viewpoint, furniture: boxes };
}

/**
 * Two storeys of 10 by 10, whose floors are at 0 and 3. A stair or a ramp 1.4 wide runs up along x = 0.7, from z = 2 to 7,
 * through a well. Upstairs, a wall along x = 5 has its door at the far end from the stair's top.
 */
export function twoStoreys({ ramp = false } = {}) {
  const model = new Group().add(slab(10), block([5.7, 5], [8.6, 0.2, 10], 2.8), block([0.7, 8.5], [1.4, 0.2, 3], 2.8));
  const corners = [
    [0, 0],
    [10, 0],
    [10, 10],
    [0, 10],
  ];
  for (const [i, corner] of corners.entries()) model.add(wall(corner, corners[(i + 1) % 4], { top: 6 }));
  model.add(wall([5, 1.5], [5, 10], { bottom: 3, top: 6, thickness: 0.2 }));
  if (ramp) {
    const slope = new PlaneGeometry(1.4, Math.hypot(5, 3)).rotateX(-Math.PI / 2 - Math.atan2(3, 5));
    model.add(new Mesh(slope.translate(0.7, 1.5, 4.5)));
  } else
    for (let step = 0; step < 16; step++)
      model.add(block([0.7, 2 + (5 * (step + 0.5)) / 16], [1.4, (3 * (step + 1)) / 16, 5 / 16]));
  return model;
}
