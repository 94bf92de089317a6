export type { ShakePreset } from './presets.js';
export { Shake, type ShakeOptions } from './Shake.js';
