import { type BufferGeometry, type Material, Mesh, MeshLambertMaterial, type Texture } from 'three';
import type { Model } from './scenery.js';

/** A matt, faceted finish. */
export function paint(color: string): MeshLambertMaterial {
  return new MeshLambertMaterial({ color, flatShading: true });
}

/** A mesh that casts and takes shadows. */
export function solid(geometry: BufferGeometry, material: Material): Mesh {
  return Object.assign(new Mesh(geometry, material), { castShadow: true, receiveShadow: true });
}

/** Takes a model off the stage, and frees the GPU's copy. three uploads it again if it is shown again. */
export function freeModel({ root, splats }: Model): void {
  root.removeFromParent();
  if (splats) {
    splats.free();
    return;
  }
  root.traverse((object) => {
    const { geometry, material = [], skeleton } = object as Partial<Mesh> & { skeleton?: { dispose(): void } };
    geometry?.dispose();
    skeleton?.dispose();
    object.dispose();
    for (const finish of [material].flat()) {
      for (const value of Object.values(finish)) if ((value as Texture | null)?.isTexture) value.dispose();
      finish.dispose();
    }
  });
}
