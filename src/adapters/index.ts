export { blendRotation, slerpRotation, slerpRotationCosine, stepRotation } from './rotation.js';
export {
  bilerpVector,
  catmullRomVector,
  cubicVector,
  hermiteVector,
  lerpVector,
  lerpVectorCosine,
  slerpVector,
  stepVector,
  trilerpVector,
} from './vector.js';
