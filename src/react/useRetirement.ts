import { useEffect, useRef } from 'react';

/** Calls `retire` with an object once its component has unmounted, or has gone over to another. */
export function useRetirement<Made>(made: Made | null, retire: (made: Made) => void): void {
  const inUse = useRef<Made | null>(null);
  useEffect(() => {
    inUse.current = made;
    return () => {
      inUse.current = null;
      // StrictMode and hot reloading undo an effect and do it again at once, which must not end a move.
      queueMicrotask(() => made && inUse.current !== made && retire(made));
    };
  }, [made, retire]);
}
