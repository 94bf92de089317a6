export { PathNetwork, type PathNetworkJSON, type PathNetworkOptions, type RouteOptions } from './PathNetwork.js';
