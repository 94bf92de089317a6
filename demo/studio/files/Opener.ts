import { Box3, Vector3 } from 'three';
import type { Simplifier } from '../authoring/Simplifier.js';
import type { Up } from '../axes.js';
import type { Documents } from '../documents/Documents.js';
import { attempt, tell, working } from '../notices.js';
import type { ShotContent } from '../ShotDocument.js';
import type { Content, Studio } from '../Studio.js';
import { emptyShot, isSample } from '../startingShots.js';
import { fits, type Model, type ModelSource, notedUp, sceneryFor, turnModel } from '../world/scenery.js';
import { checkModel } from './checkModel.js';
import { lineUp, withModelUp } from './lineUp.js';
import { isModel } from './modelKinds.js';
import { findMoves, firstMove, shotOfCameras, shotOfMove } from './moves.js';
import { type Choices, Offer } from './Offer.js';
import { orbitShot } from './orbitShot.js';
import { readModel } from './readModel.js';
import { RouteDialog } from './route/RouteDialog.js';
import { NOTHING } from './shotAlong.js';

/** A move with more waypoints than this is too dense to edit by hand. */
const DENSE = 100;

const isCompanion = ({ name }: File): boolean => /\.(bin|png|jpe?g|webp|avif|ktx2)$/i.test(name);
const isVisible = ({ bounds }: Model): boolean => !bounds.isEmpty();
const nameOf = ({ name }: File): string => name.replace(/(?<=.)\.\w+$/, '');

function describe({ shot, model }: Content): string {
  const count = shot?.path.waypoints.length;
  const parts = [
    count !== undefined && (count || !model) && `${count.toLocaleString('en')} waypoint${count === 1 ? '' : 's'}`,
    model && 'scenery',
  ];
  return parts.filter(Boolean).join(' and ');
}

const opened = (file: File, content: Content): string => `Opened ${file.name} as a new shot: ${describe(content)}.`;

/** The model file that a shot was made of. One with no meshes is kept nowhere else. */
interface Origin {
  readonly id: string;
  readonly model: Model;
  readonly moveIndex: number;
  /** The path's revision, which tells whether it has been edited since. */
  readonly revision: number;
}

/** Opens files into the studio, one after another, each as a new shot, and offers what to make of them. */
export class Opener {
  readonly offer: Offer;
  readonly #studio: Studio;
  readonly #documents: Documents;
  readonly #simplifier: Simplifier;
  #queue = Promise.resolve();
  #origin: Origin | undefined;

  constructor(studio: Studio, documents: Documents, simplifier: Simplifier) {
    this.#studio = studio;
    this.#documents = documents;
    this.#simplifier = simplifier;
    this.offer = new Offer(studio);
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

  get #current(): Origin | undefined {
    return this.#origin?.id === this.#documents.current.id ? this.#origin : undefined;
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
      if (!(await this.#create(move.label, { shot: shotOfMove(move) }))) return;
      this.#remember(model, index);
      this.#offerSimplify();
    });
  }

  /** Gives the scenery another up. */
  setModelUp(up: Up): void {
    this.#changeOnModel('Could not turn the model', (shot, model) => withModelUp(shot, model, up));
  }

  /** Turns a shot from a file with no meshes, as if that had another up. */
  setMoveUp(up: Up): void {
    this.#change('Could not turn the move', ({ path, options }) => {
      const model = this.model as Model;
      const turned = withModelUp({ path, options, notes: { pathOnModel: true } }, model, up);
      this.#remember(turnModel(model, up), this.moveIndex);
      return { ...turned, notes: this.#studio.shot.notes };
    });
  }

  /** Places a camera file's path in the splats by another of its layouts. */
  setLayout(name: string): void {
    this.#changeOnModel('Could not line up the cameras', (shot, model) => {
      const capture = shot.notes?.capture;
      const layout = capture?.layouts.find((layout) => layout.name === name);
      return capture ? lineUp(shot, capture, model, layout) : shot;
    });
  }

  /** Puts an orbit round the model in place of the path. */
  orbit(): void {
    this.#changeOnModel('Could not orbit the model', (_, model) => orbitShot(this.#studio, model));
  }

  /** Changes the shot as one undo step, once nothing else has the studio, unless another shot is on show by then. */
  #change(failure: string, change: (shot: ShotContent) => ShotContent): void {
    const { id } = this.#documents.current;
    const apply = async (): Promise<void> => {
      if (id === this.#documents.current.id) this.#studio.load({ shot: change(this.#copyOfShot()) });
    };
    attempt(failure, () => this.#documents.inTurn(apply));
  }

  #changeOnModel(failure: string, change: (shot: ShotContent, model: Model) => ShotContent): void {
    this.#change(failure, (shot) => change(shot, this.#studio.world.model as Model));
  }

  #copyOfShot(): ShotContent {
    const { path, options, notes } = this.#studio.shot;
    return { path: path.clone(), options, notes };
  }

  #enqueue(file: File, open: () => Promise<unknown>): void {
    this.#queue = this.#queue.then(() => attempt(`Could not open ${file.name}`, open));
  }

  async #openRoute(file: File): Promise<void> {
    if (isCompanion(file))
      throw new Error('images and buffers open only together with their .gltf file. Select them all');
    const { editor, world } = this.#studio;
    const route = await new RouteDialog(file, editor).ask();
    if (!route) return;
    const { notes = {} } = route.shot;
    const { model } = world;
    const isNamed = model !== null && notedUp(notes, model) !== undefined;
    const needsLiningUp = notes.capture && model?.splats && !isNamed;
    const shot = needsLiningUp ? lineUp(route.shot, notes.capture, model) : route.shot;

    // A fly-over needs ground under it, which the model of some earlier shot is not.
    const track = notes.track && new Box3().setFromPoints(notes.track.flat().map((point) => new Vector3(...point)));
    const staysOnModel = isNamed || needsLiningUp || (model && world.shownModel && (!track || fits(track, model)));
    const scenery = staysOnModel ? 'model' : route.isSaved ? sceneryFor(shot.path) : 'bare ground';
    if (!(await this.#create(notes.name?.trim() || nameOf(file), { shot, scenery }))) return;

    const lacking = notes.model && !isNamed ? ` It was made on ${notes.model.name}, so open that too.` : '';
    tell(`${opened(file, { shot })}${lacking} Your other shots are under Recent.`);
    if (route.isRaw) this.#offerSimplify();
  }

  async #openModel(source: ModelSource): Promise<void> {
    const model = await readModel(source, this.#studio.stage.renderer);
    checkModel(model);
    if (isVisible(model)) return this.#openScenery(model);

    const move = firstMove(model);
    const shot = move ? shotOfMove(move) : shotOfCameras(model);
    if (!shot) throw new Error(NOTHING);
    // Its path is in no scenery's coordinates.
    const content = {
      shot: { ...shot, notes: {} },
      scenery: this.#studio.world.shownModel ? 'model' : 'bare ground',
    } as const;
    if (!(await this.#create(nameOf(source.file), content))) return;
    this.#remember(model, move ? 0 : -1);
    tell(`${opened(source.file, content)} Your other shots are under Recent.`);
    this.#offerSimplify();
  }

  async #openScenery(read: Model): Promise<void> {
    const { shot, world } = this.#studio;
    const { file } = read.source;
    const { capture } = shot.notes;
    const isItsModel = notedUp(shot.notes, read) !== undefined;
    const linedUp = capture && read.splats && !isItsModel ? lineUp(shot, capture, read) : undefined;
    const own = linedUp ?? this.#copyOfShot();
    const model = turnModel(read, notedUp(own.notes ?? {}, read) ?? read.up);
    const move = firstMove(model);
    const fromFile = move ? shotOfMove(move) : shotOfCameras(model);

    // The user's own path stays, so that a model can follow its route, or replace an earlier version of itself.
    const hasOwn = own.path.waypoints.length > 0 && !isSample(own.path);
    const isAwaited = (isItsModel || linedUp !== undefined) && !world.model;
    const isUnedited = this.#current?.revision === shot.path.revision;
    const givesWay = fromFile !== undefined && (isUnedited || (move !== undefined && !isItsModel));
    const keeps = hasOwn && !givesWay && (isAwaited || fits(own.path.getBounds(), model));

    const { videoSize } = shot.notes;
    const start = fromFile ?? emptyShot();
    const up = isItsModel ? model.up : read.up;
    const fresh = { ...start, notes: { ...start.notes, videoSize, model: { name: file.name, up } } };
    const content = { model, shot: keeps ? linedUp : fresh };
    if (!(await this.#create(nameOf(file), content))) return;
    if (!keeps && fromFile) this.#remember(model, move ? 0 : -1);

    const use = (other: ShotContent) => () => this.#change('Could not change the path', () => other);
    const choices: Choices = { 'Orbit it': () => this.orbit() };
    if (keeps) choices[fromFile ? 'Use its cameras' : 'Start empty'] = use(fresh);
    else if (hasOwn)
      choices['Keep my path'] = use({ ...own, notes: { ...own.notes, model: { name: file.name, up: model.up } } });
    const reason = givesWay ? 'the file has cameras of its own' : 'it is far from the model, or of another size';
    const fate = keeps ? 'Your path was kept.' : hasOwn ? `Your path was not kept, as ${reason}.` : '';
    this.offer.show(`${opened(file, content)} ${fate || 'Your other shots are under Recent.'}`, choices);
    if (!keeps) this.#offerSimplify();
  }

  /** The turret that someone asked for in one shot does not follow them into the next file. */
  #create(name: string, content: Content): Promise<boolean> {
    const turret = { ...this.#studio.world.turret.settings, shown: undefined };
    return working(`Opening ${name}`, this.#documents.create(name, { ...content, turret }));
  }

  #offerSimplify(): void {
    const { path } = this.#studio.shot;
    if (path.waypoints.length > DENSE && path.length > 0) this.#simplifier.open();
  }

  #remember(model: Model, moveIndex: number): void {
    this.#origin = { id: this.#documents.current.id, model, moveIndex, revision: this.#studio.shot.path.revision };
  }
}
