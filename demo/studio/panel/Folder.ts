import type { Controller, GUI } from 'lil-gui';
import type { PathEditor } from 'three-path-follower/editor';
import { warn } from '../notices.js';
import { readNumber, tidy } from '../values.js';

/** A folder of controls that read and write through functions. Each finished change is one undo step. */
export class Folder {
  readonly gui: GUI;
  readonly #editor: PathEditor;

  constructor(gui: GUI, editor: PathEditor) {
    this.gui = gui;
    this.#editor = editor;
  }

  folder(title: string, open = false): Folder {
    return new Folder(this.gui.addFolder(title).open(open), this.#editor);
  }

  /** A checkbox, a text or number field, or with `choices` a menu. A value that is refused changes nothing. */
  field<Value>(label: string, get: () => Value, set: (value: Value) => void, choices?: readonly Value[]): Controller {
    // A slider is written all through a drag, so only a refusal of the finished value is worth telling.
    let refusal: unknown;
    const write = (value: Value): void => {
      refusal = undefined;
      try {
        set(value);
      } catch (error) {
        refusal = error;
      }
    };
    const show = (): unknown => {
      const value = get();
      return typeof value === 'number' ? tidy(value) : value;
    };
    const holder = Object.defineProperty({} as Record<string, unknown>, label, { get: show, set: write });
    const finish = (): void => {
      if (refusal) {
        this.#editor.cancel();
        warn(`Could not set ${label}`, refusal);
      } else this.#editor.commit();
      refusal = undefined;
    };
    const control = this.gui.add(holder, label, choices as Value[]).onFinishChange(finish);
    const input = control.domElement.querySelector<HTMLInputElement>('input:not([type=checkbox])');
    if (input) {
      this.#takeTyping(control, input, (text) => {
        this.#editor.commit();
        try {
          write((typeof get() === 'number' ? readNumber(text) : text) as Value);
        } catch (error) {
          refusal = error;
        }
        finish();
      });
    }
    return control;
  }

  slider(label: string, [min, max, step]: Range, get: () => number, set: (value: number) => void): Controller {
    const decimals = Math.max(0, -Math.floor(Math.log10(step)));
    return this.field(label, get, set).min(min).max(max).step(step).decimals(decimals);
  }

  button(label: string, action: () => void): Controller {
    return this.gui.add({ action }, 'action').name(label);
  }

  /**
   * lil-gui would write each keystroke, rounded and clamped to the slider's range. Here text counts once it is finished,
   * by Enter or by leaving the field, and exactly as typed.
   */
  #takeTyping(control: Controller, input: HTMLInputElement, enter: (text: string) => void): void {
    let typed = false;
    const listen = <Type extends keyof HTMLElementEventMap>(
      type: Type,
      listener: (event: HTMLElementEventMap[Type]) => void,
    ): void => control.domElement.addEventListener(type, listener, { capture: true });
    listen('input', (event) => {
      event.stopPropagation();
      typed = true;
    });
    listen('blur', () => {
      if (typed) enter(input.value);
      typed = false;
      control.updateDisplay();
    });
    listen('keydown', (event) => {
      const key = event.key?.toLowerCase();
      if (key === 'escape') typed = false;
      if (key === 'escape' || key === 'enter') input.blur();
      // With no typing of its own to undo, the field hands these keys to the editor.
      if (typed || !(event.ctrlKey || event.metaKey) || (key !== 'z' && key !== 'y')) return;
      event.preventDefault();
      input.blur();
      this.#editor[key === 'y' || event.shiftKey ? 'redo' : 'undo']();
    });
  }
}

/** A slider's least value, greatest value and step. */
export type Range = readonly [min: number, max: number, step: number];

/** The functions that read and write a control's value. */
export type Access<Value> = [get: () => Value, set: (value: Value) => void];

/** Access to a plain property. */
export function property<Owner, Key extends keyof Owner>(owner: Owner, key: Key): Access<Owner[Key]> {
  return [() => owner[key], (value) => (owner[key] = value)];
}
