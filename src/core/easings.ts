/** Maps progress in 0..1 to eased progress, with 0 at 0 and 1 at 1. */
export type Easing = (t: number) => number;

/** Half a cosine wave from 0 to 1. Outside 0..1 it folds back. */
export function cosine(t: number): number {
  return (1 - Math.cos(Math.PI * t)) / 2;
}

/** The cubic from 0 to 1 with flat ends. */
export function smoothstep(t: number): number {
  return t * t * (3 - 2 * t);
}

/** The quintic from 0 to 1 whose ends have neither slope nor curvature. */
export function smootherstep(t: number): number {
  return t * t * t * (t * (6 * t - 15) + 10);
}

/** The named easings. Each maps 0 to 0 and 1 to 1, and none clamps `t`. */
export const easings = {
  linear: (t: number): number => t,
  cosine,
  quadIn: (t: number): number => t * t,
  quadOut: (t: number): number => t * (2 - t),
  smoothstep,
  smootherstep,
} satisfies Record<string, Easing>;

/** A key of `easings`. */
export type EasingName = keyof typeof easings;
