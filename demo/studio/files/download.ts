import { create } from '../../shared/dom.js';

/** Milliseconds for which the browser may still be reading a download. */
const GRACE = 60_000;

/** Hands a file to the browser to save. */
export function download(name: string, content: BlobPart, type: string): void {
  const href = URL.createObjectURL(new Blob([content], { type }));
  create('a', { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), GRACE);
}
