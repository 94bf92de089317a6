import { BoxGeometry } from 'three';
import { file } from './studioPage.js';

/**
 * The JSON of a `.gltf` with one box, `size` wide and centred on `at`. It is red and unlit, unless `material` says
 * otherwise. `more` adds to the file's top level, and `nodes` to its scene.
 */
export function boxModel({ size = 1, at = [0, 0, 0], material = undefined, nodes = [], more = {} } = {}) {
  const { position, normal, uv } = new BoxGeometry(size, size, size).toNonIndexed().attributes;
  const parts = [position, normal, uv].map(({ array }) => Buffer.from(array.buffer));
  const extent = { min: Array(3).fill(-size / 2), max: Array(3).fill(size / 2) };
  const red = { pbrMetallicRoughness: { baseColorFactor: [1, 0, 0, 1] }, extensions: { KHR_materials_unlit: {} } };
  return {
    asset: { version: '2.0' },
    extensionsUsed: ['KHR_materials_unlit', 'KHR_lights_punctual'],
    scenes: [{ nodes: [0, ...nodes.map((_, index) => index + 1)] }],
    nodes: [{ mesh: 0, name: 'box', translation: at }, ...nodes],
    meshes: [{ primitives: [{ attributes: { POSITION: 0, NORMAL: 1, TEXCOORD_0: 2 }, material: 0 }] }],
    materials: [material ?? red],
    accessors: [{ type: 'VEC3', ...extent }, { type: 'VEC3' }, { type: 'VEC2' }].map((accessor, bufferView) => ({
      ...accessor,
      bufferView,
      componentType: 5126,
      count: position.count,
    })),
    bufferViews: parts.map(({ byteLength }, buffer) => ({ buffer, byteLength })),
    buffers: parts.map((part) => ({ byteLength: part.byteLength, uri: `data:;base64,${part.toString('base64')}` })),
    ...more,
  };
}

export const boxFile = (options?) => file('box.gltf', JSON.stringify(boxModel(options)));

/** A `.ply` as Gaussian splat trainers write it, of round, opaque splats: `{ at, color, radius }`. */
export function splatFile(splats, comment = 'splats') {
  const names = 'x y z f_dc_0 f_dc_1 f_dc_2 opacity scale_0 scale_1 scale_2 rot_0 rot_1 rot_2 rot_3'.split(' ');
  const header = ['ply', 'format binary_little_endian 1.0', `comment ${comment}`, `element vertex ${splats.length}`]
    .concat(names.map((name) => `property float ${name}`))
    .concat('end_header\n');
  // A colour is stored as its first spherical harmonic, opacity as a logit, and a size as its logarithm.
  const rows = splats.flatMap(({ at, color, radius }) => [
    ...at,
    ...color.map((channel) => (channel - 0.5) * 2 * Math.sqrt(Math.PI)),
    9,
    ...Array(3).fill(Math.log(radius)),
    ...[1, 0, 0, 0],
  ]);
  return file('scan.ply', Buffer.concat([Buffer.from(header.join('\n')), Buffer.from(new Float32Array(rows).buffer)]));
}

/** A follower, saved as a file. */
export const shotFile = (flight) => file('shot.json', JSON.stringify(flight));
