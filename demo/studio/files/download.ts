import { create } from '../../shared/dom.js';

/** Milliseconds for which the browser may still be reading a download. */
const GRACE = 60_000;

/** Hands a file to the browser to save. */
export function download(name: string, content: BlobPart, type: string): void {
  const href = URL.createObjectURL(new Blob([content], { type }));
  create('a', { href, download: name.replace(/[\\/:*?"<>|]/g, '-') }).click();
  setTimeout(() => URL.revokeObjectURL(href), GRACE);
}

/** Saves a shot's JSON text with its name in it. Text that is damaged is saved as it is. */
export function downloadShot(text: string, name: string): void {
  let named = text;
  try {
    const saved = JSON.parse(text);
    named = JSON.stringify({ ...saved, userData: { ...saved.userData, name } });
  } catch {
    // Its owner may yet mend it by hand.
  }
  download(`${name}.json`, named, 'application/json');
}
