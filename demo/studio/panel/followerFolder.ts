import { easings } from 'three-path-follower';
import type { Studio } from '../Studio.js';
import { type Folder, property } from './Folder.js';

const CHOICES = {
  rotation: ['smooth', 'slerp', 'blend'],
  orientation: ['waypoints', 'path', 'yaw', 'none'],
  loop: ['once', 'repeat', 'pingpong'],
  easing: Object.keys(easings),
};

/** Limits, for which 0 in the field stands for the default. */
const LIMITS = { acceleration: 'acceleration', lateralAcceleration: 'corner limit' };

/** How the camera follows the path. */
export function addFollowerFolder(panel: Folder, { shot, views }: Studio): void {
  const folder = panel.folder('Follower', true);
  folder.field('ride along', ...property(views, 'riding'));
  for (const name of Object.keys(CHOICES) as (keyof typeof CHOICES)[]) {
    folder.field(
      name,
      () => shot.follower[name] as string,
      (value) => shot.set(name, value as never),
      CHOICES[name],
    );
  }
  folder
    .field(
      'duration (s)',
      () => shot.follower.duration,
      (value) => shot.set('duration', value),
    )
    .decimals(2);

  const more = folder.folder('Ramps and corners');
  for (const name of Object.keys(LIMITS) as (keyof typeof LIMITS)[]) {
    const control = more.field(
      LIMITS[name],
      () => shot.follower[name] ?? 0,
      (value) => shot.set(name, value || null),
    );
    control.min(0).domElement.title = 'Units a second squared. 0 gives the default';
  }
  more.slider(
    'bank',
    [0, 2, 0.01],
    () => shot.follower.bank,
    (value) => shot.set('bank', value),
  );
  more
    .field(
      'look ahead',
      () => shot.follower.lookAhead,
      (value) => shot.set('lookAhead', value),
    )
    .min(0);
}
