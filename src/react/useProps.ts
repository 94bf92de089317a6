import { useLayoutEffect, useRef } from 'react';
import { type RefReading, readRefs } from './props.js';
import { ORDER, useStep } from './useStep.js';

const isStale = ({ ref, value }: RefReading): boolean => ref.current !== value;

/**
 * Calls `apply` with the props, their refs read, after each render. It calls it again when a ref changes, as one may
 * be filled by another component, with no render of this one.
 */
export function useProps<Props>(given: object, apply: (props: Props) => void): void {
  const readings = useRef<RefReading[]>([]);
  const read = (): void => {
    readings.current = [];
    apply(readRefs(given, readings.current) as Props);
  };
  useLayoutEffect(read);
  useStep(() => {
    const hasChanged = readings.current.some(isStale);
    if (hasChanged) read();
    return hasChanged;
  }, ORDER.refs);
}
