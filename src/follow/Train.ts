import type { Object3D } from 'three';
import { attachBeam } from '../scene/facing.js';
import { ModelAxes } from '../scene/ModelAxes.js';
import { PoseWriter } from '../scene/PoseWriter.js';
import type { Shot } from './Shot.js';
import type { FollowSettings } from './settings.js';
import type { Moment } from './timing/Moment.js';

interface Trailer {
  readonly mount: PoseWriter;
  readonly behind: number;
  nose: ModelAxes;
}

/** The objects that run along the path behind a follower's own. */
export class Train {
  #trailers: Trailer[] = [];

  add(object: Object3D, behind: number, settings: FollowSettings): void {
    this.remove(object);
    this.#trailers.push({ mount: new PoseWriter(object), behind, nose: ModelAxes.of(object) });
    this.refit(settings);
  }

  remove(object: Object3D): void {
    this.#trailers = this.#trailers.filter(({ mount }) => mount.object !== object);
  }

  /** Follows a change of `forward`. Carriages are models like the one that pulls them; a camera or a light has its own nose. */
  refit({ forward, orientation }: FollowSettings): void {
    for (const trailer of this.#trailers) {
      const { object } = trailer.mount;
      const own = ModelAxes.of(object);
      trailer.nose = own.forward.z > 0 ? ModelAxes.of(object, forward) : own;
      if (orientation !== 'none') attachBeam(object, trailer.nose.forward);
    }
  }

  /** Puts the trailers behind a posed moment, and returns whether any moved. The path lies in `space`. */
  pull(shot: Shot, moment: Moment, space: Object3D | null, insists: boolean): boolean {
    let moved = false;
    for (let i = 0; i < this.#trailers.length; i++) {
      const trailer = this.#trailers[i];
      const { mount } = trailer;
      const { object } = mount;
      const pose = mount.begin(insists);
      shot.trail(moment, trailer, pose);
      if (!shot.turns) pose.quaternion.copy(object.quaternion);
      if (space !== object.parent) mount.enterParent(pose, space, shot.turns ? trailer.nose : undefined);
      if (object.pivot) mount.allowForPivot(pose, object.pivot);
      if (mount.commit(insists)) moved = true;
    }
    return moved;
  }
}
