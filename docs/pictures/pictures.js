// The manual's pictures. Every curve in them is sampled from the library.
import { BoxGeometry, Group, MathUtils, Mesh, PerspectiveCamera, Vector3 } from 'three';
import { PathFollower, WaypointPath } from 'three-path-follower';
import { Obstacles } from 'three-path-follower/obstacles';
import { LAYOUT_PICTURES } from './layouts.js';
import { MOTION_PICTURES } from './motion.js';
import { AMBER, BLUE, GREY, outline, PINK, Picture, sweep, WHITE } from './Picture.js';

/** Places points as seen from above, with the origin at `left` and `top`. */
const fromAbove =
  (left, top, scale) =>
  ({ x, z }) => [left + scale * x, top + scale * z];

function tensionAndBias() {
  const picture = new Picture('Tension and bias', 320);
  const points = [
    [0, 0, 5],
    [1.5, 0, 0],
    [5, 0, 0],
    [6.5, 0, 5],
  ];
  for (const [option, left] of Object.entries({ tension: 50, bias: 360 })) {
    const place = fromAbove(left, 90, 35);
    picture.text([left + 114, 32], option, WHITE, 'middle');
    [-1, 0, 1].forEach((value, i) => {
      const color = [BLUE, AMBER, PINK][i];
      picture.line(outline(new WaypointPath(points, { [option]: value }), place), color);
      picture.text([left + 74 + 40 * i, 200], value, color, 'middle');
    });
    for (const [x, , z] of points) picture.dot(place({ x, z }));
    picture.text([left, 292], 'start', GREY, 'middle');
  }
  return picture;
}

function natural() {
  const picture = new Picture('Natural against Catmull-Rom', 300);
  const points = [0, 90, 180, 270].map(MathUtils.degToRad).map((angle) => [Math.sin(angle), 0, Math.cos(angle)]);
  const place = fromAbove(135, 165, 100);
  const axes = { title: 'Curvature. A circle has 1', x: [0, 0.5, 1], y: [0, 1, 2, 3, 4], xLabel: 'share of the lap' };
  const plot = picture.graph([310, 50], [615, 245], axes);
  for (const [name, color, left] of [
    ['Catmull-Rom', BLUE, 30],
    ['natural', AMBER, 175],
  ]) {
    const path = new WaypointPath(points, { closed: true, natural: name === 'natural' });
    picture.line(outline(path, place), color);
    picture.line(
      sweep(1, (share) => plot(share, path.getCurvatureAtDistance(share * path.length)), 500),
      color,
    );
    picture.text([left, 36], name, color);
  }
  for (const [x, , z] of points) picture.dot(place({ x, z }));
  return picture;
}

function frames() {
  const picture = new Picture('Frames through a loop', 280);
  const path = new WaypointPath(
    [
      [-34, 0, 0],
      [-18, 0, 0],
      [0, 0.5, 0],
      [9, 9, 1],
      [0, 18, 2],
      [-9, 9, 3],
      [0, 0.5, 4],
      [16, 0, 4],
      [26, 7, 4],
      [36, 3, 4],
    ],
    { natural: true },
  );
  const place = ({ x, y, z }) => [305 + 8.3 * (x + 0.3 * z), 225 - 8.3 * (y - 0.6 * z)];
  picture.line(outline(path, place), AMBER);
  sweep(
    path.length,
    (distance) => {
      const point = path.getPointAtDistance(distance);
      const top = new Vector3(0, 2.6, 0).applyQuaternion(path.getFrameAtDistance(distance)).add(point);
      picture.line([place(point), place(top)], BLUE, 2);
      picture.dot(place(top), BLUE, 2.5);
    },
    44,
  );
  picture.text([24, 36], 'The path, from the side', AMBER);
  picture.text([24, 58], "Each frame's up", BLUE);
  return picture;
}

function rotation() {
  const picture = new Picture('Smooth rotation against slerp', 400);
  const views = [
    [0, 1, -9],
    [-5, -2, -8],
    [-6, -4, 7],
    [3, 2, 9],
  ];
  const path = new WaypointPath(views.map((lookAt, time) => ({ position: [0, 0, 0], lookAt, time: 2 * time })));
  const seconds = [0, 2, 4, 6];
  const rates = picture.graph([60, 50], [615, 160], {
    title: 'Turn rate, in degrees a second',
    x: seconds,
    y: [0, 40, 80],
  });
  const tilts = picture.graph([60, 235], [615, 345], {
    title: 'Tilt of the horizon, in degrees',
    x: seconds,
    y: [-10, 0, 10],
    xLabel: 'seconds, with a key at each number',
  });
  for (const [rotation, color, left] of [
    ['slerp', BLUE, 480],
    ['smooth', AMBER, 545],
  ]) {
    const follower = new PathFollower(new PerspectiveCamera(), path, { rotation, acceleration: Infinity });
    const at = (time) => follower.getPoseAt(time).quaternion;
    const rate = (time) => MathUtils.radToDeg(at(time).angleTo(at(time + 0.01))) / 0.01;
    const tilt = (time) => MathUtils.radToDeg(Math.asin(new Vector3(1, 0, 0).applyQuaternion(at(time)).y));
    picture.line(
      sweep(5.99, (time) => rates(time, rate(time)), 300),
      color,
    );
    picture.line(
      sweep(6, (time) => tilts(time, tilt(time))),
      color,
    );
    picture.text([left, 36], rotation, color);
  }
  return picture;
}

function speed() {
  const picture = new Picture('A speed profile', 270);
  const path = new WaypointPath([
    { position: [0, 0, 0], name: 'start' },
    { position: [12, 0, 0], hold: 2, name: 'hold: 2' },
    { position: [24, 0, 0], speed: 1.5, name: 'speed: 1.5' },
    { position: [30, 0, 0], name: 'end' },
  ]);
  const follower = new PathFollower(new Group(), path, { speed: 3, acceleration: 2 });
  const axes = {
    title: 'Speed, with speed: 3 and acceleration: 2',
    x: [0, 6, 12, 18],
    y: [0, 1, 2, 3, 4],
    xLabel: 'seconds',
  };
  const plot = picture.graph([50, 50], [615, 215], axes);
  picture.line(
    sweep(follower.duration, (time) => plot(time, follower.seek(time).currentSpeed), 300),
    AMBER,
  );
  for (const { name } of path.waypoints) {
    const time = follower.getWaypointTime(name);
    picture.line([plot(time, 0), plot(time, 3.4)], GREY, 1, '3 4');
    picture.dot(plot(time, follower.seek(time).currentSpeed));
    picture.text(plot(time, 3.55), name, WHITE, time ? 'middle' : 'start');
  }
  return picture;
}

function route() {
  const picture = new Picture('A route through three rooms', 350);
  const place = fromAbove(30, 54, 29);
  // The left, near, right and far sides of each wall. The last is a pillar.
  const walls = [
    [0, 0, 20, 0.2],
    [0, 9, 20, 9.2],
    [0, 0, 0.2, 9],
    [19.8, 0, 20, 9],
    [6, 0, 6.2, 6],
    [6, 7.8, 6.2, 9],
    [13, 0, 13.2, 1.4],
    [13, 3.2, 13.2, 9],
    [16, 4.2, 17.2, 5.4],
  ];
  const building = new Group();
  for (const [left, near, right, far] of walls) {
    const shape = new BoxGeometry(right - left, 3, far - near).translate((left + right) / 2, 1.5, (near + far) / 2);
    building.add(new Mesh(shape));
    picture.box(place({ x: left, z: near }), place({ x: right, z: far }), GREY);
  }
  for (const y of [0, 3]) building.add(new Mesh(new BoxGeometry(20, 0.1, 9.2).translate(10, y, 4.6)));

  const given = new WaypointPath([
    [2, 1.6, 2],
    [9.5, 1.6, 4.5],
    [18, 1.6, 7.5],
  ]);
  const routed = new WaypointPath(new Obstacles(building).route(given.waypoints, { clearance: 0.4, natural: true }), {
    natural: true,
  });
  picture.line(outline(given, place), PINK, 2, '5 6');
  picture.line(outline(routed, place), AMBER);
  for (const { position } of routed.waypoints) picture.dot(place(position), AMBER, 4);
  for (const { position } of given.waypoints) picture.dot(place(position), WHITE, 6);
  picture.text([30, 34], 'Three viewpoints', WHITE);
  picture.text([320, 34], 'Without routing', PINK, 'middle');
  picture.text([610, 34], 'The route', AMBER, 'end');
  return picture;
}

function stages() {
  const picture = new Picture('From waypoints and a delta to a pose on the object', 270);
  const [pure, stateful] = ['#1f4257', '#5a4122'];
  const places = [
    [80, 50, 'Waypoints', ''],
    [240, 50, 'PathGeometry', 'where', pure],
    [80, 135, 'delta', ''],
    [240, 135, 'Driver', 'how far to run', stateful],
    [400, 135, 'Playhead', 'the time', stateful],
    [560, 92, 'Shot', 'planned poses', pure],
    [560, 220, 'Stages', 'look, modifiers', stateful],
    [400, 220, 'PoseWriter', 'pose and lens', pure],
    [240, 220, 'The object', ''],
  ];
  const arrow = (...points) => {
    const [[fromX, fromY], [x, y]] = points.slice(-2);
    const [across, down] = [6 * Math.sign(x - fromX), 6 * Math.sign(y - fromY)];
    const barb = (side) => [x - across + side * down, y - down - side * across];
    picture.line(points, GREY, 2);
    picture.line([barb(1), [x, y], barb(-1)], GREY, 2);
  };
  arrow([126, 50], [171, 50]);
  arrow([308, 50], [470, 50], [470, 80], [490, 80]);
  arrow([106, 135], [171, 135]);
  arrow([308, 135], [331, 135]);
  arrow([400, 107], [400, 96], [490, 96]);
  arrow([560, 120], [560, 190]);
  arrow([492, 220], [469, 220]);
  arrow([332, 220], [290, 220]);
  for (const [x, y, name, job, color] of places) {
    if (color) picture.box([x - 68, y - 28], [x + 68, y + 28], color);
    picture.text([x, job ? y - 4 : y + 5], name, WHITE, 'middle');
    if (job) picture.text([x, y + 17], job, GREY, 'middle');
  }
  return picture;
}

/** What draws each file. */
export const PICTURES = {
  'tension-and-bias.svg': tensionAndBias,
  'natural.svg': natural,
  'frames.svg': frames,
  'rotation.svg': rotation,
  'speed.svg': speed,
  'route.svg': route,
  'stages.svg': stages,
  ...LAYOUT_PICTURES,
  ...MOTION_PICTURES,
};
