import { useThree } from '@react-three/fiber';
import { useMemo } from 'react';
import { Director, type DirectorOptions } from '../director/Director.js';
import { setChanged, type WithRefs } from './props.js';
import { useHeldCamera } from './useHeldCamera.js';
import { useProps } from './useProps.js';
import { useRetirement } from './useRetirement.js';
import { ORDER, useStep } from './useStep.js';
import { ViewWatch } from './ViewWatch.js';

/** The options of a `Director`. `controls` may be a ref, and is unset while that is empty. */
export type UseDirectorOptions = WithRefs<DirectorOptions, 'controls'>;

/** Seconds that outlast any glide to the controls. */
const LONG_ENOUGH = 60;

/** Stops the camera where it is, which settles the promise of the move, and gives it to the controls. */
function retire(director: Director): void {
  if (!director.directing) return;
  director.flyTo(director.camera, { duration: 0 });
  director.update(LONG_ENOUGH);
}

/**
 * A `Director` of the default camera, updated on every frame. It is a new one if the default camera changes. An option
 * that is taken out goes back to its default, and a bad one throws. On unmounting, the controls get the camera back.
 */
export function useDirector(options: UseDirectorOptions = {}): Director {
  const camera = useThree((state) => state.camera);
  const made = useMemo(() => {
    const director = new Director(camera);
    return { director, watch: new ViewWatch({ object: camera, values: director.values }), options: {} };
  }, [camera]);
  const { director, watch } = made;
  useProps<DirectorOptions>(options, (next) => {
    setChanged(director, made.options, next);
    made.options = next;
  });
  useHeldCamera(camera, () => director.directing);
  useStep((delta) => {
    const moved = director.update(delta);
    return watch.hasChanged() || moved;
  }, ORDER.watching);
  useRetirement(director, retire);
  return director;
}
