import { find } from '../../shared/dom.js';

/** Calls `open` with each file that the visitor picks, or drops anywhere on the page. */
export function watchFiles(open: (file: File) => void): void {
  const input = find<HTMLInputElement>('[type="file"]');
  find('#open').addEventListener('click', () => input.click());
  input.addEventListener('change', () => {
    if (input.files?.length) open(input.files[0]);
    // Otherwise, picking the same file again would not count as a change.
    input.value = '';
  });
  addEventListener('dragover', (event) => event.preventDefault());
  addEventListener('drop', (event) => {
    event.preventDefault();
    if (event.dataTransfer?.files.length) open(event.dataTransfer.files[0]);
  });
}
