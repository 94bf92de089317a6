import { AnimationClip, Group, Object3D, PerspectiveCamera, Scene, VectorKeyframeTrack } from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import { PathFollower, WaypointPath } from 'three-path-follower';

/** The type of each name that a sample may use without declaring it. */
export const FREE_NAME_TYPES = `
declare const scene: import('three').Scene, camera: import('three').PerspectiveCamera;
declare const renderer: import('three').WebGLRenderer, timer: import('three').Timer;
declare const controls: import('three/addons/controls/OrbitControls.js').OrbitControls;
declare const gltf: import('three/addons/loaders/GLTFLoader.js').GLTF;
declare const path: import('three-path-follower').WaypointPath, flight: import('three-path-follower').PathFollower;
declare const base: import('three').Object3D, barrel: typeof base, muzzle: typeof base, enemy: typeof base, cars: (typeof base)[];
declare const caption: HTMLElement, button: HTMLButtonElement;
declare function fire(ray: import('three').Ray): void;
`;

function element() {
  const bounds = { left: 0, top: 0, width: 800, height: 600 };
  const made = Object.assign(new EventTarget(), { style: {}, tabIndex: 0, getBoundingClientRect: () => bounds });
  return Object.assign(made, { ownerDocument: new EventTarget(), getRootNode: () => made.ownerDocument });
}

/** Those names, and `run(seconds)`, which plays the sample's animation loop at 60 Hz. */
export function makeStage() {
  const [scene, camera, filmed] = [new Scene(), new PerspectiveCamera(), new PerspectiveCamera()];
  const [base, barrel, muzzle, enemy] = Array.from({ length: 4 }, () => new Object3D());
  scene.add(base.add(barrel.add(muzzle.translateZ(2))), enemy.translateZ(50));
  const controls = new OrbitControls(camera.translateZ(5));
  const path = new WaypointPath([[0, 2, 10], { position: [8, 3, 0], lookAt: [0, 1, 0], name: 'statue' }, [0, 6, -9]]);
  const track = new VectorKeyframeTrack(`${filmed.uuid}.position`, [0, 1], [0, 0, 0, 1, 2, 3]);
  let loop = () => {};
  let now = 0;
  const caption = { text: '', replaceChildren: (text) => Object.assign(caption, { text }) };
  const names = {
    ...{ scene, camera, controls, path, base, barrel, muzzle, enemy, caption },
    flight: new PathFollower(camera, path, { speed: 3 }),
    gltf: { scene: new Group().add(filmed), cameras: [filmed], animations: [new AnimationClip('move', 1, [track])] },
    renderer: {
      domElement: element(),
      render: () => {},
      setAnimationLoop: (callback) => {
        loop = callback;
      },
    },
    timer: { update: () => ({ getDelta: () => 1 / 60 }) },
    cars: Array.from({ length: 4 }, () => new Object3D()),
    button: new EventTarget(),
    window: Object.assign(new EventTarget(), { scrollY: 0, innerHeight: 1000 }),
    document: { body: { scrollHeight: 5000 } },
    console: { log: () => {} },
    fire: () => {},
  };
  const run = (seconds, afterEach = () => {}) => {
    for (let frame = 0; frame < 60 * seconds; frame++) {
      now += 1000 / 60;
      loop(now);
      afterEach();
    }
  };
  return { names, run };
}
