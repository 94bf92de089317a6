import { BoxGeometry, Group, Mesh, PlaneGeometry, Vector3 } from 'three';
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
