import { WaypointPath } from 'three-path-follower';
import { Obstacles } from 'three-path-follower/obstacles';
import { Floors } from 'three-path-follower/walk';
import { floorPlan, terrain, wall } from '../support/floorPlans.js';
import { race, report } from './harness.js';

const clearance = 0.3;

/** The least processor time of some runs, in milliseconds. Runs this long are too often interrupted to go by the clock. */
function best(run, runs = 3) {
  const times = Array.from({ length: runs }, () => {
    const start = process.cpuUsage();
    run();
    const { user, system } = process.cpuUsage(start);
    return (user + system) / 1000;
  });
  return Math.min(...times);
}

const ms = (time) => `${time.toFixed(time < 100 ? 1 : 0)} ms`;

// One building of 36 rooms, ever more finely divided. Only legs that need a detour are timed.
for (const detail of [4, 11, 37]) {
  const { model, viewpoint } = floorPlan(1, { rooms: 6, detail });
  const triangles = model.children.reduce((sum, { geometry }) => sum + geometry.index.count / 3, 0);
  let obstacles;
  const build = best(() => {
    obstacles = new Obstacles(model);
  }, 1);
  const legs = Array.from({ length: 40 }, () => [viewpoint(), viewpoint()]).filter(
    (leg) => obstacles.route(leg, { clearance }).length > 2,
  );
  const times = legs.map((leg) => best(() => obstacles.route(leg, { clearance }))).sort((a, b) => a - b);
  report(
    `a leg, ${triangles.toLocaleString('en')} triangles`,
    `median ${ms(times[times.length >> 1])} | worst ${ms(times.at(-1))} | build ${ms(build)}`,
  );
  if (detail !== 11) continue;
  const tour = Array.from({ length: 6 }, viewpoint);
  const [blocked, clear] = [tour, obstacles.route(tour, { clearance })].map((waypoints) => new WaypointPath(waypoints));
  race('getClearance, a routed tour of six viewpoints', { ours: () => obstacles.getClearance(clear) });
  race('getTightStretches, the same before routing', { ours: () => obstacles.getTightStretches(blocked, clearance) });
}

function refuse(title, model, size) {
  const obstacles = new Obstacles(model);
  const attempt = () => {
    try {
      obstacles.route(
        [
          [1, 1.6, 1],
          [size - 1, 1.6, size - 1],
        ],
        { clearance },
      );
    } catch (error) {
      if (/no way/.test(error.message)) return;
    }
    throw new Error('The goal was not refused for lack of a way');
  };
  report(title, ms(best(attempt)));
}

refuse('refuse a sealed room', floorPlan(1, { rooms: 6, detail: 4, sealed: true }).model, 30);
refuse(
  'refuse the far half of 400 rooms',
  floorPlan(1, { rooms: 20, detail: 3 }).model.add(wall([0, 52.5], [100, 52.5])),
  100,
);

const hills = new Obstacles(terrain(1, { segments: 220, roughness: 0.2 }));
const circuit = [
  [-30, 0, -30],
  [30, 0, -20],
  [20, 0, 30],
  [-25, 0, 20],
];
report(
  'drape 220 units over 96,800 triangles, to 0.05',
  ms(best(() => hills.drape(circuit, { height: 0.5, closed: true }))),
);

// 400 rooms, over 100 by 100.
const { model, viewpoint } = floorPlan(1, { rooms: 20, detail: 3 });
const triangles = model.children.reduce((sum, { geometry }) => sum + geometry.index.count / 3, 0);
const [before, start] = [process.cpuUsage(), performance.now()];
const floors = await Floors.from(model);
const [{ user, system }, wait] = [process.cpuUsage(before), performance.now() - start];
const walks = Array.from({ length: 40 }, () => [viewpoint(), viewpoint()]);
const times = walks.map((leg) => best(() => floors.route(leg))).sort((a, b) => a - b);
report(
  `a walk, ${triangles.toLocaleString('en')} triangles`,
  `median ${ms(times[times.length >> 1])} | worst ${ms(times.at(-1))} | Floors.from ${ms(wait)}, and ${ms((user + system) / 1000)} on all cores`,
);
