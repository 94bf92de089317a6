import { create, find } from '../shared/dom.js';
import { button } from './button.js';
import { tidy } from './values.js';

/** Milliseconds. */
const STATUS_TIME = 6000;
const MOST_NOTICES = 4;

function post(notice: HTMLElement): HTMLElement {
  const board = find('.notices');
  for (const earlier of [...board.children]) if (earlier.textContent === notice.textContent) earlier.remove();
  if (board.children.length >= MOST_NOTICES)
    (board.querySelector('[role=status]') ?? board.querySelector('[role=alert]'))?.remove();
  return board.appendChild(notice);
}

/** Shows good news for a few seconds. */
export function tell(text: string): void {
  const notice = post(create('p', { className: 'card', role: 'status' }, text));
  setTimeout(() => notice.remove(), STATUS_TIME);
}

/** The library counts waypoints from 0, as in `waypoints 2 ("door") and 3`, and the studio from 1. */
function countFromOne(message: string): string {
  const mention = /\b(waypoint )(\d+)|\b(waypoints )(\d+)((?: \(".*?"\))? and )(\d+)/g;
  return message.replace(mention, (_, word, index, words, from, and, to) =>
    word ? `${word}${+index + 1}` : `${words}${+from + 1}${and}${+to + 1}`,
  );
}

/** Shows that work is under way, until it ends. With `cancel`, there is a button that calls it. */
export function working<T>(text: string | Text, work: Promise<T>, cancel?: () => void): Promise<T> {
  const parts = [
    create('progress', { ariaLabel: typeof text === 'string' ? text : text.data }),
    ...(cancel ? [button('Cancel', cancel)] : []),
  ];
  const notice = find('.notices').appendChild(create('p', { className: 'card' }, text, ...parts));
  return work.finally(() => notice.remove());
}

/** The words of anything that was thrown. */
export function explain(error: unknown): string {
  const message = error instanceof Error ? error.message || error.name : String(error);
  return countFromOne(message).replace(/\d+\.\d{8,}(e-\d+)?/g, (number) => String(tidy(+number, 6)));
}

/** Shows what failed and why, until it is dismissed. */
export function warn(what: string, error: unknown): HTMLElement {
  const dismiss = button('OK', () => notice.remove());
  const notice = post(create('p', { className: 'card', role: 'alert' }, `${what}: ${explain(error)}`, dismiss));
  return notice;
}

/** Runs an action, and if it fails says so on the page. */
export async function attempt(what: string, action: () => unknown): Promise<void> {
  try {
    await action();
  } catch (error) {
    warn(what, error);
  }
}
