import { Output } from '../play/Output.js';
import { PoseHistory, SHORTEST_FRAME } from '../scene/PoseHistory.js';

/** An output that can be handed over. It notes how the object is moving, so that a hand-over can go on from there. */
export class LentOutput extends Output {
  readonly history = new PoseHistory();
  protected override draft = this.history.draft;

  override endFrame(delta: number): void {
    if (delta > SHORTEST_FRAME) this.#record(delta);
  }

  override halt(): void {
    if (!(this.borrower || this.isReturning)) this.#record(0);
  }

  protected override isInPlace(turns: boolean): boolean {
    return this.isReturning || super.isInPlace(turns);
  }

  #record(delta: number): void {
    if (this.shown !== this.draft || this.borrower || !delta) this.writer.read(this.draft);
    this.history.commit(delta);
    this.draft = this.history.draft;
  }
}
