export { catmullRom, cubic, hermite } from './cubic.js';
export { type Easing, type EasingName, easings } from './easings.js';
export { bilerp, lerp, lerpCosine, trilerp } from './lerp.js';
export { quadraticLoop } from './quadraticLoop.js';
export { rescale, rescaleClamped } from './range.js';
export { SmoothNoiseLoop, type SmoothNoiseLoopOptions } from './SmoothNoiseLoop.js';
export { targetStep } from './step.js';
