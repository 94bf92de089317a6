import { Group, Object3D, PerspectiveCamera, Vector3 } from 'three';
import { PathFollower, WaypointPath } from 'three-path-follower';
import { parsePath, parseWaypointTable, toNerfstudio } from 'three-path-follower/formats';
import { describe, expect, test } from 'vitest';
import { axisOf, expectPoint, expectRotation } from '../../support/geometry.js';
import { sweep } from '../../support/measure.js';
import { flightOf, pathOf, pointsOf, routeText } from './routeSupport.js';

const viewOf = ({ quaternion }) => axisOf(quaternion, 0, 0, -1);
const topOf = ({ quaternion }) => axisOf(quaternion, 0, 1, 0);

describe('nerfstudio', () => {
  const json = JSON.parse(routeText('nerfstudio.json'));

  test('each frame is met on time, level and facing the centre, and the lap takes its seconds', () => {
    const file = parsePath(routeText('nerfstudio.json'));
    const flight = flightOf(file);
    expect([file.format, file.closed, file.ignored, flight.duration]).toEqual(['nerfstudio', true, ['keyframes'], 1.5]);
    for (const [frame, [x, z]] of [
      [0, 4],
      [4, 0],
      [0, -4],
    ].entries()) {
      const pose = flight.getPoseAt(frame / 2);
      expectPoint(pose.position, [x, 1, z]);
      expectPoint(viewOf(pose), [-x / 4, 0, -z / 4]);
      expectPoint(topOf(pose), [0, 1, 0]);
      expect(pose.fov).toBeCloseTo(50 - 5 * frame, 9);
    }
  });

  test('nested matrices, and seconds in place of fps, give the same', () => {
    const camera_path = json.camera_path.map(({ camera_to_world: flat, fov }) => ({
      camera_to_world: [0, 4, 8, 12].map((at) => flat.slice(at, at + 4)),
      fov,
    }));
    expect(parsePath(JSON.stringify({ ...json, camera_path, fps: undefined }))).toEqual(
      parsePath(JSON.stringify(json)),
    );
  });

  test('a lap that is home a frame early still takes its time', () => {
    const camera_path = [...json.camera_path, json.camera_path[0]];
    expect(flightOf(parsePath(JSON.stringify({ ...json, camera_path, seconds: 2 }))).duration).toBe(2);
  });

  test('toNerfstudio writes the frames that were read', () => {
    const written = toNerfstudio(flightOf(parsePath(JSON.stringify(json))), { fps: 2, width: 400, height: 200 });
    expect(written).toMatchObject({ fps: 2, seconds: 1.5, is_cycle: true, render_width: 400, render_height: 200 });
    expect(written.camera_path).toEqual(
      json.camera_path.map(({ camera_to_world, fov }) => ({
        camera_to_world: camera_to_world.map((value) => expect.closeTo(value, 9)),
        fov: expect.closeTo(fov, 9),
        aspect: 2,
      })),
    );
  });

  test("toNerfstudio writes the world pose and zoomed view of a rig's camera", () => {
    const [parent, rig, camera] = [new Group(), new Group(), new PerspectiveCamera()];
    parent
      .add(rig.add(camera.translateY(1.6).rotateY(0.4)))
      .rotateX(0.3)
      .scale.setScalar(2);
    const path = new WaypointPath([{ position: [0, 0, 0], zoom: 2 }, [4, 1, 0], [4, 2, 5]]);
    const follower = new PathFollower(rig, path, { camera, duration: 2 });
    const { position, quaternion, fov } = parsePath(JSON.stringify(toNerfstudio(follower))).waypoints[45];
    follower.update(1.5);
    expectPoint(position, camera.getWorldPosition(new Vector3()));
    expectRotation(quaternion, camera.getWorldQuaternion(quaternion.clone()));
    expect(fov).toBeCloseTo(camera.getEffectiveFOV(), 9);
  });

  test('toNerfstudio shows what follows a cut on the frame that it falls on, however their times round', () => {
    const holds = [0.1, 0.2, 0.3, 0.1, 0.7];
    const path = new WaypointPath(holds.map((hold, x) => ({ position: [x, 0, 0], hold, cut: x > 0 })));
    const { camera_path } = toNerfstudio(new PathFollower(new PerspectiveCamera(), path), { fps: 10 });
    const shown = holds.flatMap((hold, x) => Array(Math.round(10 * hold)).fill(x));
    expect(camera_path.map(({ camera_to_world }) => camera_to_world[3])).toEqual(shown);
  });

  test("toNerfstudio writes keyframes for the viewer, from the move's start to its end", () => {
    const flight = flightOf(parsePath(JSON.stringify(json)));
    const { keyframes, camera_path, default_transition_sec } = toNerfstudio(flight, { fps: 10 });
    expect(default_transition_sec).toBe(0.5);
    expect(keyframes).toEqual(
      [0, 5, 10, 0].map((frame) => ({
        matrix: camera_path[frame].camera_to_world.map((value) => expect.closeTo(value, 6)),
        fov: expect.closeTo(camera_path[frame].fov, 6),
        aspect: 16 / 9,
      })),
    );
  });

  test('toNerfstudio refuses bad input', () => {
    const flight = flightOf(parsePath(JSON.stringify(json)));
    expect(() => toNerfstudio(new PathFollower(new Object3D(), flight.path))).toThrow(/must be a PerspectiveCamera/);
    expect(() => toNerfstudio(flight, { fps: 0 })).toThrow(/fps is 0/);
    expect(() => toNerfstudio(flight, { fps: 1e7 })).toThrow(/number of frames/);
  });
});

describe('SuperSplat', () => {
  const json = JSON.parse(routeText('supersplat.json'));
  const [track] = json.animTracks;
  const withTrack = (changes, options) =>
    parsePath(JSON.stringify({ ...json, animTracks: [{ ...track, ...changes }] }), options);

  /** The Hermite basis, on the three keys laid out over more than a lap. */
  function hermite(flat, period, smoothness, time) {
    const times = [2 - period, 0, 0.8, 2, period, period + 0.8];
    const keys = [2, 0, 1, 2, 0, 1].map((key) => new Vector3().fromArray(flat, 3 * key));
    const k = times.findLastIndex((start) => start <= time);
    const span = times[k + 1] - times[k];
    const slope = (i) =>
      keys[i + 1]
        .clone()
        .sub(keys[i - 1])
        .multiplyScalar((smoothness * span) / (times[i + 1] - times[i - 1]));
    const s = (time - times[k]) / span;
    const weights = [2 * s ** 3 - 3 * s * s + 1, s ** 3 - 2 * s * s + s, 3 * s * s - 2 * s ** 3, s ** 3 - s * s];
    return [keys[k], slope(k), keys[k + 1], slope(k + 1)].reduce(
      (sum, part, i) => sum.addScaledVector(part, weights[i]),
      new Vector3(),
    );
  }

  test.each([
    ['a loop', {}, 3, 1, 3],
    ['a track with no smoothness', { smoothness: undefined }, 3, 0, 3],
    ['a single pass that ends on its last key', { loopMode: 'none', duration: 2 }, 3, 1, 2],
    ['a track in seconds', { frameRate: undefined, keyframes: { ...track.keyframes, times: [0, 0.8, 2] } }, 3, 1, 3],
  ])('%s follows the splines of its position and its target', (_, changes, period, smoothness, duration) => {
    const flight = flightOf(withTrack(changes));
    expect([flight.duration, flight.path.closed]).toEqual([expect.closeTo(duration, 9), changes.loopMode !== 'none']);
    sweep(0.999 * duration, 97, (time) => {
      const [position, target] = Object.values(track.keyframes.values).map((flat) =>
        hermite(flat, period, smoothness, time),
      );
      const pose = flight.getPoseAt(time);
      expectPoint(pose.position, position, 0.01);
      expect(viewOf(pose).angleTo(target.sub(position))).toBeLessThan(0.003);
    });
  });

  test('its fov spans the longer side of the screen', () => {
    expect(withTrack({}, { aspect: Math.sqrt(3) }).waypoints[5].fov).toBeCloseTo(60, 9);
    expect(withTrack({}, { aspect: 0.5 }).waypoints[5].fov).toBeCloseTo(90, 9);
  });
});

describe('COLMAP', () => {
  const text = routeText('images.txt');

  test('poses are inverted, and ordered by name', () => {
    const { format, waypoints } = parsePath(text);
    expect([format, ...waypoints.map(({ name }) => name)]).toEqual(['colmap', 'frame 9.png', 'frame 10.png']);
    expectPoint(waypoints[0].position, [-1, -2, -3]);
    expectPoint(viewOf(waypoints[0]), [0, 0, 1]);
    expectPoint(topOf(waypoints[0]), [0, -1, 0]);
    expectPoint(waypoints[1].position, [0, 0, 5], 1e-6);
    expectPoint(viewOf(waypoints[1]), [-1, 0, 0], 1e-6);
  });

  test('it is the same as a table, with no comments, and with no second lines', () => {
    const { waypoints } = parsePath(text);
    for (const form of [text, text.replace(/^#.*\n/gm, ''), text.replace(/^(10\.5.*)?\n/gm, '')])
      expect(parseWaypointTable(form)).toEqual(waypoints);
  });
});

describe("a capture's cameras", () => {
  test("cameras.json has the poses of the same cameras in COLMAP's file, with their fov", () => {
    for (const up of ['y', 'z']) {
      const [file, colmap] = ['cameras.json', 'images.txt'].map((name) => parsePath(routeText(name), { up }));
      expect(file).toMatchObject({ format: 'cameras', closed: false, up, ignored: ['id', 'width', 'fx'] });
      expect(file.waypoints).toMatchObject(['IMG_9', 'IMG_10'].map((name) => ({ name, fov: 90 })));
      for (const [index, { position, quaternion }] of colmap.waypoints.entries()) {
        expectPoint(file.waypoints[index].position, position, 1e-6);
        expectRotation(file.waypoints[index].quaternion, quaternion, 1e-6);
      }
    }
  });

  test("transforms.json is turned Y up, ordered by name, and a frame's own lens wins", () => {
    const file = parsePath(routeText('transforms.json'));
    expect(file).toMatchObject({ format: 'transforms', closed: false, up: undefined, ignored: ['k1'] });
    expect(pointsOf(file).flat()).toEqual([0, 1, 4, 4, 1, 0]);
    for (const pose of file.waypoints) {
      expectPoint(viewOf(pose), [-pose.position.x / 4, 0, -pose.position.z / 4]);
      expectPoint(topOf(pose), [0, 1, 0]);
    }
    expect(file.waypoints.map(({ fov }) => fov)).toEqual([90, expect.closeTo(53.13, 2)]);
  });

  test.each([
    [{ camera_angle_x: Math.PI / 2, w: 800, h: 600 }, 73.74],
    [{ camera_angle_x: Math.PI / 2 }, 53.13],
    [{ camera_angle_x: 2, camera_angle_y: Math.PI / 4 }, 45],
    [{ fl_x: 300, h: 600 }, 90],
    [{ fl_y: 300, h: 600, camera_model: 'EQUIRECTANGULAR' }, undefined],
    [{}, undefined],
  ])('the lens %j has a fov of %s on a screen twice as wide as it is high', (lens, fov) => {
    const frames = JSON.parse(routeText('transforms.json')).frames.slice(1);
    const [photo] = parsePath(JSON.stringify({ ...lens, frames }), { aspect: 2 }).waypoints;
    expect(photo.fov).toEqual(fov && expect.closeTo(fov, 2));
  });
});

test('a KITTI drive goes forward along −Z, climbs along +Y, and turns right', () => {
  const file = parsePath(routeText('kitti.txt'));
  expect([file.format, pointsOf(file)[2]]).toEqual(['kitti', [3, 1, -7]]);
  expectPoint(viewOf(file.waypoints[0]), [0, 0, -1]);
  expectPoint(viewOf(file.waypoints[2]), [1, 0, 0]);
  expectPoint(topOf(file.waypoints[2]), [0, 1, 0]);
});

describe('JSON', () => {
  test('records keep our fields, and use the words of tables for the others', () => {
    const file = parsePath(routeText('poses.json'));
    expect([file.format, file.ignored]).toEqual(['json', ['title', 'ease']]);
    expect(pathOf(file).toJSON().waypoints).toEqual([
      { time: 0, position: [0, 1, 5], lookAt: [0, 1, 0], fov: 50 },
      { time: 2.5, position: [4, 2, 0], quaternion: [0, 0.6, 0, 0.8], userData: { stop: [1] } },
      { time: 4, position: [0, 3, -4], lookAt: 'ahead', handleIn: [1, 2, 3], roll: 0.25 },
    ]);
    expect(parsePath(routeText('poses.json'), { up: 'z' }).waypoints[2].handleIn.toArray()).toEqual([1, 3, -2]);
  });

  test('flat records read as the same table does', () => {
    const records = [
      { time_ms: 0, x: 1.234, y: 2, z: 3, qw: 0.8, qx: 0, qy: 0.6, qz: 0 },
      { time_ms: 500, x: 4, y: 5, z: 6 },
    ];
    const table = 'time_ms,x,y,z,qw,qx,qy,qz\n0,1.234,2,3,0.8,0,0.6,0\n500,4,5,6,,,,';
    expect(parsePath(JSON.stringify(records)).waypoints).toEqual(parseWaypointTable(table));
  });

  test('points may be spelt in several ways in one list', () => {
    expect(pointsOf(parsePath('[[1,2,3],{"x":4,"y":5,"z":6},{"position":[7,8,9]}]')).flat()).toEqual([
      1, 2, 3, 4, 5, 6, 7, 8, 9,
    ]);
  });

  test('a saved path or follower gives its waypoints, and lists the options that it leaves behind', () => {
    const path = new WaypointPath([[0, 0, 0], { position: [1, 2, 3], hold: 1 }, [5, 0, 0]], { closed: true, alpha: 1 });
    expect(parsePath(JSON.stringify(path))).toMatchObject({
      format: 'path',
      closed: true,
      waypoints: path.waypoints,
      ignored: ['alpha'],
    });
    const follower = parsePath(JSON.stringify(new PathFollower(new Object3D(), path, { speed: 2 })));
    expect(follower).toMatchObject({
      format: 'follower',
      waypoints: path.waypoints,
      ignored: expect.arrayContaining(['alpha', 'speed']),
    });
  });
});

test('the last nerfstudio keyframe of an open path that repeats is its end', () => {
  const path = new WaypointPath([new Vector3(), new Vector3(10, 0, 0)]);
  const { keyframes } = toNerfstudio(new PathFollower(new PerspectiveCamera(), path, { duration: 2, loop: 'repeat' }));
  expect(keyframes.map(({ matrix }) => matrix[3])).toEqual([0, 2.5, 5, 7.5, 10].map((x) => expect.closeTo(x, 6)));
});

test('records with a quaternion and the name of an image are no cameras.json', () => {
  const records = [0, 1].map((x) => ({ position: [x, 0, 0], rotation: [0, 1, 0, 0], img_name: `${x}` }));
  expect(parsePath(JSON.stringify(records)).waypoints[1].quaternion.toArray()).toEqual([0, 1, 0, 0]);
});
