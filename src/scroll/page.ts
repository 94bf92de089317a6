import { clamp } from '../core/range.js';

/** In pixels. Browsers round scroll positions, so one that is this near a stop is at it. */
const SLACK = 1;

/** The last edge that was passed, and the share of the way from it to the next. */
type Between = [edge: number, share: number];

const travelOf = (node: Element): number => node.scrollHeight - node.clientHeight;

/** The `root`, or an element round a stop that has been scrolled in its place, and has further to go. */
export function findScroller(root: Element, stop: Element = document.body): Element {
  let node = stop as Element | null;
  while (node && !(node.scrollTop && travelOf(node) > travelOf(root))) node = node.parentElement;
  return node && root.contains(node) ? node : root;
}

/**
 * Where a scroller is among the edges of its stops. Edges 0 and 1 are the first's, 2 and 3 the
 * next's. With no `elements`, the edges are spread over the whole scroll as their `times` are.
 */
export function measurePlace(root: Element, elements: Element[], times: number[]): Between {
  // Only an element has a box of its own to count from.
  const box = root !== document.scrollingElement && root.getBoundingClientRect();
  // A phone's address bar changes `innerHeight`, and so how far the page scrolls. It leaves `clientHeight` alone.
  const end = Math.max(root.scrollHeight - (box ? root.clientHeight : innerHeight) - SLACK, SLACK);
  // Boxes are in the screen's pixels, which CSS may have scaled from the scroller's.
  const scale = box ? box.height / (root as HTMLElement).offsetHeight : 1;
  const edges = elements.length
    ? edgesOf(root, elements, root.clientHeight * scale).map(
        (edge) => root.scrollTop + (box ? (edge - box.top) / scale - root.clientTop : edge),
      )
    : times.map((time) => (end * time) / (times.at(-1) as number) || 0);
  return placeAmong(edges, clamp(root.scrollTop, 0, end), end);
}

/**
 * Two scroll positions for each element: where it starts to fill a screen of some `height` and where it ceases to, or where
 * a shorter one is centred. They count from where it is now.
 */
function edgesOf(root: Element, elements: Element[], height: number): number[] {
  const padding = parseFloat(getComputedStyle(root).scrollPaddingTop) || 0;
  const boxes = elements.map((element) => element.getBoundingClientRect());
  return boxes.flatMap((box, i) => {
    // Links and snapping leave this room for a sticky header, so it counts as part of the stop.
    const top = box.top - padding - parseFloat(getComputedStyle(elements[i]).scrollMarginTop);
    const margin = Math.max(height + top - box.bottom, 0) / 2;
    const next = boxes[i + 1];
    // A sticky box ends where the next one slides over it. One that is beside it or above it does not cover it.
    const isCovered = next?.left + SLACK < box.right && next.right - SLACK > box.left && next.bottom - SLACK > box.top;
    const bottom = isCovered ? Math.min(box.bottom, next.top) : box.bottom;
    const last = bottom + margin - height;
    return [Math.min(top - margin, last) - SLACK, last + SLACK];
  });
}

/**
 * Where a scroll position from 0 to `end` lies among the edges. Short boxes at the page's ends can never be
 * centred, so the scrolling before the first edge that can be reached, and after the last, is stretched to take them in.
 */
function placeAmong(edges: number[], position: number, end: number): Between {
  const inner = edges.filter((edge) => edge > 0 && edge < end);
  const shareOf = (from: number, to: number, at = position): number => clamp((at - from) / (to - from) || 0, 0, 1);
  const stretched =
    position +
    Math.min(edges[1], 0) * (1 - shareOf(0, inner[0] ?? end)) +
    Math.max(edges[edges.length - 2] - end, 0) * shareOf(inner.at(-1) ?? 0, end);
  let index = edges.length - 2;
  while (index > 0 && edges[index] > stretched) index--;
  return [index, shareOf(edges[index], edges[index + 1], stretched)];
}
