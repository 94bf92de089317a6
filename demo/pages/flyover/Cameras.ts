import { Vector3 } from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import { Director } from 'three-path-follower';
import type { Stage } from '../../shared/Stage.js';
import type { Outing } from './Outing.js';
import { SHOT_SECONDS } from './recipe.js';

type View = 'chase' | 'trackside' | 'map';
export type CameraMode = View | 'cuts';

/** The shots that `'cuts'` goes through. */
const SEQUENCE = ['chase', 'chase', 'trackside', 'chase', 'map'] as const;

/** Cuts between an outing's cameras, and a map view that the visitor can orbit. */
export class Cameras {
  mode: CameraMode = 'cuts';
  readonly #stage: Stage;
  readonly #controls: OrbitControls;
  readonly #director: Director;
  #shot: View | undefined;
  #outing: Outing | undefined;

  /** `onOrbit` is called when the visitor takes hold of the map. */
  constructor(stage: Stage, onOrbit: () => void) {
    this.#stage = stage;
    this.#controls = new OrbitControls(stage.camera, stage.renderer.domElement);
    Object.assign(this.#controls, { maxPolarAngle: 1.45, screenSpacePanning: false });
    this.#controls.addEventListener('start', onOrbit);
    this.#director = new Director(stage.camera, { controls: this.#controls, framedFor: 1.2 });
  }

  /** Cuts to the present shot afresh, which undoes any orbiting of the map. */
  recut(): void {
    this.#shot = undefined;
  }

  /** Call it after the outing has moved. */
  update(outing: Outing, delta: number): void {
    const turn = Math.floor(outing.flyover.ride.time / SHOT_SECONDS) % SEQUENCE.length;
    const shot = this.mode === 'cuts' ? SEQUENCE[turn] : this.mode;
    if (shot !== this.#shot || outing !== this.#outing) this.#cutTo(shot, outing);
    this.#director.update(delta);
    if (!this.#controls.enabled) return;
    // Orbit controls know nothing of hills.
    const { position } = this.#stage.camera;
    position.y = Math.max(position.y, outing.terrain.getHeight(position.x, position.z) + outing.size / 30);
    this.#controls.update();
  }

  #cutTo(shot: View, outing: Outing): void {
    const { flyover, fit, size } = outing;
    this.#shot = shot;
    this.#outing = outing;
    if (shot !== 'map') {
      this.#director.play(flyover.cameras[shot]);
      return;
    }
    Object.assign(this.#controls, { minDistance: size / 10, maxDistance: 4 * size });
    const lookAt = fit.getBounds().getCenter(new Vector3());
    const position = new Vector3(-0.1, 1.15, 1.15).multiplyScalar(size).add(lookAt);
    this.#director.flyTo({ position, lookAt, fov: 45 }, { duration: 0 });
  }
}
