import { WaypointPath } from 'three-path-follower';
import { waypointsFromClip } from 'three-path-follower/formats';
import type { Documents } from '../documents/Documents.js';
import { attempt, tell, working } from '../notices.js';
import type { ShotContent } from '../ShotDocument.js';
import type { Content, Studio } from '../Studio.js';
import { emptyShot, isSample } from '../startingShots.js';
import { fits, type Model, type ModelSource, type UpAxis } from '../world/scenery.js';
import { isModel } from './modelKinds.js';
import { camerasIn, findMoves, isCamera, type Move } from './moves.js';
import { readModel } from './readModel.js';
import { RouteDialog } from './route/RouteDialog.js';
import { shotAlong } from './shotAlong.js';

const isCompanion = ({ name }: File): boolean => /\.(bin|png|jpe?g|webp|avif|ktx2)$/i.test(name);
const isVisible = ({ bounds }: Model): boolean => !bounds.isEmpty();

const nameOf = ({ name }: File): string => name.replace(/(?<=.)\.\w+$/, '');
const shotOf = ({ clip, object }: Move): ShotContent => shotAlong(new WaypointPath(waypointsFromClip(clip, object)));

function describe({ shot, model }: Content): string {
  const count = shot?.path.waypoints.length;
  const parts = [
    count !== undefined && (count || !model) && `${count.toLocaleString('en')} waypoint${count === 1 ? '' : 's'}`,
    model && 'scenery',
  ];
  return parts.filter(Boolean).join(' and ');
}

/** Meshes become the scenery. The shot is a camera's move, or with no meshes, any move or the still cameras. */
function contentOf(model: Model, move = findMoves(model).at(0)): Content {
  if (isVisible(model)) return { model, shot: move && isCamera(move.object) ? shotOf(move) : undefined };
  return { shot: move ? shotOf(move) : shotAlong(new WaypointPath(camerasIn(model.root))) };
}

/** Opens files into the studio, one after another, each as a new shot. */
export class Opener {
  readonly #studio: Studio;
  readonly #documents: Documents;
  #queue = Promise.resolve();
  /** The model file that a shot was made of, and which of its moves. One with no meshes is kept nowhere else. */
  #opened: { id: string; model: Model; moveIndex?: number } | undefined;

  constructor(studio: Studio, documents: Documents) {
    this.#studio = studio;
    this.#documents = documents;
  }

  /** The model file behind the shot or its scenery. */
  get model(): Model | null {
    const opened = this.#current?.model;
    return opened && !isVisible(opened) ? opened : this.#studio.world.model;
  }

  /** Which of the model's moves the shot was made of, or −1. */
  get moveIndex(): number {
    return this.#current?.moveIndex ?? -1;
  }

  get #current(): { model: Model; moveIndex?: number } | undefined {
    return this.#opened?.id === this.#documents.current.id ? this.#opened : undefined;
  }

  open(files: readonly File[]): void {
    const companions = files.some(isModel) ? files.filter(isCompanion) : [];
    // Models go first, so that they are the scenery for a route that comes with them.
    for (const file of files.filter(isModel)) this.#enqueue(file, () => this.#openModel({ file, companions }));
    for (const file of files)
      if (!isModel(file) && !companions.includes(file)) this.#enqueue(file, () => this.#openRoute(file));
  }

  /** Makes a new shot of one of the model's moves. */
  openMove(index: number): void {
    const { model } = this;
    if (!model || index < 0) return;
    this.#enqueue(model.source.file, async () => {
      const move = findMoves(model)[index];
      if (await this.#documents.create(move.label, { shot: shotOf(move) })) this.#remember(model, index);
    });
  }

  /** Makes the shot again from a file with no meshes, with another axis up, as an undo step. */
  setModelUp(up: UpAxis): void {
    const source = this.model?.source;
    if (!source) return;
    this.#enqueue(source.file, async () => {
      const model = await readModel({ ...source, up }, this.#studio.stage.renderer);
      this.#studio.load(contentOf(model, findMoves(model)[this.moveIndex]));
      this.#remember(model, this.moveIndex);
    });
  }

  #enqueue(file: File, open: () => Promise<unknown>): void {
    this.#queue = this.#queue.then(() => attempt(`Could not open ${file.name}`, open));
  }

  async #openRoute(file: File): Promise<void> {
    if (isCompanion(file))
      throw new Error('images and buffers open only together with their .gltf file. Select them all');
    const shot = await new RouteDialog(file, this.#studio.editor).ask();
    if (shot) await this.#create(file, { shot });
  }

  async #openModel(source: ModelSource): Promise<void> {
    const { shot, stage } = this.#studio;
    const model = await readModel(source, stage.renderer);
    const content = contentOf(model);
    const moveIndex = content.shot && findMoves(model).length ? 0 : -1;
    // The user's own path stays, so that a model can follow its route, or replace an earlier version of itself.
    const keepsPath = !isSample(shot.path) && fits(shot.path, model);
    const start = content.shot ?? (keepsPath ? undefined : emptyShot());
    if (await this.#create(source.file, { ...content, shot: start })) this.#remember(model, moveIndex);
  }

  async #create(file: File, content: Content): Promise<boolean> {
    const created = await working(`Opening ${file.name}`, this.#documents.create(nameOf(file), content));
    if (created) tell(`Opened ${file.name} as a new shot: ${describe(content)}. Your other shots are under Recent.`);
    return created;
  }

  #remember(model: Model, moveIndex: number): void {
    this.#opened = { id: this.#documents.current.id, model, moveIndex };
  }
}
