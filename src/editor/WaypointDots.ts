import {
  BufferGeometry,
  Color,
  type ColorRepresentation,
  DataTexture,
  LinearFilter,
  MathUtils,
  Points,
  ShaderMaterial,
  Vector3,
  Vector4,
  type WebGLRenderer,
} from 'three';
import type { WaypointPath } from '../path/WaypointPath.js';
import { ScreenQuads } from './ScreenQuads.js';
import { rewritePositions, writeVertex } from './vertices.js';

const vertexShader = /* glsl */ `
  uniform float size, spacing, pixelRatio, viewHeight;
  void main() {
    gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0);
    // Dots shrink and then vanish as they crowd together on screen, so that they never bury the line.
    float apart = spacing * length(modelViewMatrix[0].xyz) * projectionMatrix[1][1] * viewHeight / (2.0 * gl_Position.w);
    float pixels = spacing > 0.0 ? min(size, 0.7 * apart) : size;
    if (pixels < 3.0) gl_Position.z = 2.0 * gl_Position.w;
    gl_PointSize = max(pixels, 1.0) * pixelRatio;
  }`;

const fragmentShader = /* glsl */ `
  uniform vec3 color;
  void main() {
    float radius = 2.0 * length(gl_PointCoord - 0.5);
    gl_FragColor = vec4(color * smoothstep(-0.8, -0.62, -radius), smoothstep(-1.0, -0.85, -radius));
    #include <colorspace_fragment>
  }`;

const point = /* @__PURE__ */ new Vector3();
const viewport = /* @__PURE__ */ new Vector4();

/** What the fragment shader paints, as a texture: a white disc with a dark rim. */
function createDisc(): DataTexture {
  const side = 32;
  const texels = new Uint8Array(4 * side * side);
  for (let i = 0; i < side * side; i++) {
    const radius = Math.hypot((i % side) + 0.5 - side / 2, Math.floor(i / side) + 0.5 - side / 2) / (side / 2);
    texels.fill(255 * MathUtils.smoothstep(-radius, -0.8, -0.62), 4 * i, 4 * i + 3);
    texels[4 * i + 3] = 255 * MathUtils.smoothstep(-radius, -1, -0.85);
  }
  const filters = { minFilter: LinearFilter, magFilter: LinearFilter };
  return Object.assign(new DataTexture(texels, side, side), filters, { needsUpdate: true });
}

/** A dot on each waypoint, all in one draw call. They show through the scene, as they can be picked through it. */
export class WaypointDots extends Points<BufferGeometry, ShaderMaterial> {
  readonly quads: ScreenQuads;

  /** `size` is in CSS pixels. */
  constructor(color: ColorRepresentation, size: number) {
    const uniforms = {
      color: { value: new Color(color) },
      size: { value: size },
      spacing: { value: 0 },
      pixelRatio: { value: 1 },
      viewHeight: { value: 1 },
    };
    const overlay = { transparent: true, depthTest: false, depthWrite: false };
    super(new BufferGeometry(), new ShaderMaterial({ uniforms, vertexShader, fragmentShader, ...overlay }));
    this.quads = new ScreenQuads(this, { color, map: createDisc(), ...overlay }, (quads) => {
      const { position } = this.geometry.attributes;
      quads.resize(position.count);
      for (let i = 0; i < position.count; i++) {
        point.fromBufferAttribute(position, i);
        const pixels = Math.min(size, 0.7 * quads.pixelsAcross(uniforms.spacing.value, point) || size);
        quads.setSquare(i, point, pixels < 3 ? 0 : pixels);
      }
    });
    this.renderOrder = this.quads.renderOrder = 1;
  }

  /** Places the dots, relative to this object's position. */
  draw(path: WaypointPath): void {
    const { waypoints } = path;
    const positions = rewritePositions(this.geometry, waypoints.length);
    for (let i = 0; i < waypoints.length; i++) {
      writeVertex(positions, i, point.subVectors(waypoints[i].position, this.position));
    }
    this.material.uniforms.spacing.value = path.length / Math.max(waypoints.length - 1, 1);
  }

  override onBeforeRender(renderer: WebGLRenderer): void {
    const { uniforms } = this.material;
    uniforms.pixelRatio.value = renderer.getPixelRatio();
    uniforms.viewHeight.value = renderer.getViewport(viewport).w;
  }
}
