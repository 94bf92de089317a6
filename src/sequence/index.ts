export type { SequenceShotEvent, SequenceWaypointEvent } from './marks.js';
export { Sequence, type SequenceEventMap, type SequencePlace } from './Sequence.js';
export type { SequenceLoopMode, SequenceOptions } from './settings.js';
export type { SequenceObjectShot, SequencePathShot, SequenceShot, SequenceShotFields } from './shots.js';
