import { create } from '../shared/dom.js';

/** A button in the page's style. */
export const button = (label: string, onclick: () => unknown): HTMLButtonElement =>
  create('button', { type: 'button', className: 'button', onclick }, label);
