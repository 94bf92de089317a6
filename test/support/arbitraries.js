import fc from 'fast-check';

const between = (min, max) => fc.double({ min, max, noNaN: true });
/** Spread evenly, unlike `between`, which favours the tiny and the extreme. */
const evenly = (min, max) => fc.integer({ min: 0, max: 1000 }).map((step) => min + ((max - min) * step) / 1000);
const sometimes = (arbitrary) => fc.option(arbitrary, { nil: undefined, freq: 2 });
const rarely = (arbitrary) => fc.oneof({ weight: 4, arbitrary: fc.constant(undefined) }, arbitrary);
const shape = fc.oneof(fc.constantFrom(1, -1, 1e3, -1e6), evenly(-2, 2));

/** Whole coordinates from a small grid make repeats, straight lines, verticals and reversals common. */
const coordinate = fc.oneof({ weight: 4, arbitrary: fc.integer({ min: -1, max: 1 }) }, evenly(-3, 3), between(-3, 3));
const point = (scale) => fc.tuple(coordinate, coordinate, coordinate).map((xyz) => xyz.map((part) => part * scale));
const quaternion = fc
  .tuple(coordinate, coordinate, coordinate, coordinate)
  .filter((parts) => Math.hypot(...parts) > 0.1);
const direction = point(1).filter((parts) => Math.hypot(...parts) > 0.1);

export const scales = fc.constantFrom(1e-5, 0.01, 1, 1, 300, 1e6);

export const waypoint = (scale) =>
  fc
    .tuple(
      fc.record({
        position: point(scale),
        tension: rarely(shape),
        handleOut: rarely(point(scale)),
        spin: rarely(fc.integer({ min: -2, max: 2 })),
        roll: rarely(evenly(-7, 7)),
        fov: rarely(evenly(1, 179)),
        speed: rarely(evenly(0.1 * scale, 9 * scale)),
        hold: rarely(evenly(0, 2)),
      }),
      fc.oneof(
        fc.constant({}),
        fc.record({ quaternion }),
        fc.record({ lookAt: point(scale) }),
        fc.constant({ lookAt: [0, 0, 0] }),
      ),
      rarely(fc.oneof(fc.record({ duration: evenly(0.001, 3) }), fc.record({ time: evenly(0, 50) }))),
    )
    .map((parts) => Object.assign({}, ...parts));

export const pathOptions = fc.record(
  {
    closed: fc.boolean(),
    tension: shape,
    bias: shape,
    continuity: shape,
    alpha: evenly(0, 1),
    clampHeight: fc.boolean(),
    up: direction,
  },
  { requiredKeys: [] },
);

export const followerOptions = (scale) => ({
  speed: sometimes(evenly(0.1 * scale, 9 * scale)),
  duration: evenly(0.01, 30),
  loop: fc.constantFrom('once', 'repeat', 'pingpong', 'wait'),
  easing: fc.constantFrom('linear', 'cosine', 'quadIn', (t) => t + Math.sin(2 * Math.PI * t) / 2),
  acceleration: sometimes(fc.oneof(evenly(0.01 * scale, 9 * scale), fc.constant(Infinity))),
  lateralAcceleration: sometimes(evenly(0.01 * scale, 9 * scale)),
  turnSpeed: fc.constantFrom(0.01, 3, Infinity),
  orientation: sometimes(fc.constantFrom('waypoints', 'path', 'yaw', 'none')),
  rotation: fc.constantFrom('smooth', 'slerp', 'blend'),
  lookAt: sometimes(point(scale)),
  lookAhead: fc.oneof(evenly(0, 3 * scale), between(0, scale)),
  bank: evenly(-2, 2),
  forward: direction,
  offset: point(scale),
  smoothing: evenly(0, 1),
  timeScale: fc.constantFrom(-2, 0, 1, 1e6),
});

export const deltas = fc.oneof(fc.constantFrom(0, 1 / 60, 1e9, -1e9, NaN), evenly(-1, 6), between(-1, 6));
export { evenly, point };
