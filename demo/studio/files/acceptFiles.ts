import { find } from '../../shared/dom.js';

/** Calls `open` with the files that are picked, or dropped anywhere on the page. */
export function acceptFiles(open: (files: File[]) => void): void {
  const picker = find<HTMLInputElement>('#picker');
  picker.addEventListener('change', () => {
    open([...(picker.files ?? [])]);
    // Otherwise picking the same file again would be no change.
    picker.value = '';
  });

  const { classList } = document.body;
  window.addEventListener('dragover', (event) => {
    if (!event.dataTransfer?.types.includes('Files')) return;
    event.preventDefault();
    classList.add('dropping');
  });
  window.addEventListener('dragleave', () => classList.remove('dropping'));
  window.addEventListener('drop', (event) => {
    classList.remove('dropping');
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    open([...event.dataTransfer.files]);
  });
}
