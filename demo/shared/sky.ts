import { BackSide, BoxGeometry, Color, Mesh, ShaderMaterial, type Vector3 } from 'three';

/** The colour that the ground fades to. The sky has it below the horizon, so the ground seems endless. */
export const HAZE = '#8d8fa8';

const vertexShader = /* glsl */ `
  varying vec3 direction;
  void main() {
    direction = position;
    // Only the view's rotation applies, and the depth is the farthest, so the sky is never reached or clipped.
    gl_Position = (projectionMatrix * vec4(mat3(viewMatrix) * position, 1.0)).xyww;
  }`;

const fragmentShader = /* glsl */ `
  uniform vec3 zenith, middle, horizon, haze, toSun;
  varying vec3 direction;
  void main() {
    vec3 ray = normalize(direction);
    float sunward = max(dot(ray, toSun), 0.0);
    vec3 sky = mix(mix(horizon, middle, smoothstep(0.0, 0.2, ray.y)), zenith, smoothstep(0.08, 0.65, ray.y));
    sky += horizon * (0.4 * pow(sunward, 24.0) + smoothstep(0.9990, 0.9994, sunward));
    gl_FragColor = vec4(mix(haze, sky, smoothstep(-0.006, 0.002, ray.y)), 1.0);
    #include <colorspace_fragment>
  }`;

/** An evening sky, with the sun in the unit direction `toSun`. */
export function createSky(toSun: Vector3): Mesh {
  const uniforms = {
    zenith: { value: new Color('#24417d') },
    middle: { value: new Color('#8fa9d6') },
    horizon: { value: new Color('#ffd3a6') },
    haze: { value: new Color(HAZE) },
    toSun: { value: toSun },
  };
  const material = new ShaderMaterial({ uniforms, vertexShader, fragmentShader, side: BackSide, depthWrite: false });
  const sky = new Mesh(new BoxGeometry(), material);
  sky.frustumCulled = false;
  // Drawn after the other solid things, it is shaded only where it shows.
  sky.renderOrder = 1;
  return sky;
}
