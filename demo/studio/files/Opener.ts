import { WaypointPath } from 'three-path-follower';
import { waypointsFromClip } from 'three-path-follower/formats';
import { attempt, tell } from '../notices.js';
import type { ShotContent, ShotOptions } from '../ShotDocument.js';
import type { Content, Studio } from '../Studio.js';
import type { Axes } from './axes.js';
import { isModel } from './modelKinds.js';
import { camerasIn, findMoves, isCamera, type Move } from './moves.js';
import { readShot, shotAlong } from './readShot.js';

const isCompanion = ({ name }: File): boolean => /\.(bin|png|jpe?g|webp|avif|ktx2)$/i.test(name);

const shotOf = ({ clip, object }: Move): ShotContent => shotAlong(new WaypointPath(waypointsFromClip(clip, object)));

function describe({ shot, model }: Content): string {
  const count = shot?.path.waypoints.length;
  const parts = [shot && `${count?.toLocaleString('en')} waypoint${count === 1 ? '' : 's'}`, model && 'scenery'];
  return parts.filter(Boolean).join(' and ');
}

/** Opens files into the studio, one after another, each as an undo step of its own. */
export class Opener {
  axes: Axes = { zUp: false, nose: '−Z (camera)' };
  /** What the last glTF file animates, and which of those moves was opened. */
  moves: readonly Move[] = [];
  moveIndex = -1;
  readonly #studio: Studio;
  #queue = Promise.resolve();
  /** The last file opened, and the state that it left the shot in. */
  #last: { file: File; companions: File[]; revision: number; options: ShotOptions } | undefined;

  constructor(studio: Studio) {
    this.#studio = studio;
  }

  open(files: readonly File[]): void {
    const companions = files.some(isModel) ? files.filter(isCompanion) : [];
    // Models go first, so that a shot that comes with one is not replaced by the model's own camera.
    const ordered = [...files.filter(isModel), ...files.filter((file) => !isModel(file) && !companions.includes(file))];
    for (const file of ordered) this.#enqueue(file, companions);
  }

  /** Changes how files are read. The last one is read again, unless the shot has been edited since. */
  setAxes(change: Partial<Axes>): void {
    this.axes = { ...this.axes, ...change };
    const last = this.#last;
    const { path, options } = this.#studio.shot;
    if (last?.revision === path.revision && last.options === options) this.#enqueue(last.file, last.companions);
    else tell('This applies to the next file that you open.');
  }

  openMove(index: number): void {
    if (index >= 0) this.#studio.load({ shot: shotOf(this.moves[index]) });
    this.moveIndex = index;
  }

  #enqueue(file: File, companions: File[]): void {
    const open = async (): Promise<void> => {
      if (isCompanion(file)) throw new Error('images and buffers open only together with their .gltf file');
      const content = isModel(file)
        ? await this.#readGltf(file, companions)
        : { shot: await readShot(file, this.axes) };
      this.#studio.load(content);
      if (!isModel(file)) this.moveIndex = -1;
      const { path, options } = this.#studio.shot;
      this.#last = { file, companions, revision: path.revision, options };
      tell(`Opened ${file.name}: ${describe(content)}. Undo goes back.`);
    };
    this.#queue = this.#queue.then(() => attempt(`Could not open ${file.name}`, open));
  }

  /** Meshes become the scenery. The shot is a camera's move, or with no meshes, any move or the still cameras. */
  async #readGltf(file: File, companions: File[]): Promise<Content> {
    const { readModel } = await import('./readModel.js');
    const model = await readModel({ file, companions, zUp: this.axes.zUp }, this.#studio.stage.renderer);
    const visible = !model.bounds.isEmpty();
    const moves = findMoves(model);
    const follows = moves.length > 0 && (isCamera(moves[0].object) || !visible);
    let shot: ShotContent | undefined;
    if (follows) shot = shotOf(moves[0]);
    else if (!visible) shot = shotAlong(new WaypointPath(camerasIn(model.root)));
    this.moves = moves;
    this.moveIndex = follows ? 0 : -1;
    return { shot, model: visible ? model : undefined };
  }
}
