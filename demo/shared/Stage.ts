import {
  DirectionalLight,
  Fog,
  HemisphereLight,
  PerspectiveCamera,
  Scene,
  Timer,
  Vector3,
  type WebGLRenderer,
} from 'three';
import { createGround } from './ground.js';
import { createRenderer } from './renderer.js';
import { createSky, HAZE } from './sky.js';

const TO_SUN = new Vector3(-0.75, 0.55, 0.37).normalize();

/** Seconds. After a stall, the scene carries on from where it was and does not leap. */
const LONGEST_FRAME = 0.25;

export interface StageOptions {
  /** How far from the origin the action reaches, in scene units. Default 40. */
  radius?: number;
  /** Keeps surfaces apart from a millimetre away to kilometres, at some cost in speed. Default false. */
  logarithmicDepthBuffer?: boolean;
}

/** What every page starts from: a canvas that fills `container`, a camera, light with shadows, sky and ground. */
export class Stage {
  readonly renderer: WebGLRenderer;
  readonly scene = new Scene();
  readonly camera = new PerspectiveCamera(45);
  readonly sun = new DirectionalLight('#ffe0bd', 2.6);
  readonly skylight = new HemisphereLight('#b4c8ff', '#5a4a52', 1.3);
  readonly ground = createGround();
  readonly fog = new Fog(HAZE);
  readonly #container: HTMLElement;

  constructor(container: HTMLElement, { radius = 40, logarithmicDepthBuffer }: StageOptions = {}) {
    this.renderer = createRenderer(container, { antialias: true, logarithmicDepthBuffer });
    const { renderer, scene, sun } = this;
    this.#container = container;
    renderer.shadowMap.enabled = true;
    sun.shadow.mapSize.setScalar(1024);
    scene.fog = this.fog;
    scene.add(createSky(TO_SUN), this.ground, sun, sun.target, this.skylight);
    this.fit(new Vector3(), radius);
    this.camera.position.set(0, 0.6 * radius, 1.8 * radius);
    this.camera.lookAt(0, 0, 0);

    container.prepend(renderer.domElement);
    this.resize();
    new ResizeObserver(() => this.resize()).observe(container);
  }

  /** Lays the ground through `center`, and sizes the shadows, fog and clipping for action within `radius` of it. */
  fit(center: Vector3, radius: number): void {
    const { ground, fog, camera } = this;
    ground.position.copy(center);
    ground.scale.setScalar(radius);
    this.fitShadows(center, radius);
    Object.assign(fog, { near: 2 * radius, far: 14 * radius });
    Object.assign(camera, { near: radius / 200, far: 40 * radius }).updateProjectionMatrix();
  }

  /** Aims the sun's shadows at all that is within `radius` of `center`. */
  fitShadows(center: Vector3, radius: number): void {
    const { sun } = this;
    sun.target.position.copy(center);
    sun.position.copy(center).addScaledVector(TO_SUN, 3 * radius);
    const reach = 1.2 * radius;
    Object.assign(sun.shadow.camera, { left: -reach, right: reach, top: reach, bottom: -reach });
    Object.assign(sun.shadow.camera, { near: radius, far: 7 * radius }).updateProjectionMatrix();
    sun.shadow.normalBias = radius / 300;
    // Shadows are looked up by world position in float32. Far enough out, its rounding passes the bias, and they speckle.
    sun.castShadow = center.length() * 2 ** -22 < sun.shadow.normalBias;
  }

  /** Matches the canvas and the camera to the container. It runs by itself when the container changes size. */
  resize(): void {
    const width = Math.max(this.#container.clientWidth, 1);
    const height = Math.max(this.#container.clientHeight, 1);
    // Past two device pixels a point, phones pay for detail that nobody sees.
    this.renderer.setDrawingBufferSize(width, height, Math.min(devicePixelRatio, 2));
    this.camera.aspect = width / height;
    this.camera.updateProjectionMatrix();
  }

  /** On every frame, calls `update` with the seconds since the last one, and then `draw`. */
  run(update: (delta: number) => void, draw = (): void => this.renderer.render(this.scene, this.camera)): void {
    const timer = new Timer();
    this.renderer.setAnimationLoop((now) => {
      update(Math.min(Math.max(timer.update(now).getDelta(), 0), LONGEST_FRAME));
      draw();
    });
  }
}
