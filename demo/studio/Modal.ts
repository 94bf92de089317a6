import type { PathEditor } from 'three-path-follower/editor';
import { create } from '../shared/dom.js';
import './modal.css';

/** A dialog with a title, a body that scrolls and a footer. While it is open, no key edits the path behind it. */
export class Modal {
  readonly element: HTMLDialogElement;
  readonly #title = create('h2');
  readonly #editor: PathEditor;

  constructor(id: string, editor: PathEditor, body: Node[], footer: Node[]) {
    this.#editor = editor;
    const parts = [this.#title, create('div', { className: 'body' }, ...body), create('footer', {}, ...footer)];
    this.element = document.body.appendChild(create('dialog', { id, className: 'card modal' }, ...parts));
    this.element.addEventListener('close', () => (editor.enabled = !document.querySelector('dialog[open]')));
  }

  show(title: string): void {
    this.element.ariaLabel = this.#title.textContent = title;
    this.#editor.enabled = false;
    this.element.showModal();
  }
}
