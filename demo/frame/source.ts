import { create } from '../shared/dom.js';
import { highlight } from './highlight.js';

export interface Example {
  readonly name: string;
  /** The text of every file that it needs, by its path in the download. The recipe comes first. */
  readonly files: Record<string, string>;
}

/** Saves the example as a project. It is fetched first, as a plain link could not say that it had failed. */
async function download(name: string): Promise<void> {
  const response = await fetch(`downloads/${name}.zip`);
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  const href = URL.createObjectURL(await response.blob());
  create('a', { href, download: `${name}.zip` }).click();
  // Some browsers read it only after the click has returned.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** Adds a panel with the example's files, and a button in `menu` that opens it. So does `#code` in the address. */
export function addSource(menu: HTMLElement, { name, files }: Example): void {
  const createButton = (label: string): HTMLButtonElement =>
    create('button', { type: 'button', className: 'button' }, label);
  const [toggle, copy, save] = ['Code', 'Copy', 'Download'].map(createButton);
  const options = Object.keys(files).map((path) => new Option(path.replace(`pages/${name}/`, ''), path));
  const picker = create('select', { className: 'button', ariaLabel: 'File' }, ...options);
  const howToRun = 'The download is a whole project. Unzip it, and run: npm install && npm start';
  const note = create('p', { ariaLive: 'polite' });
  const code = create('code');
  const listing = create('pre', { tabIndex: 0 }, code);
  const header = create('header', {}, picker, copy, save);
  const panel = create('aside', { className: 'source', ariaLabel: 'Source code', hidden: true }, header, note, listing);
  toggle.ariaExpanded = 'false';
  menu.append(toggle);
  menu.after(panel);

  function showFile(): void {
    code.innerHTML = highlight(picker.value, files[picker.value]);
    listing.scrollTo(0, 0);
    copy.textContent = 'Copy';
    note.textContent = howToRun;
  }

  picker.addEventListener('change', showFile);
  copy.addEventListener('click', async () => {
    getSelection()?.selectAllChildren(code);
    try {
      await navigator.clipboard.writeText(code.textContent);
      copy.textContent = 'Copied';
    } catch {
      note.textContent = 'The browser would not copy the file. It is selected, so you can copy it yourself.';
    }
  });
  save.addEventListener('click', async () => {
    save.disabled = true;
    note.textContent = `Fetching ${name}.zip…`;
    note.textContent = await download(name).then(
      () => howToRun,
      (error) => `Could not fetch ${name}.zip (${error.message}). Check your connection, and try again.`,
    );
    save.disabled = false;
  });
  toggle.addEventListener('click', () => {
    panel.hidden = !panel.hidden;
    toggle.ariaExpanded = `${!panel.hidden}`;
    if (!code.hasChildNodes()) showFile();
  });
  if (location.hash === '#code') toggle.click();
}
