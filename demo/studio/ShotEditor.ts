import { Euler, type PerspectiveCamera } from 'three';
import type { Waypoint, WaypointFields, WaypointInput } from 'three-path-follower';
import { PathEditor, type PathEditorOptions } from 'three-path-follower/editor';
import type { Stage } from '../shared/Stage.js';
import type { Viewpoints } from './authoring/Viewpoints.js';
import { warn } from './notices.js';
import type { ShotDocument } from './ShotDocument.js';

type Change = Parameters<PathEditor['preview']>[0];

/** Seconds for a zoom or a turn that goes nowhere. By its length, it would get next to none. */
const ON_THE_SPOT = 2;

/** The fields that blend through the waypoints which lack them, and what a camera has of each. */
const BLENDED = {
  fov: ({ fov }: PerspectiveCamera): number => fov,
  zoom: ({ zoom }: PerspectiveCamera): number => zoom,
  roll: ({ quaternion }: PerspectiveCamera): number =>
    +(-new Euler().setFromQuaternion(quaternion, 'YXZ').z).toFixed(9) + 0,
};

const isAimed = ({ quaternion, lookAt }: Change): boolean => Boolean(quaternion ?? lookAt);
/** Whether someone chose a waypoint as a view, and not only as a place to pass. */
const isView = ({ name, fov }: Waypoint): boolean => name !== undefined || fov !== undefined;

/** What the editor needs of the rest of the studio. */
interface Surroundings {
  readonly stage: Stage;
  readonly shot: ShotDocument;
  readonly viewpoints: Viewpoints;
  /** The waypoint for what the editor's camera sees. */
  readView(): WaypointFields;
}

/** The path's editor, with the studio's two rules: an edit changes only what was edited, and is kept only if the shot still plays. */
export class ShotEditor extends PathEditor {
  readonly #studio: Surroundings;
  /** While it is set, what has changed so far is part of the next step. */
  #isPreparing = false;

  constructor(studio: Surroundings, options: PathEditorOptions) {
    super(studio.shot.path, studio.stage.camera, studio.stage.renderer.domElement, options);
    this.#studio = studio;
  }

  override preview(fields: Change): void {
    const index = this.selected;
    if (index === null) return;
    this.#pinOthers(fields, index);
    super.preview(fields);
    if (!isAimed(fields) && !(fields.fov ?? fields.zoom ?? fields.roll)) return;
    for (const stop of [index, index + 1])
      if (this.#needsTime(stop - 1, this.path.waypoints[stop])) this.path.setWaypoint(stop, { duration: ON_THE_SPOT });
  }

  override add(waypoint: WaypointInput): void {
    this.commit();
    this.#isPreparing = true;
    try {
      this.#pinOthers(waypoint as Change);
      super.add(waypoint);
    } finally {
      this.#isPreparing = false;
    }
  }

  override addFromView(): void {
    const view = this.#studio.readView();
    const previous = this.selected ?? this.path.waypoints.length - 1;
    this.add({ ...view, duration: this.#needsTime(previous, view as Waypoint) ? ON_THE_SPOT : undefined });
  }

  override setFromView(): void {
    this.set({ roll: null, ...this.#studio.readView() });
  }

  override commit(): void {
    if (this.#isPreparing) return;
    try {
      this.#studio.shot.rehearse();
    } catch (error) {
      this.cancel();
      warn('That change was not kept', error);
    }
    super.commit();
  }

  /** Whether a waypoint that follows the one at `previous` is at the same place, with nothing to say how long that takes. */
  #needsTime(previous: number, waypoint: Waypoint | undefined): boolean {
    const { waypoints } = this.path;
    if (!waypoint || !waypoints[previous]?.position.equals(waypoint.position)) return false;
    return !waypoint.duration && !waypoint.cut && waypoints.every(({ time }) => time === undefined);
  }

  /** Gives the other views what they show now of each field that is about to be set, or it would spread to them. */
  #pinOthers(fields: Change, edited?: number): void {
    const { waypoints } = this.path;
    const { viewpoints, shot } = this.#studio;
    const names = (Object.keys(BLENDED) as (keyof typeof BLENDED)[]).filter((name) => fields[name] != null);
    const turnsFromPath = isAimed(fields) && shot.follower.orientation === 'path' && !shot.options.orientation;
    if (!names.length && !turnsFromPath) return;
    const hasViews = waypoints.filter(isView).length > 1;
    const pinned = waypoints.map((waypoint, index) => {
      const isEnd = index === 0 || index === waypoints.length - 1;
      if (index === edited || (hasViews && !isEnd && !isView(waypoint))) return waypoint;
      // A quaternion or an up has its own roll.
      const lacking = names.filter(
        (name) => waypoint[name] === undefined && !(name === 'roll' && (waypoint.quaternion ?? waypoint.up)),
      );
      if (!lacking.length && !turnsFromPath) return waypoint;
      const present = lacking.map((name) => [name, BLENDED[name](viewpoints.cameraAt(index))]);
      return { ...waypoint, ...Object.fromEntries(present), ...(turnsFromPath && { lookAt: 'ahead' }) };
    });
    if (pinned.some((waypoint, index) => waypoint !== waypoints[index])) this.path.setWaypoints(pinned);
  }
}
