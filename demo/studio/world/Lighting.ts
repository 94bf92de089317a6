import { type Color, type Light, type Object3D, PMREMGenerator, type Sphere, type Texture, Vector3 } from 'three';
import { RoomEnvironment } from 'three/addons/environments/RoomEnvironment.js';
import type { Stage } from '../../shared/Stage.js';

/** The light, in lux, under which three draws a white surface as white. */
const FULL_LIGHT = Math.PI;
/** The share of the sky's light that is left beside a model's own lights, so that its shade is not black. */
const LEAST_FILL = 0.25;
const REFLECTIONS = 0.3;
/** White light is brighter than the tinted light of evening, so this much of it will do. */
const WHITE_LIGHT = 0.75;

const lightsIn = (model: Object3D): Light[] => model.getObjectsByProperty('isLight', true) as Light[];

/** Roughly how much of the full light a model's own lights give it. */
function shareOfFullLight(model: Object3D, { center, radius }: Sphere): number {
  const luxFrom = (light: Light): number => {
    if ('isDirectionalLight' in light) return light.intensity;
    return light.intensity / Math.max(light.getWorldPosition(new Vector3()).distanceTo(center), radius / 2) ** 2;
  };
  return lightsIn(model).reduce((sum, light) => sum + luxFrom(light), 0) / FULL_LIGHT;
}

/** Dims a model's lights together, as a camera's exposure would. Blender's are hundreds of times the full light. */
export function exposeLights(model: Object3D, reach: Sphere): void {
  const excess = Math.max(1, shareOfFullLight(model, reach));
  for (const light of lightsIn(model)) light.intensity /= excess;
}

/** The stage's light. For a model it is white, and only makes up what the model's own lights leave short. */
export class Lighting {
  readonly #stage: Stage;
  /** The stage's lights as they came. */
  readonly #evening: { light: Light; color: Color; intensity: number }[];
  #reflections: Texture | undefined;

  constructor(stage: Stage) {
    this.#stage = stage;
    this.#evening = [stage.sun, stage.skylight].map((light) => ({
      light,
      color: light.color.clone(),
      intensity: light.intensity,
    }));
  }

  suit(model: Object3D | undefined, reach: Sphere): void {
    const { scene, sun } = this.#stage;
    const shortfall = model ? Math.max(0, 1 - shareOfFullLight(model, reach)) : 1;
    const fill = Math.max(shortfall, LEAST_FILL);
    for (const { light, color, intensity } of this.#evening) {
      light.color.set(model ? 'white' : color);
      light.intensity = intensity * (light === sun ? shortfall : fill) * (model ? WHITE_LIGHT : 1);
    }
    // Metal with nothing to reflect is black.
    scene.environment = model ? this.#getReflections() : null;
    scene.environmentIntensity = REFLECTIONS * fill;
  }

  #getReflections(): Texture {
    if (!this.#reflections) {
      const [generator, room] = [new PMREMGenerator(this.#stage.renderer), new RoomEnvironment()];
      this.#reflections = generator.fromScene(room, 0, 0.1, 100, { size: 32 }).texture;
      generator.dispose();
      room.dispose();
    }
    return this.#reflections;
  }
}
