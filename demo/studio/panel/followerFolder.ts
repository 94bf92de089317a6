import { easings } from 'three-path-follower';
import type { ShotOptions } from '../ShotDocument.js';
import type { Studio } from '../Studio.js';
import { evenPace, setPace } from '../timeline/retime.js';
import { type Access, type Folder, property } from './Folder.js';

/** How the camera follows the path. */
export function addFollowerFolder(panel: Folder, { shot, views, editor }: Studio): void {
  const option = (name: keyof ShotOptions): Access<unknown> => [
    () => shot.follower[name],
    (value) => shot.set(name, value as never),
  ];
  /** 0 stands for the option's default. */
  const amount = (name: 'acceleration' | 'lateralAcceleration' | 'bank' | 'lookAhead'): Access<number> => [
    () => shot.follower[name] ?? 0,
    (value) => shot.set(name, value || null),
  ];

  const folder = panel.folder('Follower', true);
  folder.field('ride along', ...property(views, 'riding'));
  folder.field('rotation', ...option('rotation'), ['smooth', 'slerp', 'blend']);
  folder.field('orientation', ...option('orientation'), ['waypoints', 'path', 'yaw', 'none']);
  folder.field('loop', ...option('loop'), ['once', 'repeat', 'pingpong']);
  folder.field('easing', ...option('easing'), Object.keys(easings));
  folder
    .field(
      'duration (s)',
      () => shot.follower.duration,
      (seconds) => setPace(shot, 'duration', seconds),
    )
    .decimals(2);
  folder.button('Even out the pace', () => {
    evenPace(shot);
    editor.commit();
  });

  const more = folder.folder('Ramps and corners (0: default)');
  more.field('acceleration', ...amount('acceleration')).min(0);
  more.field('sideways limit', ...amount('lateralAcceleration')).min(0);
  more.slider('bank', [0, 2, 0.01], ...amount('bank'));
  more.field('look ahead', ...amount('lookAhead')).min(0);
}
