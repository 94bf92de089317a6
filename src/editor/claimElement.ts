/** Until `signal` aborts, keeps touches on an element from scrolling the page, and if asked lets it take keys. */
export function claimElement(element: HTMLElement, focusable: boolean, signal: AbortSignal): void {
  const { style } = element;
  // Camera controls may have set it already, and then it is theirs to put back.
  if (style && style.touchAction !== 'none') {
    const { touchAction } = style;
    style.touchAction = 'none';
    signal.addEventListener('abort', () => Object.assign(style, { touchAction }));
  }
  if (focusable && element.tabIndex < 0 && !element.hasAttribute('tabindex')) {
    element.tabIndex = 0;
    signal.addEventListener('abort', () => element.removeAttribute('tabindex'));
  }
}
