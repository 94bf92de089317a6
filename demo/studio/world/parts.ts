import { type BufferGeometry, type Material, Mesh, MeshLambertMaterial, type Object3D, type Texture } from 'three';

/** A matt, faceted finish. */
export function paint(color: string): MeshLambertMaterial {
  return new MeshLambertMaterial({ color, flatShading: true });
}

/** A mesh that casts and takes shadows. */
export function solid(geometry: BufferGeometry, material: Material): Mesh {
  return Object.assign(new Mesh(geometry, material), { castShadow: true, receiveShadow: true });
}

/** Frees the GPU's copy of a model. three uploads it again if it is shown again. */
export function freeModel(model: Object3D): void {
  model.traverse((object) => {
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
