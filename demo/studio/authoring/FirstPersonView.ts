import { Euler, MathUtils, type PerspectiveCamera, Vector3 } from 'three';
import type { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import { isTaken } from './focus.js';

/** Right, up and forward, by the key's place on the keyboard. */
const KEYS: Record<string, Vector3 | undefined> = {
  KeyW: new Vector3(0, 0, 1),
  KeyS: new Vector3(0, 0, -1),
  KeyA: new Vector3(-1, 0, 0),
  KeyD: new Vector3(1, 0, 0),
  KeyQ: new Vector3(0, -1, 0),
  KeyE: new Vector3(0, 1, 0),
};
/** Left and up. The arrows turn only while they have no waypoint to nudge. */
const TURNS: Record<string, readonly [number, number] | undefined> = {
  KeyZ: [1, 0],
  KeyX: [-1, 0],
  KeyG: [0, 1],
  KeyB: [0, -1],
  ArrowLeft: [1, 0],
  ArrowRight: [-1, 0],
  ArrowUp: [0, 1],
  ArrowDown: [0, -1],
};
/** Radians a second, and the most radians up or down. */
const KEY_TURN = 0.8;
const STEEPEST = 1.55;
/** In scene radii a second. A tap is slow enough for a doorway, and a held key gathers speed. */
const SPEED = { first: 0.05, top: 0.4, secondsToTop: 2, withShift: 3 };
/** How far ahead the controls' target is kept, in scene radii. It sets the pace of the wheel and of panning. */
const LEAD = 0.2;
const TURN_SPEED = 0.3;

const wish = new Vector3();
const angles = new Euler(0, 0, 0, 'YXZ');
const facing = new Vector3();

/** The editor's view in the first person: keys fly and turn it, and a drag turns it on the spot where it would else orbit. */
export class FirstPersonView {
  readonly #camera: PerspectiveCamera;
  readonly #orbit: OrbitControls;
  readonly #sceneRadius: () => number;
  readonly #held = new Set<string>();
  readonly #position = new Vector3();
  readonly #direction = new Vector3();
  #active = false;
  #hurried = false;
  #secondsHeld = 0;

  constructor(camera: PerspectiveCamera, orbit: OrbitControls, sceneRadius: () => number) {
    this.#camera = camera;
    this.#orbit = orbit;
    this.#sceneRadius = sceneRadius;
    const onKey = (event: KeyboardEvent): void => {
      this.#hurried = event.shiftKey;
      // macOS sends no keyup while ⌘ is down.
      if (event.ctrlKey || event.metaKey || event.altKey) this.#held.clear();
      else if (event.type === 'keyup') this.#held.delete(event.code);
      else if ((KEYS[event.code] ?? TURNS[event.code]) && !isTaken(event.key, event.target as Element))
        this.#held.add(event.code);
    };
    for (const type of ['keydown', 'keyup'] as const) window.addEventListener(type, onKey, { capture: true });
    window.addEventListener('blur', () => this.#held.clear());
    orbit.addEventListener('change', () => {
      if (!this.#active) return;
      if (camera.getWorldDirection(facing).distanceTo(this.#direction) > 1e-6) camera.position.copy(this.#position);
      this.enter();
    });
  }

  /** Takes over from wherever the camera is. */
  enter(): void {
    this.#active = true;
    this.#position.copy(this.#camera.position);
    this.#camera.getWorldDirection(this.#direction);
    this.#orbit.target.copy(this.#position).addScaledVector(this.#direction, LEAD * this.#sceneRadius());
    this.#orbit.rotateSpeed = TURN_SPEED;
  }

  /** Lets a drag orbit again. */
  leave(): void {
    this.#active = false;
    this.#orbit.rotateSpeed = 1;
  }

  update(delta: number, arrowsTurn: boolean): void {
    const camera = this.#camera;
    const step = KEY_TURN * delta * (this.#hurried ? SPEED.withShift : 1);
    wish.setScalar(0);
    let isTurning = false;
    angles.setFromQuaternion(camera.quaternion);
    for (const code of this.#held) {
      const [move, turn] = [KEYS[code], arrowsTurn || !code.startsWith('Arrow') ? TURNS[code] : undefined];
      if (move) wish.add(move);
      if (turn)
        angles.set(MathUtils.clamp(angles.x + step * turn[1], -STEEPEST, STEEPEST), angles.y + step * turn[0], 0);
      isTurning ||= turn !== undefined;
    }
    this.#secondsHeld = wish.lengthSq() ? this.#secondsHeld + delta : 0;
    if (!(wish.lengthSq() || isTurning) || !this.#orbit.enabled) return;
    if (isTurning) camera.quaternion.setFromEuler(angles);
    const pace = MathUtils.lerp(SPEED.first, SPEED.top, Math.min(this.#secondsHeld / SPEED.secondsToTop, 1));
    wish.setLength(delta * pace * this.#sceneRadius() * (this.#hurried ? SPEED.withShift : 1));
    camera.translateX(wish.x).translateZ(-wish.z).position.y += wish.y;
    this.enter();
  }
}
