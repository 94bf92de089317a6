import { Euler, Quaternion, Vector3 } from 'three';
import {
  blendRotation,
  catmullRomVector,
  cubicVector,
  hermiteVector,
  lerpVector,
  slerpRotation,
  slerpRotationCosine,
  slerpVector,
} from 'three-path-follower';
import type { Figure } from './Figure.js';
import { legAt, marks } from './keys.js';
import { INPUT, steps } from './Plot.js';

const yawed = (angle: number): Quaternion => new Quaternion().setFromEuler(new Euler(0, angle, 0));
const yawOf = (rotation: Quaternion): number => new Euler().setFromQuaternion(rotation, 'YXZ').y;

export const ADAPTER_FIGURES: Figure[] = [
  {
    title: 'Vectors: across, or round',
    legend: ['lerpVector', 'slerpVector'],
    sliders: { angle: [2.4, 0.3, 3.1], length: [1.5, 0.3, 2] },
    draw(plot, { angle, length }) {
      const origin = new Vector3(0, 0, 0);
      const from = new Vector3(1.9, 0, 0);
      const to = new Vector3(Math.cos(angle), Math.sin(angle), 0).multiplyScalar(length);
      plot.plane(1.2, 0.9);
      plot.line(INPUT, [from, origin, to]);
      [lerpVector, slerpVector].forEach((blend, ink) => {
        plot.curve(ink, (t) => blend(from, to, t));
        plot.dots(
          ink,
          steps(8).map((t) => blend(from, to, t)),
        );
      });
      plot.dots(INPUT, [from, to]);
    },
  },
  {
    title: 'Vectors: round a circuit',
    legend: ['hermiteVector', 'catmullRomVector', 'cubicVector'],
    sliders: { tension: [0.7, -1, 1], bias: [0, -1, 1] },
    draw(plot, { tension, bias }) {
      const keys = [
        [-2.2, -1],
        [-1.4, 1.1],
        [0.2, 0.2],
        [2, 1.1],
        [1.6, -1.1],
      ].map(([x, y]) => new Vector3(x, y, 0));
      plot.plane(1.8);
      plot.curve(2, (t) => cubicVector(...legAt(keys, t * keys.length)));
      plot.curve(1, (t) => catmullRomVector(...legAt(keys, t * keys.length)));
      plot.curve(0, (t) => hermiteVector(...legAt(keys, t * keys.length), tension, bias));
      plot.dots(INPUT, keys);
    },
  },
  {
    title: 'Rotations: heading over time',
    legend: ['slerpRotation', 'slerpRotationCosine', 'blendRotation'],
    sliders: { second: [0.2, -1.5, 1.5], third: [1.2, -1.5, 1.5] },
    draw(plot, { second, third }) {
      const headings = [-1.2, second, third, 0.4, -0.9];
      const keys = headings.map(yawed);
      plot.axes([0, 4], [-1.5, 1.5]);
      [slerpRotation, slerpRotationCosine].forEach((turn, ink) => {
        plot.graph(ink, (x) => {
          const [, from, to, , t] = legAt(keys, x);
          return yawOf(turn(from, to, t));
        });
      });
      plot.graph(2, (x) => yawOf(blendRotation(...legAt(keys, x))));
      plot.dots(INPUT, marks(headings));
    },
  },
];
