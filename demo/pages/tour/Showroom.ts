import {
  BackSide,
  CircleGeometry,
  DirectionalLight,
  HalfFloatType,
  Mesh,
  MeshBasicMaterial,
  NeutralToneMapping,
  PerspectiveCamera,
  PMREMGenerator,
  Scene,
  ShadowMaterial,
  SphereGeometry,
  type WebGLRenderer,
  WebGLRenderTarget,
} from 'three';
import { RoomEnvironment } from 'three/addons/environments/RoomEnvironment.js';
import { BokehPass } from 'three/addons/postprocessing/BokehPass.js';
import { EffectComposer } from 'three/addons/postprocessing/EffectComposer.js';
import { OutputPass } from 'three/addons/postprocessing/OutputPass.js';
import { RenderPass } from 'three/addons/postprocessing/RenderPass.js';
import { createRenderer } from '../../shared/renderer.js';

/** Where the words are below the product, and not beside it. tour.css has the same rule. */
const isUpright = matchMedia('(aspect-ratio < 4 / 3)');

/** A canvas that fills `container`, with soft light, a plain backdrop and a shallow depth of field. */
export class Showroom {
  readonly renderer: WebGLRenderer;
  readonly scene = new Scene();
  readonly camera = new PerspectiveCamera(36, 1, 0.1, 60);
  readonly #bokeh = new BokehPass(this.scene, this.camera, { maxblur: 0.007 });
  readonly #composer: EffectComposer;

  constructor(container: HTMLElement) {
    const renderer = createRenderer(container, {});
    this.renderer = renderer;
    renderer.shadowMap.enabled = true;
    renderer.toneMapping = NeutralToneMapping;
    this.#furnish();
    this.#composer = new EffectComposer(renderer, new WebGLRenderTarget(1, 1, { type: HalfFloatType, samples: 4 }));
    for (const pass of [new RenderPass(this.scene, this.camera), this.#bokeh, new OutputPass()])
      this.#composer.addPass(pass);

    container.prepend(renderer.domElement);
    this.#resize(container);
    new ResizeObserver(() => this.#resize(container)).observe(container);
  }

  /** The distance at which things are sharp. */
  get focus(): number {
    return this.#bokeh.materialBokeh.uniforms.focus.value;
  }

  /** As with a real lens, the nearer the subject, the less is sharp around it. */
  focusAt(distance: number): void {
    const { focus, aperture } = this.#bokeh.materialBokeh.uniforms;
    focus.value = distance;
    aperture.value = 0.06 / distance ** 2;
  }

  draw(): void {
    this.#composer.render();
  }

  #furnish(): void {
    const { scene } = this;
    scene.environment = new PMREMGenerator(this.renderer).fromScene(new RoomEnvironment(), 0.04, 0.1, 100, {
      size: 64,
    }).texture;
    scene.environmentIntensity = 0.6;
    const lamp = new DirectionalLight('#ffe9d0', 2);
    lamp.position.set(-3, 8, 2);
    lamp.castShadow = true;
    Object.assign(lamp.shadow, { radius: 4, normalBias: 0.02 }).mapSize.setScalar(1024);
    const floor = new Mesh(new CircleGeometry(8).rotateX(-Math.PI / 2), new ShadowMaterial({ opacity: 0.45 }));
    floor.receiveShadow = true;
    const backdrop = new Mesh(new SphereGeometry(30), new MeshBasicMaterial({ color: '#363c4e', side: BackSide }));
    scene.add(lamp, floor, backdrop);
  }

  /** Shifts the picture so that the product has the part of the screen that the words leave free. */
  #resize({ clientWidth, clientHeight }: HTMLElement): void {
    const [width, height] = [Math.max(clientWidth, 1), Math.max(clientHeight, 1)];
    const pixelRatio = Math.min(devicePixelRatio, 2);
    this.renderer.setDrawingBufferSize(width, height, pixelRatio);
    this.#composer.setPixelRatio(pixelRatio);
    this.#composer.setSize(width, height);
    const [x, y] = isUpright.matches ? [0, 0.15 * height] : [-0.16 * width, 0];
    this.camera.setViewOffset(width, height, x, y, width, height);
  }
}
