export { Floors, type FloorsOptions } from './Floors.js';
