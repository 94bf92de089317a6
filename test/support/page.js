import { onTestFinished, vi } from 'vitest';

/**
 * Stands in, until the test ends, for a loaded page on a screen 1,000 pixels high. It has one section for each name, of
 * the height given. The browser tests try real pages.
 */
export function stubPage(heights) {
  const root = { scrollTop: 0, scrollHeight: 0, clientHeight: 1000, matches() {}, querySelectorAll: () => sections };
  const sections = Object.entries(heights).map(([stop, height]) => {
    const start = root.scrollHeight;
    root.scrollHeight += height;
    const box = () => ({ top: start - root.scrollTop, bottom: start + height - root.scrollTop, height });
    return {
      dataset: { stop },
      style: { setProperty() {} },
      getBoundingClientRect: box,
      getClientRects: () => [box()],
    };
  });
  class Observer {
    observe() {}
    takeRecords() {}
  }
  const window = new EventTarget();
  const globals = {
    window,
    document: { scrollingElement: root, readyState: 'complete' },
    innerHeight: 1000,
    getComputedStyle: () => ({ scrollPaddingTop: 'auto', scrollMarginTop: '0px' }),
    matchMedia: () => new EventTarget(),
    ResizeObserver: Observer,
    MutationObserver: Observer,
  };
  for (const [name, value] of Object.entries(globals)) vi.stubGlobal(name, value);
  onTestFinished(() => vi.unstubAllGlobals());
  return {
    scrollTo(top) {
      root.scrollTop = top;
      window.dispatchEvent(new Event('scroll'));
    },
  };
}
