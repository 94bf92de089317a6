export type { Margins } from '../scene/Viewport.js';
export { Chase, type ChaseOptions } from './Chase.js';
export { Framing, type FramingOptions } from './Framing.js';
export type { Padding, Subject, SubjectPart, SubjectRef } from './subject.js';
export { type OrbitOptions, orbitAround, type View, type ViewOptions, viewOf } from './viewOf.js';
