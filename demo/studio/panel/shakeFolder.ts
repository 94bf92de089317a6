import { Shake } from 'three-path-follower';
import type { Studio } from '../Studio.js';
import type { Folder, Range } from './Folder.js';

const KINDS = ['none', 'handheld', 'vehicle', 'drone'] as const;
const RANGES = { intensity: [0, 5, 0.05], frequency: [0.1, 8, 0.05], seed: [0, 99, 1] } satisfies Record<string, Range>;

/** The camera's shake. Returns what keeps the controls up to date. */
export function addShakeFolder(panel: Folder, { shot }: Studio): () => void {
  const folder = panel.folder('Shake');
  // A kind has a size of its own, and what the sliders have set stays.
  const choose = (preset: (typeof KINDS)[number]): void => {
    const { intensity, seed, frequency } = shot.options.shake ?? {};
    const isOwnFrequency = frequency !== new Shake({ preset: shot.follower.shake?.preset }).frequency;
    shot.set('shake', preset === 'none' ? null : { preset, intensity, seed, ...(isOwnFrequency && { frequency }) });
  };
  folder.field('kind', () => shot.follower.shake?.preset ?? 'none', choose, KINDS);
  const sliders = (Object.keys(RANGES) as (keyof typeof RANGES)[]).map((name) => {
    const change = (value: number): void => shot.set('shake', { ...shot.options.shake, [name]: value });
    return folder.slider(name, RANGES[name], () => shot.follower.shake?.[name] ?? 0, change);
  });
  return () => {
    for (const slider of sliders) slider.enable(Boolean(shot.follower.shake));
  };
}
