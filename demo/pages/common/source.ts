import { create } from '../../shared/dom.js';

/** The text of every page's files, each fetched when it is first shown. */
const FILES = import.meta.glob<string>(['../*/*.{ts,tsx}', '!../common/*'], { query: '?raw', import: 'default' });

/** The recipe comes first, then the file that runs it, and then the scenery. */
const rank = (name: string): number => (name.startsWith('recipe.') ? 0 : name.startsWith('main.') ? 1 : 2);

/** Adds a panel with the files of `pages/folder`, and a button in `menu` that opens it. So does `#code` in the address. */
export function addSource(menu: HTMLElement, folder: string): void {
  const prefix = `../${folder}/`;
  const names = Object.keys(FILES)
    .filter((path) => path.startsWith(prefix))
    .map((path) => path.slice(prefix.length))
    .sort((a, b) => rank(a) - rank(b));

  const picker = create('select', { className: 'button', ariaLabel: 'File' }, ...names.map((name) => new Option(name)));
  const copy = create('button', { type: 'button', className: 'button' }, 'Copy');
  const code = create('code');
  const listing = create('pre', { tabIndex: 0 }, code);
  const header = create('header', {}, picker, create('span', {}, `demo/pages/${folder}`), copy);
  const panel = create('aside', { className: 'source', ariaLabel: 'Source code', hidden: true }, header, listing);
  const toggle = create('button', { type: 'button', className: 'button', ariaExpanded: 'false' }, 'Code');
  menu.append(toggle);
  menu.after(panel);

  async function showFile(): Promise<void> {
    const name = picker.value;
    const [text, { highlight }] = await Promise.all([FILES[prefix + name](), import('./highlight.js')]);
    if (name !== picker.value) return;
    code.innerHTML = highlight(text);
    listing.scrollTo(0, 0);
    copy.textContent = 'Copy';
  }

  picker.addEventListener('change', showFile);
  copy.addEventListener('click', async () => {
    getSelection()?.selectAllChildren(code);
    await navigator.clipboard.writeText(code.textContent);
    copy.textContent = 'Copied';
  });
  toggle.addEventListener('click', () => {
    panel.hidden = !panel.hidden;
    toggle.ariaExpanded = `${!panel.hidden}`;
    if (!code.hasChildNodes()) showFile();
  });
  if (location.hash === '#code') toggle.click();
}
