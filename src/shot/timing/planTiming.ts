import { LegTurns } from '../aim/LegTurns.js';
import { type AimPlan, turnAlike } from '../aim/planAim.js';
import { agreeOn, type LoopMode } from '../settings.js';
import { choosePace, type PacedTimeline } from './choosePace.js';
import { LegTiming } from './LegTiming.js';
import { PassClock } from './PassClock.js';
import { type CuttingRules, Sections } from './Sections.js';
import type { Ends } from './Timeline.js';

/** When a shot is where. */
export interface TimingPlan extends PacedTimeline {
  readonly aim: AimPlan;
  readonly ends: Ends;
  readonly clock: PassClock;
}

/** Plans a shot's timing, and takes over as much of `earlier` as still holds. */
export function planTiming(aim: AimPlan, earlier?: TimingPlan): TimingPlan {
  const { settings } = aim;
  const { closed } = aim.frames.geometry;
  const { acceleration, easing, loop = closed ? 'repeat' : 'once' } = settings;
  const sections = cutSections(
    aim,
    loop,
    earlier && turnAlike(aim, earlier.aim) ? earlier.timeline.sections : undefined,
  );
  const rests = (loop === 'pingpong' || (acceleration !== undefined && loop !== 'wait')) && acceleration !== Infinity;
  const ends = closed && loop === 'repeat' ? 'joined' : rests ? 'rest' : 'free';
  const isSame =
    earlier?.timeline.sections === sections &&
    earlier.ends === ends &&
    agreeOn(['speed', 'duration', 'acceleration'], settings, earlier.aim.settings);
  const { timeline, duration, speed, isOverbooked } = isSame ? earlier : choosePace(sections, ends, settings);
  return { timeline, duration, speed, isOverbooked, aim, ends, clock: new PassClock(timeline, duration, loop, easing) };
}

function cutSections(
  { settings, frames, keys, turns }: AimPlan,
  loop: LoopMode,
  earlier: Sections | undefined,
): Sections {
  const { geometry } = frames;
  const { speed, duration, turnSpeed, lateralAcceleration = Infinity } = settings;
  const isSlideShow = geometry.hasCuts && (geometry.stopsWith('hold').length > 0 || LegTiming.setsPace(geometry));
  const rules: CuttingRules = {
    turnSpeed,
    lateralAcceleration,
    borrows: speed === undefined && duration === undefined && LegTiming.setsPace(geometry),
    sharesEndHolds: loop === 'pingpong',
    fillsTime: speed === undefined && geometry.spline.length === 0 && !isSlideShow,
  };
  const holds =
    earlier && (Object.keys(rules) as (keyof CuttingRules)[]).every((name) => rules[name] === earlier.rules[name]);
  if (holds && earlier.geometry === geometry) return earlier;
  return new Sections(geometry, rules, new LegTurns(frames, keys, turns), holds ? earlier : undefined);
}
