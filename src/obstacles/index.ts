export type { Clearance, TightStretch } from './clearance.js';
export type { DrapeOptions } from './drape.js';
export { LineOfSight, type LineOfSightOptions } from './LineOfSight.js';
export { Obstacles } from './Obstacles.js';
export type { RouteOptions } from './route.js';
