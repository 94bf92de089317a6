export type { ObstaclesLike } from './Clearing.js';
export { Director, type DirectorOptions } from './Director.js';
export type { FramedView } from './frameView.js';
export type { FlightOptions } from './planFlight.js';
export type { ViewInput } from './readView.js';
