import { Box3, type BufferAttribute, type BufferGeometry, type KeyframeTrack, type Mesh, Vector3 } from 'three';
import type { Model } from '../world/scenery.js';

/** No scene reaches this far, even the Earth in millimetres. Random bytes, read as numbers, often do. */
const FARTHEST = 1e11;
/** Some exporters state bounds carelessly, so a mesh may be this many times as large as its file says. */
const LEEWAY = 1000;

export const isPlausible = (value: number): boolean => Math.abs(value) < FARTHEST;

const sizeOf = (box: Box3): number => box.getSize(new Vector3()).length();

/** What is wrong with a geometry, if anything. Its `boundingBox` is what the file states. */
function faultOf({ attributes: { position }, index, boundingBox }: BufferGeometry): string | undefined {
  if (!position?.count) return undefined;
  if (index?.array.some((vertex) => vertex >= position.count)) return 'faces with corners that do not exist';
  const size = sizeOf(new Box3().setFromBufferAttribute(position as BufferAttribute));
  const stated = boundingBox ? sizeOf(boundingBox) : 0;
  if (!isPlausible(size) || (stated > 0 && size > LEEWAY * stated)) return 'vertices far outside its own bounds';
  const isBlank = size === 0 || (index?.count && index.array.every((vertex) => vertex === 0));
  return isBlank && stated > 0 && position.count > 1 ? 'nothing but zeros' : undefined;
}

const isSound = ({ times, values }: KeyframeTrack): boolean =>
  times.every((time, key) => isPlausible(time) && !(time < times[key - 1])) && values.every(isPlausible);

/** Throws if a model's numbers are garbage. A loader takes any bytes for numbers, as long as there are enough. */
export function checkModel({ scene, splats, animations, bounds }: Model): void {
  if (splats) return;
  const refuse = (fault: string): never => {
    throw new Error(`it is damaged: ${fault}. Export or download it again`);
  };
  const checked = new Set<BufferGeometry>();
  scene.traverse((object) => {
    const { geometry, name } = object as Mesh;
    if (!geometry || checked.has(geometry)) return;
    checked.add(geometry);
    const fault = faultOf(geometry);
    if (fault) refuse(`${name || 'a mesh'} has ${fault}`);
  });
  if (!isPlausible(sizeOf(bounds))) refuse('it is impossibly large');
  for (const { name, tracks } of animations) if (!tracks.every(isSound)) refuse(`the keys of ${name} make no sense`);
}
