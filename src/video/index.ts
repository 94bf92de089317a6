export { type RenderVideoOptions, renderVideo } from './renderVideo.js';
