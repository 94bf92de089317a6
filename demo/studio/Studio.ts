import type { WaypointFields } from 'three-path-follower';
import type { Stage } from '../shared/Stage.js';
import { viewOfEditor } from './authoring/sight.js';
import { Viewpoints } from './authoring/Viewpoints.js';
import { Ghost } from './Ghost.js';
import type { ShotNotes } from './notes.js';
import { type ShotContent, ShotDocument, type ShotOptions } from './ShotDocument.js';
import { ShotEditor } from './ShotEditor.js';
import { Views } from './Views.js';
import { type Model, notedUp, type Scenery, sceneryFor } from './world/scenery.js';
import type { TurretSettings } from './world/Turret.js';
import { World } from './world/World.js';

/** What a file, or the last visit, brings to the studio. Whatever it leaves out stays as it is. */
export interface Content {
  readonly shot?: ShotContent;
  /** Null takes the model away. */
  readonly model?: Model | null;
  readonly scenery?: Scenery;
  readonly turret?: TurretSettings;
}

/** All that undo covers besides the path. */
interface State {
  readonly options: ShotOptions;
  readonly notes: ShotNotes;
  readonly scenery: Scenery;
  readonly model: Model | null;
  readonly turret: TurretSettings;
  /** Which load the shot came from. When undo crosses from one to another, the view is framed again. */
  readonly origin: number;
}

/** The shot, the world round it, and the editor and views on both. */
export class Studio {
  readonly stage: Stage;
  readonly shot = new ShotDocument();
  readonly ghost = new Ghost(this.shot.path);
  readonly viewpoints = new Viewpoints(this.shot);
  readonly world: World;
  readonly editor: ShotEditor;
  readonly views: Views;
  #origin = 0;

  constructor(stage: Stage) {
    const { shot, ghost } = this;
    this.stage = stage;
    this.world = new World(stage, shot);
    const extra = { save: () => this.#save(), restore: (state: State) => this.#restore(state) };
    this.editor = new ShotEditor(this, { keys: window, extra });
    this.views = new Views(stage, shot, this.world);
    for (const { helper } of [this.editor, ghost]) this.views.addHelper(helper);
  }

  /** The waypoint for what the editor's camera sees. */
  readView(): WaypointFields {
    return viewOfEditor(this.stage, this.world);
  }

  /** Takes on new content as one undo step, and frames it. */
  load({ shot, model, scenery, turret }: Content): void {
    const { editor, world } = this;
    editor.select(null);
    editor.commit();
    if (shot) this.shot.load(shot);
    if (turret) world.turret.restore(turret);
    // Another model may be of quite another size.
    if (model && !shot && !notedUp(this.shot.notes, model))
      this.shot.notes = { ...this.shot.notes, clearance: undefined };
    // A model stays the scenery for any shot that is opened after it.
    world.setScenery(
      scenery ?? (model || (model === undefined && world.shownModel) ? 'model' : sceneryFor(this.shot.path)),
      model,
    );
    this.#origin++;
    if (model && !shot) this.views.frame(model.bounds);
    else this.frame();
    editor.commit();
  }

  /** Brings the whole path into the editor's view, or the model while there is no path to see. */
  frame(): void {
    const { shot, views, world } = this;
    world.fit();
    views.frame(shot.path.length ? shot.path.getBounds() : (world.shownBounds ?? shot.path.getBounds()));
  }

  update(delta: number): void {
    const { editor, shot, views, world } = this;
    // An empty shot has nothing to ride.
    views.riding &&= shot.path.waypoints.length > 0;
    // There is no gizmo to see while riding, so a drag would edit blind.
    editor.helper.visible = !views.riding;
    shot.update(delta);
    world.update(delta);
    this.ghost.update();
  }

  #save(): State {
    const { scenery, model, turret } = this.world;
    const { options, notes } = this.shot;
    return { options, notes, scenery, model, turret: turret.settings, origin: this.#origin };
  }

  #restore({ options, notes, scenery, model, turret, origin }: State): void {
    const { shot, world } = this;
    if (options !== shot.options) shot.options = options;
    shot.notes = notes;
    if (scenery !== world.scenery || model !== world.model) world.setScenery(scenery, model);
    world.turret.settings = turret;
    if (origin !== this.#origin) this.frame();
    this.#origin = origin;
  }
}
