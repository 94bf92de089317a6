import { useEffect, useRef, useState } from 'react';
import { isSame } from './props.js';
import { useProps } from './useProps.js';

/** How to look after something that needs objects of the scene before it can be made. */
export interface Lifecycle<Made, Props> {
  /** The props that cannot be changed once it is made, or `null` while one of them is missing. */
  fixedOf(props: Props): unknown;
  /** `replaced` is the one that was made from other fixed props, if there is one. */
  create(props: Props, replaced?: Made): Made;
  change(made: Made, before: Props, after: Props): void;
}

/**
 * Makes an object once its refs are filled, and keeps it in step with the props. Returns it, and a ref through which to
 * update it. That ref stays empty until the component's effects have run, so that they can first pause it or listen.
 */
export function useMounted<Made, Props>(
  lifecycle: Lifecycle<Made, Props>,
  given: object,
): [Made | null, { readonly current: Made | null }] {
  const [made, setMade] = useState<Made | null>(null);
  // The object is kept while a ref is empty, because Suspense empties the refs of whatever it hides.
  const kept = useRef<{ made: Made; props: Props } | undefined>(undefined);
  const running = useRef<Made | null>(null);
  useProps<Props>(given, (props) => {
    const fixed = lifecycle.fixedOf(props);
    const last = kept.current;
    if (fixed !== null) {
      const stays = last && isSame(fixed, lifecycle.fixedOf(last.props));
      if (stays) lifecycle.change(last.made, last.props, props);
      kept.current = { made: stays ? last.made : lifecycle.create(props, last?.made), props };
    }
    const next = fixed !== null && kept.current ? kept.current.made : null;
    running.current = running.current === next ? next : null;
    setMade(next);
  });
  useEffect(() => {
    if (made === (kept.current?.made ?? null)) running.current = made;
  });
  return [made, running];
}
