export { ScrollTour, type ScrollTourOptions } from './ScrollTour.js';
