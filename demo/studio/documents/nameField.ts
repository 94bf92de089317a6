import { create, find } from '../../shared/dom.js';
import { whenChanged } from '../whenChanged.js';
import type { Documents } from './Documents.js';

/** A field for a shot's name. Emptied, it goes back to the name that it had. */
export function nameField(name: string, rename: (name: string) => unknown): HTMLInputElement {
  const field = create('input', {
    type: 'text',
    className: 'shot-name',
    ariaLabel: 'Name of the shot',
    title: 'Rename',
  });
  field.defaultValue = name;
  field.addEventListener('change', () => {
    field.value = field.defaultValue = field.value.trim() || field.defaultValue;
    field.blur();
    rename(field.value);
  });
  return field;
}

/** Shows the shot's name in the menu bar and on the tab. Returns what keeps it up to date, to call on each frame. */
export function addShotName(documents: Documents): () => void {
  const { title } = document;
  const field = find('.menu').appendChild(nameField('', (name) => documents.rename(documents.current.id, name)));
  return whenChanged(
    () => [documents.current.name],
    () => {
      field.value = field.defaultValue = documents.current.name;
      document.title = `${field.value} · ${title}`;
    },
  );
}
