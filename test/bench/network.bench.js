import { PathNetwork } from 'three-path-follower';
import { seeded } from '../support/random.js';
import { race } from './harness.js';

// A town of 40 by 25 junctions, each a little off its grid.
const { between } = seeded(1);
const rows = Array.from({ length: 25 }, (_, z) =>
  Array.from({ length: 40 }, (_, x) => ({
    name: `${x} ${z}`,
    position: [50 * x + between(-9, 9), 0, 50 * z + between(-9, 9)],
  })),
);
const streets = [...rows, ...rows[0].map((_, x) => rows.map((row) => row[x]))];
const town = new PathNetwork(streets);

race('corner to corner among 1,000 junctions', { ours: () => town.route('0 0', '39 24') });
race('the same, and measuring the route', { ours: () => town.route('0 0', '39 24').length });
race('making that network, and its first route', { ours: () => new PathNetwork(streets).route('0 0', '39 24') });
