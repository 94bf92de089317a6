import {
  Bone,
  Box3,
  BoxGeometry,
  BufferAttribute,
  Group,
  InstancedMesh,
  Matrix4,
  Object3D,
  OrthographicCamera,
  Scene,
  Skeleton,
  SkinnedMesh,
  Sphere,
  Vector3,
} from 'three';
import { Chase, Director, Framing, PathFollower, WaypointPath } from 'three-path-follower';
import { describe, expect, test } from 'vitest';
import { missOf, tiltOf } from '../../support/follow.js';
import { DEGREE, expectPoint, expectRotation, turnBetween } from '../../support/geometry.js';
import { MotionMeter } from '../../support/MotionMeter.js';
import { greatest, sweep } from '../../support/measure.js';
import { block, coverOf, makeCamera, onScreen, run } from './stage.js';

/** Each gives the update of a camera that has some modifiers, 8 from the origin or from a subject. */
const CARRIERS = {
  follower: (camera, modifiers) => {
    const rail = [camera.position.clone(), camera.position.clone().setX(3)];
    const follower = new PathFollower(camera, rail, { duration: 7, modifiers });
    return (delta) => follower.update(delta);
  },
  director: (camera, modifiers) => {
    const director = new Director(camera, { modifiers });
    director.play(camera.clone());
    return (delta) => director.update(delta);
  },
  chase: (camera, modifiers, subject) => {
    const chase = new Chase(camera, subject, { offset: [0, 1, -8], modifiers });
    return (delta) => chase.update(delta);
  },
};

const still = (camera, ...modifiers) => CARRIERS.director(camera, modifiers);
const weave = (subject) => (time) => {
  subject.position.set(6 * Math.sin(1.5 * time), Math.sin(3 * time), 2 * Math.cos(time) - 2);
  subject.rotation.y = 2 * Math.sin(time);
};

describe.each(Object.entries(CARRIERS))('on a %s', (_, carry) => {
  test.each([[[0, 0]], [[-0.4, 0.3]], [[0.8, -0.7]]])(
    'a subject is put at %j on the screen, with the view level',
    (screen) => {
      const [camera, subject] = [makeCamera(0, 5, 8), block(1, 1, 1, 2, -1, 0)];
      carry(camera, [new Framing(subject, { screen })], subject)(1 / 60);
      const { x, y } = onScreen(camera, subject.position);
      expect([x, y, tiltOf(camera)]).toEqual([...screen, 0].map((value) => expect.closeTo(value, 6)));
    },
  );

  test.each([{}, { deadZone: 0.3, screen: [0.2, -0.2] }, { fit: 'dolly', damping: 1 }, { fit: 'zoom' }])(
    'the motion is the same at 30, 60 and 144 Hz (%j)',
    (options) => {
      const [slow, ...others] = [30, 60, 144].map((hertz) => {
        const [camera, subject] = [makeCamera(), block(3, 6, 1)];
        const update = carry(camera, [new Framing(subject, options)], subject);
        return run(6, hertz, weave(subject), update, () => camera.clone()).filter(
          (_, i) => (i + 1) % (hertz / 6) === 0,
        );
      });
      for (const poses of others) {
        expect(
          greatest(poses.map((pose, i) => turnBetween(pose.quaternion, slow[i].quaternion))) / DEGREE,
        ).toBeLessThan(1);
        expect(greatest(poses.map((pose, i) => Math.abs(pose.fov - slow[i].fov)))).toBeLessThan(1);
      }
    },
  );

  test('it is steady on a subject that moves on every second frame', () => {
    const [camera, subject] = [makeCamera(), block(1, 1, 1, -6)];
    const update = carry(camera, [new Framing(subject)], subject);
    const meter = new MotionMeter(camera);
    run(
      2,
      60,
      (_, frame) => subject.translateX(frame % 2 ? 0.2 : 0),
      update,
      () => meter.read(1 / 60),
    );
    expect(meter.largest.turnRateStep / DEGREE).toBeLessThan(4);
  });

  test.each(['dolly', 'zoom'])(
    'two cubes that part both stay in view, and no smaller than they need be (%s)',
    (fit) => {
      const [camera, left, right] = [makeCamera(), block(1, 1, 1), block(1, 1, 1)];
      const update = carry(camera, [new Framing([left, right], { fit })], new Object3D());
      const part = (time) => [-2, 2].map((speed, i) => [left, right][i].position.setX(speed * Math.min(time, 6)));
      const reaches = run(9, 60, part, update, () => coverOf(camera, left, right).reach);
      expect(greatest(reaches)).toBeLessThan(1);
      expect(reaches.at(-1)).toBeCloseTo(0.9, 2);
      expect(camera.fov === 50).toBe(fit === 'dolly');
    },
  );

  test('a subject that goes NaN, is hidden or is removed leaves the camera whole, and is found again', () => {
    const [camera, subject] = [makeCamera(), block(1, 1, 1)];
    new Scene().add(subject);
    const update = carry(camera, [new Framing(subject, { fit: 'dolly', deadZone: 0.1 })], subject);
    const mishaps = [
      () => subject.position.set(Number.NaN, 0, 0),
      () => subject.position.set(1, 0, 0) && subject.quaternion.set(Number.NaN, 0, 0, 1),
      () => subject.quaternion.identity() && subject.scale.setScalar(0),
      () => subject.scale.setScalar(1) && Object.assign(subject.removeFromParent(), { visible: false }),
    ];
    for (const mishap of mishaps) {
      mishap();
      const sums = run(
        1,
        60,
        () => {},
        update,
        () => camera.position.length() + camera.quaternion.length(),
      );
      expect(sums.every(Number.isFinite)).toBe(true);
    }
    expect(Math.abs(onScreen(camera, subject.position).x)).toBeLessThan(0.11);
  });
});

describe('Framing', () => {
  test('a subject moves within the dead zone without turning the camera, and drags it along beyond that', () => {
    const [camera, subject] = [makeCamera(), block(1, 1, 1)];
    const update = still(camera, new Framing(subject, { deadZone: [0.3, 0.1] }));
    const before = camera.quaternion.clone();
    run(1, 60, (time) => subject.position.set(1.5 * Math.sin(9 * time), 0.3 * time, -time), update);
    expectRotation(camera.quaternion, before, 1e-9);
    const moved = run(
      8,
      60,
      (time) => subject.position.set(Math.min(6 * time, 6), 0, 0),
      () => {},
      () => update(1 / 60),
    );
    expect(onScreen(camera, subject.position).x).toBeCloseTo(0.3, 3);
    expect([moved[70], moved.at(-1)]).toEqual([true, false]);
  });

  test.each([16 / 9, 0.46])('no damping lets a subject off the screen, even as it teleports (aspect %s)', (aspect) => {
    const [camera, subject] = [makeCamera(0, 0, 8, aspect), block(0.5, 0.5, 0.5)];
    const update = still(camera, new Framing(subject, { damping: 5, deadZone: 0.2, screen: [0.3, 0] }));
    const dart = (time) => subject.position.set(30 * Math.sin(4 * time), 9 * Math.sin(time), time % 1 < 0.5 ? 0 : 20);
    const covers = run(4, 60, dart, update, () => coverOf(camera, subject));
    expect(greatest(covers.map(({ reach, depth }) => Math.max(reach, depth)))).toBeLessThan(1);
  });

  test.each([
    [{ screen: [0.7, 0], deadZone: 0.4 }, [30, 0, 0]],
    [{ screen: [0, -0.5], deadZone: 0.6 }, [0, -8, 0]],
  ])('a dead zone that reaches past the screen leaves the subject on it (%j)', (options, end) => {
    const [camera, subject] = [makeCamera(), block(0, 0, 0)];
    const update = still(camera, new Framing(subject, options));
    const drift = (time) => subject.position.fromArray(end).multiplyScalar(Math.min(time / 3, 1));
    const places = run(5, 60, drift, update, () => onScreen(camera, subject.position));
    const furthest = greatest(places.map(({ x, y }) => Math.max(Math.abs(x), Math.abs(y))));
    expect(furthest).toBeGreaterThan(0.9);
    expect(furthest).toBeLessThan(1);
  });

  test('it trails a slow subject by its damping, and not at all with none', () => {
    for (const damping of [0, 0.3, 0.6]) {
      const [camera, subject] = [makeCamera(0, 0, 50), new Vector3()];
      run(6, 60, (time) => subject.setX(time - 6), still(camera, new Framing(subject, { damping })));
      expect(missOf(camera, new Vector3(-damping, 0, 0))).toBeLessThan(1e-3);
    }
  });

  test('closing in on a subject that is off centre in the dead zone turns nothing', () => {
    const [camera, subject] = [makeCamera(0, 0, 40), new Vector3()];
    let closeness = 0;
    const dolly = { apply: ({ position }) => position.lerp(subject, closeness) };
    const update = still(camera, dolly, new Framing(subject, { deadZone: 0.3 }));
    subject.x = 6;
    for (closeness of [0, 0.5, 0.95, 0]) {
      update(1 / 60);
      expectRotation(camera.quaternion, makeCamera().quaternion, 1e-3);
    }
  });

  test('a subject that passes right under the camera does not whip it round', () => {
    const [camera, subject] = [makeCamera(0, 8, 0.001), block(1, 1, 1, -12)];
    const update = still(camera, new Framing(subject));
    const turns = run(
      6,
      60,
      (time) => subject.position.setX(4 * time - 12),
      update,
      () => camera.quaternion.clone(),
    );
    expect(greatest(turns.slice(1).map((turn, i) => turnBetween(turn, turns[i]))) / DEGREE).toBeLessThan(4.2);
    expect(tiltOf(camera)).toBeCloseTo(0, 6);
  });

  test('a page that was made for a wide screen keeps its lens and its aim on a phone, from further back', () => {
    const product = block(4, 1, 1);
    const views = [
      { position: [0, 1, 5], lookAt: [0, 0, 0], fov: 40 },
      { position: [4, 1, 4], lookAt: [0.3, 0, 0] },
    ];
    const [wide, phone] = [16 / 9, 0.46].map((aspect) => {
      const modifiers = [new Framing(product, { aim: false, fit: 'dolly' })];
      return new PathFollower(makeCamera(0, 0, 0, aspect), views, { modifiers });
    });
    for (const progress of [0, 0.5, 1]) {
      const [planned, shown] = [wide, phone].map((follower) => follower.seek({ progress }).object);
      expectPoint(planned.position, wide.getPoseAt(wide.time).position);
      expectRotation(shown.quaternion, planned.quaternion);
      expect([shown.fov, coverOf(shown, product).reach]).toEqual([40, expect.closeTo(0.9, 6)]);
    }
  });

  test.each(['dolly', 'zoom'])(
    'a subject that is off centre is fitted where it is (%s), by any kind of camera',
    (fit) => {
      const flat = new OrthographicCamera(-2, 2, 1, -1);
      flat.position.z = 8;
      const rig = new Group().add(makeCamera(0, 0, 0)).translateZ(8);
      for (const object of [makeCamera(), flat, rig]) {
        const [camera, subject] = [object.children[0] ?? object, block(6, 6, 1)];
        const modifiers = [new Framing(subject, { fit, screen: [0.2, 0.3] })];
        new PathFollower(object, [object.position], { modifiers, camera });
        const { x, y } = onScreen(camera, subject.position);
        expect([x, y, coverOf(camera, subject).reach]).toEqual(
          [0.2, 0.3, 0.9].map((value) => expect.closeTo(value, 2)),
        );
      }
    },
  );

  test('it turns the nose of any object to a box, a sphere or a point, and says what it looks at', () => {
    const centre = new Vector3(3, 4, 5);
    for (const subject of [new Box3().setFromCenterAndSize(centre, centre), new Sphere(centre, 2), [3, 4, 5]]) {
      const seen = [];
      const modifiers = [new Framing(subject), { apply: ({ lookAt }) => seen.push(lookAt.clone()) }];
      const { object } = new PathFollower(new Object3D(), [[0, 0, 0]], { modifiers });
      expectPoint(object.getWorldDirection(new Vector3()), centre.clone().normalize(), 1e-9);
      expectPoint(seen[0], centre);
    }
  });

  test('it reads no vertices once it has started', () => {
    const [camera, subject] = [makeCamera(), block(1, 1, 1)];
    const update = still(camera, new Framing(subject, { fit: 'dolly' }));
    Object.defineProperty(subject.geometry.attributes.position, 'array', { get: () => expect.fail('they were read') });
    run(3, 60, () => subject.position.setX(5), update);
    expect(missOf(camera, subject.position)).toBeLessThan(0.01);
  });

  test.each([
    [() => new Framing(Object.assign(block(1, 1, 1), { visible: false })), /subject is empty: it has nothing visible/],
    [() => new Framing([]), /subject is empty/],
    [() => new Framing(null), /subject is null/],
    [() => new Framing([0, 0, 0], { padding: { left: 0.7, right: 0.3 } }), /padding leaves no room/],
    [() => new Framing([0, 0, 0], { screen: [2, 0] }), /screen\[0\] is 2/],
    [() => new Framing([0, 0, 0], { fit: true }), /fit is true/],
    [() => new Framing([0, 0, 0]).set({ deadZone: -1 }), /deadZone is -1/],
    [() => new Chase(makeCamera(), new Box3()), /subject is empty/],
    [() => new Chase(makeCamera(), [0, 0, 0], { turnSpeed: 0 }), /turnSpeed is 0/],
    [() => new Chase(makeCamera(), [0, 0, 0]).update(Number.NaN), /delta is NaN/],
  ])('bad input is refused (%#)', (call, message) => {
    expect(call).toThrow(message);
  });
});

describe('Chase', () => {
  function start(options = { offset: [0, 3, -8] }, player = block(1, 2, 1)) {
    const camera = makeCamera();
    const chase = new Chase(camera, player, options);
    return { camera, player, chase, update: (delta) => chase.update(delta) };
  }

  test('swings in behind a player who turns at once, within its turn speed and with the player in view', () => {
    const { camera, player, update } = start();
    expectPoint(camera.position, [0, 3, -8]);
    player.rotation.y = Math.PI / 2;
    const meter = new MotionMeter(camera);
    const reaches = run(
      5,
      60,
      () => {},
      update,
      () => meter.read(1 / 60) && coverOf(camera, player).reach,
    );
    expect(greatest(meter.speeds)).toBeLessThanOrEqual(8 * Math.PI);
    expect(greatest(reaches)).toBeLessThan(0.5);
    expectPoint(camera.position, [-8, 3, 0], 1e-6);
    expect([missOf(camera, player.position), tiltOf(camera), update(1 / 60)]).toEqual([
      expect.closeTo(0),
      expect.closeTo(0),
      false,
    ]);
  });

  test('goes the shorter way after a spin, and stays level behind a player who tumbles', () => {
    const { camera, player, update } = start();
    const tilts = run(
      3,
      60,
      (time) => player.rotation.set(5 * time, 20 * time, time),
      update,
      () => Math.abs(tiltOf(camera)),
    );
    player.rotation.set(0, 0, 0);
    const meter = new MotionMeter(camera);
    run(
      4,
      60,
      () => {},
      update,
      () => meter.read(1 / 60),
    );
    expect(greatest(tilts)).toBeLessThan(1e-6);
    expect(meter.speeds.reduce((sum, speed) => sum + speed / 60)).toBeLessThan(8 * Math.PI * 1.2);
    expectPoint(camera.position, [0, 3, -8], 1e-3);
  });

  test('is steady on a stepped subject, and the same at any frame rate', () => {
    const { camera, player, update } = start();
    const meter = new MotionMeter(camera);
    const step = (_, frame) => frame % 2 && player.translateZ(0.2).rotateY(0.01);
    run(3, 60, step, update, () => meter.read(1 / 60));
    expect(meter.largest.turnRateStep / DEGREE).toBeLessThan(4);
    expect(meter.largest.velocityStep).toBeLessThan(1);
    const [slow, fast] = [30, 144].map((hertz) => {
      const { camera, player, update } = start();
      return run(6, hertz, weave(player), update, () => camera.clone()).filter((_, i) => (i + 1) % (hertz / 6) === 0);
    });
    expect(greatest(slow.map((pose, i) => turnBetween(pose.quaternion, fast[i].quaternion))) / DEGREE).toBeLessThan(1);
    expect(greatest(slow.map((pose, i) => pose.position.distanceTo(fast[i].position)))).toBeLessThan(0.1);
  });

  test('keeps a world direction if it is not to be behind, and a fast subject on the screen', () => {
    const { camera, player, update } = start({ offset: [0, 3, -8], behind: false, damping: 2 });
    const before = camera.quaternion.clone();
    const race = (time) => player.rotateY(0.1).position.setX(100 * time);
    expect(greatest(run(2, 60, race, update, () => coverOf(camera, player).reach))).toBeLessThan(1);
    expectRotation(camera.quaternion, before);
  });

  test('cuts after a teleport, and resets its modifiers', () => {
    let resets = 0;
    const { camera, player, update } = start({
      offset: [0, 3, -8],
      modifiers: [{ apply() {}, reset: () => resets++ }],
    });
    run(1, 60, () => player.translateZ(0.2), update);
    player.rotateY(Math.PI).position.set(40, 0, 0);
    update(1 / 60);
    expectPoint(camera.position, [40, 3, 8], 1e-9);
    expect(resets).toBe(2);
  });

  test.each([1, 2])('a subject that outruns its offset in one step is no teleport (a step in %i frames)', (frames) => {
    let resets = 0;
    const { player, update } = start({ offset: [0, 2, -6], modifiers: [{ apply() {}, reset: () => resets++ }] });
    run(2, 60, (_, frame) => frame % frames === 0 && player.translateZ(8), update);
    expect(resets).toBeLessThanOrEqual(2);
  });

  test.each([0.01, 1, 500])('by default it suits a subject %s across, also one that loads later', (size) => {
    const { camera, player, update } = start({}, new Group());
    player.add(block(size, size, size, 0, size / 2, 0));
    run(4, 60, () => {}, update);
    const { reach } = coverOf(camera, player);
    expect([reach > 0.2, reach < 0.6, camera.position.z < 0, camera.position.y > size]).toEqual([
      true,
      true,
      true,
      true,
    ]);
  });

  test('its look swings round the subject, and stops short of going over the top', () => {
    const { camera, player, chase } = start({ offset: [0, 0, -8] });
    chase.look = { yaw: Math.PI / 2, pitch: 0 };
    chase.update(0);
    expectPoint(camera.position, [-8, 0, 0], 1e-9);
    chase.look.pitch = -9;
    chase.update(0);
    expect([camera.position.y, missOf(camera, player.position), tiltOf(camera)]).toEqual(
      [7.99, 0, 0].map((n) => expect.closeTo(n)),
    );
  });

  test('works under a moved parent, about any up, and from straight above', () => {
    const [camera, player] = [makeCamera(), new Object3D()];
    new Group().add(camera).rotateX(1).translateX(5);
    camera.up.set(0, 0, 1);
    player.lookAt(1, 0, 0);
    new Chase(camera, player, { offset: [0, 10, 0] });
    expectPoint(camera.getWorldPosition(new Vector3()), [0, 0, 10], 1e-9);
    expect(
      onScreen(camera, new Vector3(1, 0, 0))
        .toArray()
        .slice(0, 2),
    ).toEqual([expect.closeTo(0), expect.closeTo(0.214)]);
  });

  test("a director blends to it and updates it, and a modifier's lens does not build up", () => {
    const widen = { apply: (pose) => Object.assign(pose, { fov: pose.fov + 10 }) };
    const { camera: standIn, player, chase } = start({ offset: [0, 3, -8], modifiers: [widen] });
    const director = new Director(makeCamera());
    director.play(chase, { blend: 1 });
    run(
      2,
      60,
      () => player.translateZ(0.05),
      (delta) => director.update(delta),
    );
    expectPoint(director.camera.position, standIn.position);
    expect([standIn.position.z, director.camera.fov]).toEqual([expect.closeTo(6 - 8 - 0.9, 2), 60]);
  });
});

test('a follower that tracks at a speed goes no faster, and still gets there', () => {
  const ring = sweep(2 * Math.PI, 12, (angle) => [10 * Math.cos(angle), 0, 10 * Math.sin(angle)]).slice(0, -1);
  const [slow, fast] = [30, 144].map((hertz) => {
    const [camera, subject] = [makeCamera(), new Object3D()];
    const follower = new PathFollower(camera, new WaypointPath(ring, { closed: true })).pause();
    const meter = new MotionMeter(camera);
    follower.track(subject, { speed: 3 });
    const pass = (time) => subject.position.set(Math.max(5 - 2 * time, -5), 0, 0.1);
    const places = run(
      20,
      hertz,
      pass,
      (delta) => follower.update(delta),
      () => meter.read(1 / hertz) && camera.position.clone(),
    );
    expect(greatest(meter.speeds)).toBeLessThan(3.001);
    expect(greatest(meter.speeds)).toBeGreaterThan(2.99);
    expectPoint(camera.position, [-10, 0, 0.2], 0.05);
    return places[8 * hertz];
  });
  expect(slow.distanceTo(fast)).toBeLessThan(0.2);
});

/** Each gives a subject, and a way to move what it draws while the object itself stays put. */
const CARRIED = {
  'its bones'() {
    const geometry = new BoxGeometry();
    const fourEach = (first) => new Float32Array(4 * 24).map((_, i) => (i % 4 ? 0 : first));
    geometry.setAttribute('skinIndex', new BufferAttribute(fourEach(1), 4));
    geometry.setAttribute('skinWeight', new BufferAttribute(fourEach(1), 4));
    const [mesh, bones] = [new SkinnedMesh(geometry), Array.from({ length: 6 }, () => new Bone())];
    bones[0].add(bones[1].add(...bones.slice(2)));
    const subject = new Group().add(mesh, bones[0]).rotateY(Math.PI);
    subject.updateMatrixWorld();
    mesh.bind(new Skeleton(bones));
    return [subject, (x) => bones[1].position.setX(-x)];
  },
  'its instances'() {
    const mesh = new InstancedMesh(new BoxGeometry(), undefined, 1);
    const move = (x) => {
      mesh.setMatrixAt(0, new Matrix4().makeTranslation(x, 0, 0));
      mesh.instanceMatrix.needsUpdate = true;
    };
    return [mesh, move];
  },
};

test('a dolly keeps all of a skinned subject in view as its bones stretch it', () => {
  const [subject] = CARRIED['its bones']();
  const camera = makeCamera(0, 0, 2);
  const update = still(camera, new Framing(subject, { fit: 'dolly' }));
  const hips = subject.children[0].skeleton.bones[1];
  const stretch = (time) => hips.scale.set(1, 1 + time, 1);
  expect(greatest(run(3, 60, stretch, update, () => coverOf(camera, subject).reach))).toBeLessThan(1);
});

test.each(Object.keys(CARRIED))('a subject is followed as %s carry it off', (kind) => {
  const [subject, move] = CARRIED[kind]();
  const [framed, chased] = [makeCamera(), makeCamera()];
  const [frame, chase] = [still(framed, new Framing(subject)), new Chase(chased, subject)];
  const update = (delta) => [frame(delta), chase.update(delta)];
  run(6, 60, (time) => move(Math.min(4 * time, 12)), update);
  for (const camera of [framed, chased]) expect(missOf(camera, new Vector3(12, 0, 0))).toBeLessThan(0.01);
});
