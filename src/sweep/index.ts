export type { ShapeInput } from './Profile.js';
export { SweepGeometry, type SweepGeometryOptions } from './SweepGeometry.js';
