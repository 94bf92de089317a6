import { create, find } from '../../shared/dom.js';
import { editingDrag, followPress } from '../authoring/drag.js';
import { attempt } from '../notices.js';
import type { Studio } from '../Studio.js';
import { type Moment, startRetiming } from './retime.js';
import type { Schedule } from './Schedule.js';

/** CSS pixels that a handle needs for each digit of its number, and besides. */
const ROOM = { digit: 8, margin: 14 };
/** A long recording is looked at in only this many places. */
const MOST_LOOKED_AT = 500;
/** Seconds for one press of an arrow key. Shift makes it ten times as much. */
const STEP = 0.1;
const ARROWS: Record<string, number | undefined> = { ArrowLeft: -1, ArrowRight: 1 };

/** Lays an element along the timeline. */
export function place(element: HTMLElement, { duration }: Schedule, from: number, to?: number): HTMLElement {
  element.style.left = `${(100 * from) / duration}%`;
  if (to !== undefined) element.style.width = `${(100 * (to - from)) / duration}%`;
  return element;
}

/** The waypoints that have room for a handle, from left to right, and then the selected one. */
export function chooseShown(schedule: Schedule, width: number, selected: number | null): number[] {
  const count = schedule.duration > 0 ? schedule.follower.path.waypoints.length : 0;
  const room = ROOM.margin + ROOM.digit * String(count).length;
  const shown: number[] = [];
  let free = 0;
  for (let index = 0; index < count; index += Math.ceil(count / MOST_LOOKED_AT)) {
    const x = (schedule.arrivalAt(index) / schedule.duration) * width;
    if (x < free) continue;
    free = x + room;
    if (index !== selected) shown.push(index);
  }
  return selected === null || !count ? shown : [...shown, selected];
}

function createHandle(studio: Studio, schedule: Schedule, index: number, moment: Moment): HTMLElement {
  const { editor, shot } = studio;
  const isArrival = moment === 'arrival';
  const hold = schedule.holdAt(index);
  const time = schedule.arrivalAt(index) + (isArrival ? 0 : hold);
  const seconds = (isArrival ? time : hold).toFixed(2);
  const label = `${isArrival ? 'Arrival' : 'Hold'} at waypoint ${index + 1}`;
  const handle = create('div', {
    id: `${moment}-${index}`,
    className: `handle ${moment}`,
    role: 'slider',
    tabIndex: index === editor.selected ? 0 : -1,
    title: `${label}: ${seconds} s. Drag to change it`,
    ariaLabel: label,
    ariaValueNow: seconds,
    ariaValueMax: schedule.duration.toFixed(2),
    ariaCurrent: String(index === editor.selected),
    textContent: isArrival ? `${index + 1}` : '',
  });
  handle.addEventListener('pointerdown', (press) => {
    // It would take the focus, and with it the arrow keys that nudge the waypoint.
    press.preventDefault();
    const secondsAPixel = schedule.duration / find('.handles').clientWidth;
    let shift: ((seconds: number) => void) | undefined;
    const retime = ({ clientX }: PointerEvent): void => {
      shift ??= startRetiming(shot, index, moment);
      shift(Number(((clientX - press.clientX) * secondsAPixel).toFixed(2)));
    };
    editor.select(index);
    const click = (): unknown => shot.follower.pause().seek(shot.follower.getWaypointTime(index));
    // The shot starts at its first waypoint, whenever that is.
    followPress(
      press,
      isArrival && index === 0 ? { click } : { ...editingDrag(editor, 'Could not retime', retime), click },
    );
  });
  handle.addEventListener('keydown', ({ key, shiftKey }) => {
    const direction = ARROWS[key];
    if (!direction || (isArrival && index === 0)) return;
    attempt('Could not retime', () => startRetiming(shot, index, moment)(direction * STEP * (shiftKey ? 10 : 1)));
    editor.commit();
  });
  return place(handle, schedule, time);
}

/** Fills the row above the plot with a handle for each waypoint's arrival, and one for the end of each hold. */
export function showHandles(studio: Studio, schedule: Schedule): void {
  const row = find('.handles');
  const { selected } = studio.editor;
  const focused = row.querySelector(':focus')?.id;
  const parts = chooseShown(schedule, row.clientWidth, selected).flatMap((index) => {
    const [arrival, hold] = [schedule.arrivalAt(index), schedule.holdAt(index)];
    const handle = createHandle(studio, schedule, index, 'arrival');
    if (!hold && index !== selected) return [handle];
    const bar = place(create('div', { className: 'hold' }), schedule, arrival, arrival + hold);
    return [bar, handle, createHandle(studio, schedule, index, 'departure')];
  });
  row.replaceChildren(...parts);
  if (focused) document.getElementById(focused)?.focus();
}
