// Pictures of things that move: cameras from above, and graphs against time.
import { BoxGeometry, Euler, Group, InstancedMesh, MathUtils, Matrix4, Mesh, PerspectiveCamera, Vector3 } from 'three';
import {
  Chase,
  Director,
  easings,
  flyOver,
  PathFollower,
  PathInstances,
  Sequence,
  Shake,
  SmoothNoiseLoop,
  WaypointPath,
} from 'three-path-follower';
import { AMBER, BLUE, GREY, outline, PINK, Picture, sweep, WHITE } from './Picture.js';

const ORIGIN = new Vector3();
const CIRCUIT = [
  [0, 0, 0],
  [40, 0, 0],
  [40, 0, 15],
  [0, 0, 15],
];

/** An object's pose after each of `steps` calls of `advance`. */
function record(object, steps, advance) {
  return Array.from({ length: steps }, (_, step) => {
    advance(step);
    return { position: object.position.clone(), quaternion: object.quaternion.clone() };
  });
}
const positions = (poses) => poses.map(({ position }) => position);
const every = (count, list) => list.filter((_, i) => i % count === 0);

function circuit() {
  const picture = new Picture('A car on a circuit', 300);
  const path = new WaypointPath(CIRCUIT, { closed: true });
  const lap = new PathFollower(new Group(), path);
  const place = picture.plan(path.getSpacedPoints(50));
  picture.line(outline(path, place), AMBER);
  for (const pose of sweep(lap.duration, (time) => lap.getPoseAt(time), 14)) picture.car(place, pose, 2.4);
  for (const { position } of path.waypoints) picture.dot(place(position));
  picture.legend({ Waypoints: WHITE, 'The path': AMBER, 'The car': BLUE });
  return picture;
}

/** A flight from above, with its view at each second. */
function views(waypoints) {
  const picture = new Picture('A flight through some views', 340);
  const flight = new PathFollower(new PerspectiveCamera(), waypoints, { speed: 3 });
  const place = picture.plan(flight.path.getSpacedPoints(50));
  picture.line(outline(flight.path, place), AMBER);
  for (let time = 0; time < flight.duration; time++) picture.view(place, flight.getPoseAt(time));
  for (const { position } of flight.path.waypoints) picture.dot(place(position));
  picture.dot(place(ORIGIN), PINK, 7);
  picture.legend({ 'The path, from above': AMBER, 'The view each second': BLUE, 'What it looks at': PINK });
  return picture;
}

function scroll() {
  const picture = new Picture('Sections of a page, and their waypoints', 300);
  const path = new WaypointPath([
    { position: [-6, 2, -6], lookAt: ORIGIN, name: 'gate' },
    { position: [-9, 3, 0], lookAt: ORIGIN, name: 'court' },
    [-5, 6, 6],
    { position: [3, 9, 7], lookAt: ORIGIN, name: 'tower' },
  ]);
  const follower = new PathFollower(new PerspectiveCamera(), path);
  const place = picture.plan(path.getSpacedPoints(50), 300);
  picture.line(outline(path, place), AMBER);
  for (const [name, [top, bottom]] of Object.entries({ gate: [52, 100], court: [106, 226], tower: [232, 280] })) {
    const pose = follower.getPoseAt(follower.getWaypointTime(name));
    picture.box([24, top], [204, bottom], '#39425d');
    picture.text([114, (top + bottom) / 2 + 5], `data-stop="${name}"`, WHITE, 'middle');
    picture.line([[204, (top + bottom) / 2], place(pose.position)], GREY, 1.5, '3 5');
    picture.view(place, pose);
  }
  for (const { position } of path.waypoints) picture.dot(place(position));
  picture.dot(place(ORIGIN), PINK, 7);
  picture.legend({ 'The page': WHITE, "The camera's path": AMBER, 'What it looks at': PINK });
  return picture;
}

function steering() {
  const picture = new Picture('Next, next and previous', 270);
  const stops = [0, 10, 20, 30].map((x) => [x, 0, 0]);
  const tour = new PathFollower(new Group(), stops, { speed: 6, acceleration: 6 }).pause();
  const axes = {
    title: 'Distance, with a stop every 10 units',
    x: [0, 2, 4, 6, 8, 10],
    y: [0, 10, 20, 30],
    xLabel: 'seconds',
  };
  const plot = picture.graph([50, 50], [615, 215], axes);
  const clicks = { 10: 'next', 40: 'next', 130: 'previous' };
  const poses = record(tour.object, 200, (step) => {
    if (clicks[step]) {
      tour[clicks[step]]();
      picture.line([plot(step / 20, 0), plot(step / 20, 24)], GREY, 1, '3 4');
      picture.text(plot(step / 20, 25.5), `${clicks[step]}()`, WHITE, 'middle');
    }
    tour.update(1 / 20);
  });
  picture.line(
    poses.map(({ position }, step) => plot(step / 20, position.x)),
    AMBER,
  );
  return picture;
}

function director() {
  const picture = new Picture('A flight to a view', 300);
  const camera = new PerspectiveCamera();
  camera.position.set(-24, 2, 2);
  camera.lookAt(ORIGIN);
  const director = new Director(camera);
  director.flyTo({ position: [4, 2, 3], lookAt: ORIGIN }, { duration: 3 });
  const poses = record(camera, 90, () => director.update(1 / 30));
  const place = picture.plan([ORIGIN, ...positions(poses)]);
  picture.line(positions(poses).map(place), AMBER);
  for (const pose of every(8, poses)) picture.view(place, pose);
  picture.dot(place(ORIGIN), PINK, 7);
  picture.legend({ 'The flight, from above': AMBER, 'The view': BLUE, 'The subject': PINK });
  return picture;
}

function chase() {
  const picture = new Picture('A chase camera', 300);
  const car = new Mesh(new BoxGeometry(1, 1, 2));
  const drive = new PathFollower(
    car,
    [
      [0, 0, 14],
      [14, 0, 14],
      [24, 0, 0],
      [38, 0, 0],
      [48, 0, 14],
    ],
    { duration: 8 },
  );
  const chase = new Chase(new PerspectiveCamera(), car, { offset: [0, 2, -5] });
  const poses = record(chase.object, 161, () => {
    drive.update(1 / 20);
    chase.update(1 / 20);
  });
  const place = picture.plan([...drive.path.getSpacedPoints(50), ...positions(poses)]);
  picture.line(outline(drive.path, place), AMBER);
  picture.line(positions(poses).map(place), BLUE, 1.5, '3 5');
  for (const pose of every(40, poses)) picture.view(place, pose);
  for (const pose of sweep(8, (time) => drive.getPoseAt(time), 4)) picture.car(place, pose, 2, AMBER);
  picture.legend({ 'The player': AMBER, 'The camera': BLUE });
  return picture;
}

function film() {
  const picture = new Picture('A track and its camera', 300);
  const track = sweep(
    1,
    (share) => new Vector3(4000 * share, 0, 500 * Math.sin(7 * share) + 110 * Math.sin(70 * share)),
  );
  const flight = new PathFollower(new PerspectiveCamera(), flyOver(track, { duration: 20 }).camera);
  const place = picture.plan([...track, ...flight.path.getSpacedPoints(50)]);
  picture.line(track.map(place), AMBER);
  picture.line(outline(flight.path, place), BLUE, 1.5, '3 5');
  for (const pose of sweep(20, (time) => flight.getPoseAt(time), 10)) picture.view(place, pose);
  picture.legend({ 'The track': AMBER, 'The camera': BLUE });
  return picture;
}

function sequence() {
  const picture = new Picture('Three shots, with a blend and a cut', 300);
  const shots = [
    {
      name: 'wide',
      path: [
        [30, 2, 0],
        [24, 2, 0],
      ],
      duration: 4,
      lookAt: ORIGIN,
    },
    {
      name: 'close, blend: 1',
      path: [
        [8, 2, 0],
        [4, 2, 0],
      ],
      duration: 3,
      lookAt: ORIGIN,
      blend: 1,
    },
    {
      name: 'after a cut',
      path: [
        [16, 2, 0],
        [20, 2, 0],
      ],
      duration: 2,
      lookAt: ORIGIN,
    },
  ];
  const film = new Sequence(new PerspectiveCamera(), shots);
  const axes = {
    title: "The camera's distance from its subject",
    x: [0, 2, 4, 6, 8],
    y: [0, 15, 30],
    xLabel: 'seconds',
  };
  const plot = picture.graph([50, 140], [615, 245], axes);
  shots.forEach(({ name, duration }, i) => {
    const [start, top] = [film.getShotTime(i), 22 + 36 * (i % 2)];
    const [[left], [right]] = [plot(start, 0), plot(start + duration, 0)];
    picture.box([left, top], [right, top + 30], '#1f4257');
    picture.text([left + 10, top + 21], name, WHITE);
  });
  picture.line(
    sweep(8, (time) => plot(time, film.getPoseAt(time).position.length()), 333),
    AMBER,
  );
  return picture;
}

function video() {
  const picture = new Picture('The frames of a video', 190);
  const camera = new PerspectiveCamera(30, 4 / 3);
  const flight = new PathFollower(
    camera,
    [
      [-6, 4, 9],
      [0, 2, 6],
      [4, 2, 3],
    ],
    { duration: 4, lookAt: ORIGIN },
  );
  const corners = sweep(7, (i) => new Vector3(i & 1, (i >> 1) & 1, i >> 2).subScalar(0.5).multiplyScalar(1.4), 7);
  for (let frame = 0; frame < 5; frame++) {
    const left = 20 + 122 * frame;
    flight.seek(frame);
    camera.updateMatrixWorld();
    const points = corners
      .map((corner) => corner.clone().project(camera))
      .map(({ x, y }) => [left + 56 + 56 * x, 102 - 42 * y]);
    picture.box([left, 60], [left + 112, 144], '#1f4257');
    for (const axis of [1, 2, 4])
      for (let i = 0; i < 8; i++) if (!(i & axis)) picture.line([points[i], points[i + axis]], AMBER, 1.5);
    picture.text([left + 56, 168], `draw(${frame})`, GREY, 'middle');
  }
  picture.legend({ 'Each frame is drawn for its own time, however long that takes': WHITE });
  return picture;
}

function shake() {
  const picture = new Picture('The presets of a shake', 250);
  const plot = picture.graph([50, 80], [615, 195], {
    title: 'Pitch, in degrees',
    x: [0, 2, 4, 6],
    y: [-1, 0, 1],
    xLabel: 'seconds',
  });
  const colors = { vehicle: BLUE, handheld: AMBER, drone: PINK };
  for (const [preset, color] of Object.entries(colors)) {
    const shake = new Shake({ preset });
    const pitch = (time) => {
      const object = new Group();
      shake.apply(object, time);
      return MathUtils.radToDeg(new Euler().setFromQuaternion(object.quaternion).x);
    };
    picture.line(
      sweep(6, (time) => plot(time, pitch(time)), 400),
      color,
      preset === 'vehicle' ? 1 : 2.5,
    );
  }
  picture.legend(colors);
  return picture;
}

function modifier() {
  const picture = new Picture('A head bob', 250);
  const plot = picture.graph([50, 80], [615, 195], {
    title: 'Height',
    x: [0, 2, 4, 6],
    y: [1.5, 1.75, 2],
    xLabel: 'seconds',
  });
  const bob = {
    apply(pose, { time }) {
      pose.position.y += 0.04 * Math.sin(10 * time);
    },
  };
  for (const [modifiers, color] of [
    [[], BLUE],
    [[bob], AMBER],
  ]) {
    const walk = new PathFollower(
      new Group(),
      [
        [0, 1.6, 0],
        [4, 1.65, 0],
        [8, 1.9, 0],
      ],
      { duration: 6, modifiers },
    );
    picture.line(
      sweep(6, (time) => plot(time, walk.seek(time).object.position.y)),
      color,
    );
  }
  picture.legend({ 'As planned': BLUE, 'With the modifier': AMBER });
  return picture;
}

function crowd() {
  const picture = new Picture('A queue in one lane', 300);
  const path = new WaypointPath(CIRCUIT, { closed: true, natural: true });
  const mesh = new InstancedMesh(new BoxGeometry(), undefined, 24);
  const traffic = new PathInstances(mesh, path, { speed: 5, lanes: [-1, 1], gap: 3.5 });
  traffic.speeds[6] = 0;
  for (let step = 0; step < 300; step++) traffic.update(1 / 20);
  const place = picture.plan(path.getSpacedPoints(50));
  picture.line(outline(path, place), GREY, 1, '5 6');
  for (let i = 0; i < mesh.count; i++) {
    const car = new Group();
    car.applyMatrix4(new Matrix4().fromArray(mesh.instanceMatrix.array, 16 * i));
    picture.car(place, car, 2.4, i === 6 ? PINK : traffic.currentSpeeds[i] < 1 ? AMBER : BLUE);
  }
  picture.legend({ Driving: BLUE, Queueing: AMBER, 'Broken down': PINK });
  return picture;
}

function curves() {
  const picture = new Picture('Easings and noise', 270);
  const ease = picture.graph([50, 50], [200, 225], { title: 'easings', x: [0, 1], y: [0, 1] });
  Object.entries(easings).forEach(([name, easing], i) => {
    const color = [GREY, WHITE, BLUE, PINK, AMBER, '#8fe3a5'][i];
    picture.line(
      sweep(1, (t) => ease(t, easing(t)), 40),
      color,
      2,
    );
    picture.text([214, 76 + 27 * i], name, color);
  });
  const noise = new SmoothNoiseLoop({ seed: 3 });
  const plot = picture.graph([385, 50], [615, 225], { title: 'SmoothNoiseLoop', x: [0, 1], y: [-1, 0, 1] });
  picture.line(
    sweep(1, (x) => plot(x, noise.sample(x))),
    AMBER,
  );
  return picture;
}

const lookingIn = (points) => points.map((position) => ({ position, lookAt: ORIGIN }));

export const MOTION_PICTURES = {
  'circuit.svg': circuit,
  'views.svg': () =>
    views(
      lookingIn([
        [-16, 2, 6],
        [2, 3, 8],
        [14, 2, -2],
        [-4, 6, -8],
      ]),
    ),
  'react.svg': () =>
    views(
      lookingIn([
        [0, 2, 10],
        [8, 3, 0],
        [0, 6, -9],
      ]),
    ),
  'scroll.svg': scroll,
  'steering.svg': steering,
  'director.svg': director,
  'chase.svg': chase,
  'fly-over.svg': film,
  'sequence.svg': sequence,
  'video.svg': video,
  'shake.svg': shake,
  'modifier.svg': modifier,
  'crowd.svg': crowd,
  'easings.svg': curves,
};
