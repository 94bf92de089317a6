import { Euler, MathUtils, Quaternion } from 'three';
import { blendRotation, slerpRotation, slerpRotationCosine, stepRotation } from 'three-path-follower';
import { brief, type Figure } from './Figure.js';
import { legAt } from './keys.js';
import { INPUT, type Point } from './Plot.js';

/** The rotation whose heading is a point's height, in degrees. */
const toRotation = ({ y }: Point): Quaternion => new Quaternion().setFromEuler(new Euler(0, MathUtils.degToRad(y), 0));
const headingOf = (rotation: Quaternion): number =>
  MathUtils.radToDeg(new Euler().setFromQuaternion(rotation, 'YXZ').y);

export const ROTATION_FIGURES: Figure[] = [
  {
    title: 'Turning from one heading to the next',
    lesson: 'Each dot is a quaternion, shown by its heading. A corner in a line is a jolt in the turn.',
    key: {
      slerpRotation: 'turns the shorter way, at an even rate.',
      slerpRotationCosine: 'comes to rest at each key.',
      blendRotation: 'is drawn toward the keys on either side.',
    },
    axes: { x: ['key', 0, 3], y: ['heading in degrees', -90, 90] },
    handles: { a: [0, -65], b: [1, 30], c: [2, 70], d: [3, -40] },
    along: 'y',
    draw(plot, points) {
      const keys = points.map(toRotation);
      [slerpRotation, slerpRotationCosine].forEach((turn, ink) => {
        plot.graph(ink, (x) => {
          const [, from, to, , t] = legAt(keys, x);
          return headingOf(turn(from, to, t));
        });
      });
      plot.graph(2, (x) => headingOf(blendRotation(...legAt(keys, x))));
      return `blendRotation(a, b, c, d, 0.5) faces ${brief(headingOf(blendRotation(...legAt(keys, 1.5))))}°`;
    },
  },
  {
    title: 'Turning step by step',
    lesson: 'Each dot is one call, from a toward b. Put them over 180° apart, and it goes round the other way.',
    key: { stepRotation: 'turns by at most maxAngle radians, the shorter way, and lands exactly.' },
    axes: { x: ['calls', 0, 20], y: ['heading in degrees', -180, 180] },
    handles: { a: [0, -70], b: [20, 90] },
    along: 'y',
    sliders: { maxAngle: [0.2, 0.05, 1] },
    draw(plot, [a, b], { maxAngle }) {
      const turns = [toRotation(a)];
      for (let call = 0; call < 20; call++) turns.push(stepRotation(turns[call], toRotation(b), maxAngle));
      plot.graph(INPUT, () => b.y);
      plot.dots(
        0,
        turns.map((turn, x) => ({ x, y: headingOf(turn) })),
      );
      return `After one call it faces ${brief(headingOf(turns[1]))}°`;
    },
  },
];
