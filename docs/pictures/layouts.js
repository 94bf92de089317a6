// Pictures of paths that are read, reshaped, joined and drawn, all from above.
import { BoxGeometry, CatmullRomCurve3, Group, Mesh, Vector3 } from 'three';
import { fitWaypoints, PathFollower, PathNetwork, SweepGeometry, WaypointPath } from 'three-path-follower';
import { bakeClip, parseGeoJson, parseWaypointTable } from 'three-path-follower/formats';
import { Obstacles } from 'three-path-follower/obstacles';
import { Floors } from 'three-path-follower/walk';
import { AMBER, BLUE, GREY, outline, PINK, Picture, sweep, WHITE } from './Picture.js';

const WINDING = [
  [0, 0, 12],
  [14, 0, 12],
  [22, 0, 0],
  [32, 0, 2],
  [36, 0, 13],
  [50, 0, 10],
];

/** Starts a picture of one path, and gives the function that places points in it. */
function drawPath(picture, path, left) {
  const place = picture.plan(path.getSpacedPoints(50), left);
  picture.line(outline(path, place), AMBER);
  return place;
}

function markWaypoints(picture, path, place) {
  for (const { position, name } of path.waypoints) {
    const [x, y] = place(position);
    picture.dot([x, y]);
    if (name) picture.text([x + 8, y - 10], name, WHITE);
  }
}

function fit() {
  const picture = new Picture('A fit to a recording', 270);
  const truth = new WaypointPath(WINDING, { natural: true });
  let seed = 1;
  const noise = () => {
    seed = (seed * 16807) % 2147483647;
    return 1.6 * (seed / 2147483647 - 0.5);
  };
  const recording = sweep(1, (share) => truth.getPointAt(share).add(new Vector3(noise(), 0, noise())), 300);
  const place = picture.plan(recording);
  for (const point of recording) picture.dot(place(point), BLUE, 1.5);
  const fitted = new WaypointPath(fitWaypoints(recording));
  picture.line(outline(fitted, place), AMBER);
  markWaypoints(picture, fitted, place);
  picture.legend({ 'The recording': BLUE, 'The fit': AMBER, 'Its waypoints': WHITE });
  return picture;
}

async function walk() {
  const picture = new Picture('A flight and a walk', 320);
  const place = picture.plan([new Vector3(0, 0, 0), new Vector3(16, 0, 7)]);
  const building = new Group().add(new Mesh(new BoxGeometry(16, 0.1, 7).translate(8, -0.05, 3.5)));
  // The left, near, right and far sides of each wall, and its height.
  const walls = [
    [0, 0, 16, 0.2, 3],
    [0, 6.8, 16, 7, 3],
    [0, 0, 0.2, 7, 3],
    [15.8, 0, 16, 7, 3],
    [7.8, 0, 8.2, 4.8, 1],
    [7.8, 6.2, 8.2, 7, 1],
  ];
  for (const [left, near, right, far, height] of walls) {
    const shape = new BoxGeometry(right - left, height, far - near);
    building.add(new Mesh(shape.translate((left + right) / 2, height / 2, (near + far) / 2)));
    picture.box(place({ x: left, z: near }), place({ x: right, z: far }), height > 1 ? GREY : '#566080');
  }
  const ends = [
    [2, 1.6, 2],
    [14, 1.6, 2],
  ];
  const flight = new WaypointPath(new Obstacles(building).route(ends, { clearance: 0.3 }));
  const onFoot = new WaypointPath((await Floors.from(building)).route(ends, { natural: true }), { natural: true });
  picture.line(outline(flight, place), PINK, 2, '5 6');
  picture.line(outline(onFoot, place), AMBER);
  markWaypoints(picture, flight, place);
  picture.legend({ 'Over a low wall': PINK, 'On foot, by the door': AMBER });
  return picture;
}

function network() {
  const picture = new Picture('A route over a fork', 270);
  const fork = { position: [40, 0, 0], name: 'fork' };
  const roads = new PathNetwork([
    [{ position: [0, 0, 0], name: 'gate' }, [20, 0, 4], fork, { position: [90, 0, 0], name: 'keep' }],
    [fork, [65, 0, 10], { position: [84, 0, 26], name: 'farm' }],
  ]);
  const place = picture.plan(roads.paths.flatMap((path) => path.getSpacedPoints(20)));
  for (const path of roads.paths) picture.line(outline(path, place), '#566080', 10);
  picture.line(outline(roads.route('gate', 'farm'), place), AMBER);
  for (const path of roads.paths) markWaypoints(picture, path, place);
  picture.legend({ 'The roads': GREY, "route('gate', 'farm')": AMBER });
  return picture;
}

function road() {
  const picture = new Picture('The triangles of a road', 280);
  const path = new WaypointPath(WINDING, { natural: true });
  const geometry = new SweepGeometry(path, { width: [5, 5, 4, 4, 3, 2], tolerance: 0.05 }).toNonIndexed();
  const { position } = geometry.attributes;
  const corners = Array.from({ length: position.count }, (_, i) => new Vector3().fromBufferAttribute(position, i));
  const place = picture.plan(corners);
  for (let i = 0; i < corners.length; i += 3)
    picture.line(
      [0, 1, 2, 0].map((k) => place(corners[i + k])),
      BLUE,
      1,
    );
  picture.line(outline(path, place), AMBER);
  picture.legend({ 'The path': AMBER, "The road's triangles": BLUE });
  return picture;
}

function clip() {
  const picture = new Picture('The keys of a baked clip', 260);
  const follower = new PathFollower(new Group(), WINDING);
  const place = drawPath(picture, follower.path);
  const { values } = bakeClip(follower, { tolerance: 0.05 }).tracks.find(({ name }) => name.endsWith('position'));
  for (let i = 0; i < values.length; i += 3) picture.dot(place(new Vector3().fromArray(values, i)), BLUE, 4);
  picture.legend({ "The follower's path": AMBER, "The clip's keys": BLUE });
  return picture;
}

function geographic() {
  const picture = new Picture('Degrees into metres', 290);
  const coordinates = [
    [8, 46.5],
    [8.01, 46.497],
    [8.02, 46.5],
    [8.03, 46.494],
  ];
  const path = new WaypointPath(parseGeoJson(JSON.stringify({ type: 'LineString', coordinates })).waypoints);
  const place = drawPath(picture, path, 70);
  path.waypoints.forEach(({ position }, i) => {
    const [[x, y], [longitude, latitude]] = [place(position), coordinates[i]];
    const [left, top] = [x + [0, 0, 20, -90][i], y + [44, 24, -34, -10][i]];
    picture.dot([x, y]);
    picture.text([left, top], `${latitude}, ${longitude}`, BLUE, 'middle');
    picture.text([left, top + 20], `x ${Math.round(position.x)}, z ${Math.round(position.z)}`, WHITE, 'middle');
  });
  picture.legend({ 'In the file': BLUE, 'In the scene': WHITE });
  return picture;
}

function table() {
  const picture = new Picture('A table and its path', 260);
  const rows = [
    ['name', 'x', 'y', 'z'],
    ['gate', 0, 2, 10],
    ['statue', 8, 3, 0],
    ['tower', 0, 6, -9],
  ];
  rows.forEach((row, i) => {
    picture.box([24, 70 + 38 * i], [284, 104 + 38 * i], i ? '#1f4257' : '#39425d');
    for (const [k, cell] of row.entries())
      picture.text([k ? 90 + 58 * k : 36, 93 + 38 * i], cell, WHITE, k ? 'end' : 'start');
  });
  const path = new WaypointPath(parseWaypointTable(rows.join('\n')));
  markWaypoints(picture, path, drawPath(picture, path, 320));
  picture.legend({ 'The table': WHITE, 'Its path, from above': AMBER });
  return picture;
}

function edit() {
  const picture = new Picture('A dragged waypoint', 260);
  const before = new WaypointPath(WINDING);
  const after = before.clone().setWaypoint(2, { position: [14, 0, -2] });
  const place = picture.plan(after.getSpacedPoints(50));
  picture.line(outline(before, place), GREY, 2, '5 6');
  picture.line(outline(after, place), AMBER);
  markWaypoints(picture, after, place);
  const [from, to] = [before, after].map(({ waypoints }) => place(waypoints[2].position));
  picture.line([from, to], BLUE, 1.5);
  picture.dot(from, GREY);
  picture.dot(to, BLUE, 8);
  picture.legend({ Before: GREY, After: AMBER, 'The dragged waypoint': BLUE });
  return picture;
}

function catmullRom() {
  const picture = new Picture('The same curve in both', 260);
  const points = [
    [0, 0, 0],
    [19, 0, 0],
    [24, 0, 6],
    [3, 0, 9],
  ].map((point) => new Vector3(...point));
  const ours = new WaypointPath(points, { closed: true, alpha: 0, tension: 0.6 });
  const place = picture.plan(ours.getSpacedPoints(50));
  picture.line(outline(new CatmullRomCurve3(points, true, 'catmullrom', 0.2), place), BLUE, 9);
  picture.line(outline(ours, place), AMBER);
  markWaypoints(picture, ours, place);
  picture.legend({ "three's tension: 0.2": BLUE, 'Our tension: 0.6': AMBER });
  return picture;
}

export const LAYOUT_PICTURES = {
  'fit.svg': fit,
  'walk.svg': walk,
  'network.svg': network,
  'road.svg': road,
  'clip.svg': clip,
  'geographic.svg': geographic,
  'table.svg': table,
  'edit.svg': edit,
  'catmull-rom.svg': catmullRom,
};
