import { create } from '../../shared/dom.js';
import { button } from '../button.js';
import { Modal } from '../Modal.js';
import { attempt, explain } from '../notices.js';
import type { Studio } from '../Studio.js';
import { emptyShot, sampleShot } from '../startingShots.js';
import type { Documents } from './Documents.js';
import { nameField } from './nameField.js';
import type { Summary } from './Shelf.js';
import './documents.css';

const WHERE = 'Shots stay in this browser until you delete them. A private window forgets them when it closes.';

const dates = new Intl.DateTimeFormat(undefined, { dateStyle: 'medium', timeStyle: 'short' });

/** The list of stored shots, to open, rename, download or delete. */
export class RecentDialog {
  readonly #documents: Documents;
  readonly #modal: Modal;
  readonly #list = create('ul');
  readonly #note = create('p');

  constructor({ editor }: Studio, documents: Documents) {
    this.#documents = documents;
    const sample = button('New from the sample', () =>
      this.#leave('Could not load the sample', () =>
        documents.create('Sample shot', { shot: sampleShot(), scenery: 'ruins', model: null }),
      ),
    );
    const close = button('Close', () => this.#modal.element.close());
    this.#modal = new Modal('recent-shots', editor, [this.#list], [this.#note, sample, close]);
  }

  async open(): Promise<void> {
    await this.#fill();
    this.#say(WHERE);
    this.#modal.show('Recent shots');
  }

  async #fill(): Promise<void> {
    const cards = (await this.#documents.list()).map((summary) => this.#card(summary));
    this.#list.replaceChildren(...(cards.length ? cards : [create('li', {}, 'A shot appears here once you edit it.')]));
  }

  #card(summary: Summary): HTMLElement {
    const documents = this.#documents;
    const { id, thumbnail, time } = summary;
    const isCurrent = id === documents.current.id;
    const name = nameField(summary.name, (name) => this.#try('Could not rename it', () => documents.rename(id, name)));
    const open = button('', () => this.#leave(`Could not open “${name.value}”`, () => documents.open(id)));
    open.ariaLabel = `Open ${summary.name}`;
    open.append(thumbnail ? create('img', { src: thumbnail, alt: '' }) : 'Cannot be read');
    const save = button('Download', () =>
      this.#try('Could not download it', () => documents.download({ ...summary, name: name.value })),
    );
    const remove = button('Delete', async () => {
      if (!confirm(`Delete “${name.value}”? This cannot be undone.`)) return;
      await this.#try(`Could not delete “${name.value}”`, () =>
        documents.delete(id, { shot: emptyShot(), model: null }),
      );
      await this.#fill();
    });
    const when = create('p', {}, isCurrent ? 'Open now' : dates.format(time));
    return create('li', { ariaCurrent: String(isCurrent) }, open, name, when, save, remove);
  }

  #leave(failure: string, action: () => Promise<unknown>): Promise<void> {
    this.#modal.element.close();
    return attempt(failure, action);
  }

  /** The page's notices are behind the dialog, so it shows failures itself. */
  async #try(failure: string, action: () => Promise<void>): Promise<void> {
    try {
      await action();
      this.#say(WHERE);
    } catch (error) {
      this.#say(`${failure}: ${explain(error)}`, 'alert');
      await this.#fill();
    }
  }

  #say(textContent: string, role: string | null = null): void {
    Object.assign(this.#note, { textContent, role });
  }
}
