export { PathInstances, type PathInstancesOptions } from './PathInstances.js';
