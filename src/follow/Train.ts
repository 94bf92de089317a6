import type { Object3D } from 'three';
import { PathSample } from '../path/PathSample.js';
import { attachBeam } from '../scene/facing.js';
import { ModelAxes } from '../scene/ModelAxes.js';
import { allowForPivot, enterParent } from '../scene/spaces.js';
import type { Shot, Steering } from '../shot/Shot.js';
import type { TimeSample } from '../shot/TimeSample.js';
import { Carriage } from './Carriage.js';
import { Inertia } from './modifiers/Inertia.js';
import type { FollowSettings } from './settings.js';

const place = /* @__PURE__ */ new PathSample();

interface Trailer {
  readonly carriage: Carriage;
  behind: number;
  axes: ModelAxes;
}

/** The objects that run along the path behind a follower's own. */
export class Train {
  readonly #trailers: Trailer[] = [];
  readonly #byObject = new Map<Object3D, Trailer>();
  /** One for each trailer, in the same order. */
  readonly #inertias: Inertia[];

  /** The trailers ease over a step along with the object that has this `inertia`. */
  constructor(inertia: Inertia) {
    this.#inertias = inertia.trailers;
  }

  /** Adds a trailer, or moves one, and returns its index. */
  add(object: Object3D, behind: number, settings: FollowSettings): number {
    this.remove(object);
    const trailer = { carriage: new Carriage(object), behind, axes: fit(object, settings) };
    this.#byObject.set(object, trailer);
    this.#inertias.push(new Inertia(trailer));
    return this.#trailers.push(trailer) - 1;
  }

  remove(object: Object3D): void {
    const trailer = this.#byObject.get(object);
    if (!trailer) return;
    const index = this.#trailers.indexOf(trailer);
    this.#trailers.splice(index, 1);
    this.#inertias.splice(index, 1);
    this.#byObject.delete(object);
  }

  /** Follows a change of `forward` or `orientation`. */
  refit(settings: FollowSettings): void {
    for (const [object, trailer] of this.#byObject) trailer.axes = fit(object, settings);
  }

  /** Puts the trailers from index `first` on behind a sampled time, and returns whether any moved. The path lies in `space`. */
  pull(shot: Shot, time: TimeSample, space: Object3D | null, force: boolean, steering?: Steering, first = 0): boolean {
    let moved = false;
    for (let i = first; i < this.#trailers.length; i++) {
      const { carriage, behind, axes } = this.#trailers[i];
      const { object } = carriage.writer;
      const pose = carriage.begin(force);
      shot.sampleTrailer(time, behind, axes, place, pose, steering);
      if (this.#inertias[i].left > 0) this.#inertias[i].apply(pose, shot.frames.up);
      if (!shot.turns) pose.quaternion.copy(object.quaternion);
      if (space !== object.parent) enterParent(pose, space, object, shot.turns ? axes : undefined);
      allowForPivot(pose, object);
      if (carriage.commit(force)) moved = true;
    }
    return moved;
  }
}

/** Carriages are models like the one that pulls them; a camera or a light has its own nose. */
function fit(object: Object3D, { forward, orientation }: FollowSettings): ModelAxes {
  const own = ModelAxes.of(object);
  const axes = own.forward.z > 0 ? ModelAxes.of(object, forward) : own;
  if (orientation !== 'none') attachBeam(object, axes.forward);
  return axes;
}
