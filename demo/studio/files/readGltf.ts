import { GLTFAnimationPointerExtension } from '@needle-tools/three-animation-pointer';
import { Box3, type Mesh, type WebGLRenderer } from 'three';
import { MeshoptDecoder } from 'three/addons/libs/meshopt_decoder.module.js';
import { DRACOLoader } from 'three/addons/loaders/DRACOLoader.js';
import { GLTFLoader, type GLTFParser } from 'three/addons/loaders/GLTFLoader.js';
import { KTX2Loader } from 'three/addons/loaders/KTX2Loader.js';
import { warn } from '../notices.js';
import type { ModelContent } from './readModel.js';

const GLB_HEADER_BYTES = 12;
const AGAIN = 'Export or download it again';

/** A fault whose message already says what to do. */
class ModelError extends Error {}

/** A buffer or an image in a glTF file. */
interface Resource {
  uri?: string;
  name?: string;
  byteLength?: number;
}

const list = (names: Iterable<string>): string => new Intl.ListFormat('en').format(names);
const isSeparate = ({ uri }: Resource): boolean => uri !== undefined && !uri.startsWith('data:');

function checkHeader(bytes: ArrayBuffer): void {
  const start = new TextDecoder().decode(bytes.slice(0, 256));
  if (start.trimStart().startsWith('{')) return;
  if (!start.startsWith('glTF')) throw new ModelError('it is not glTF, whatever its name says. Export it as .glb');
  if (bytes.byteLength < GLB_HEADER_BYTES) throw new ModelError(`it is cut off. ${AGAIN}`);
  const [, version, length] = new Uint32Array(bytes, 0, 3);
  if (version !== 2) throw new ModelError('it is not version 2 of glTF. Export it again as glTF 2.0');
  if (bytes.byteLength < length) {
    const [has, needs] = [bytes.byteLength, length].map((count) => count.toLocaleString('en'));
    throw new ModelError(`it is cut off after ${has} of its ${needs} bytes. ${AGAIN}`);
  }
}

/** Makes the loader take a file's buffers and images from `companions`, and never from the network. */
function linkCompanions({ json }: GLTFParser, companions: readonly File[], addresses: string[]): void {
  const [buffers, images]: Resource[][] = [json.buffers ?? [], json.images ?? []];
  const missing: string[] = [];
  for (const resource of [...buffers, ...images].filter(isSeparate)) {
    const written = (resource.uri as string).split(/[/\\]/).pop() as string;
    // Some exporters leave a name as it is, lone percent signs and all.
    const name = written.replace(/(%[\da-f]{2})+/gi, decodeURIComponent);
    const file = companions.find((file) => file.name.toLowerCase() === name.toLowerCase());
    if (!file && buffers.includes(resource)) missing.push(name);
    if (file && file.size < (resource.byteLength ?? 0)) throw new ModelError(`${name} is cut off. ${AGAIN}`);
    // An image that is missing then fails as a damaged one does.
    Object.assign(resource, { name, uri: URL.createObjectURL(file ?? new Blob()) });
    addresses.push(resource.uri as string);
  }
  if (missing.length) throw new ModelError(`it needs ${list(missing)}. Open or drop all its files together`);
}

/** Notes the images that fail, which the loader passes over. */
function watchImages(parser: GLTFParser, failed: Set<string>): void {
  const load = parser.loadImageSource.bind(parser);
  parser.loadImageSource = (index, loader) =>
    load(index, loader).catch((error) => {
      failed.add(parser.json.images[index].name || `image ${index + 1}`);
      throw error;
    });
}

/** Loads a `.gltf` or `.glb` file. If textures fail it says so on the page, and goes on without them. */
export async function readGltf(
  file: File,
  companions: readonly File[],
  renderer: WebGLRenderer,
): Promise<ModelContent> {
  const draco = new DRACOLoader();
  const ktx2 = new KTX2Loader().detectSupport(renderer);
  const addresses: string[] = [];
  const failed = new Set<string>();
  const loader = new GLTFLoader().setDRACOLoader(draco).setKTX2Loader(ktx2).setMeshoptDecoder(MeshoptDecoder);
  loader.register((parser) => new GLTFAnimationPointerExtension(parser));
  loader.register((parser) => ({
    name: 'companions',
    async beforeRoot() {
      linkCompanions(parser, companions, addresses);
      watchImages(parser, failed);
    },
  }));
  try {
    const bytes = await file.arrayBuffer();
    checkHeader(bytes);
    const { scene, animations } = await loader.parseAsync(bytes, '');
    if (!scene?.children.length) throw new ModelError('its scene is empty. Export it again, with the objects included');
    scene.traverse((object) => {
      if ((object as Mesh).isMesh) object.castShadow = object.receiveShadow = true;
    });
    if (failed.size) {
      const advice = 'Open its images together with it, or export it again as one .glb';
      warn(`${file.name} lacks textures`, `${list(failed)} could not be read. ${advice}`);
    }
    return { scene, animations, up: '+Y', ownBounds: new Box3().setFromObject(scene) };
  } catch (failure) {
    if (failure instanceof ModelError) throw failure;
    // The decoders' workers fail with a message in a plain object.
    const { error, message } = failure as { error?: string; message?: string };
    const cause = (error ?? message ?? String(failure)).replace(/^THREE\.\w+: /, '');
    throw new Error(`it is damaged, cut off or not glTF 2.0. ${AGAIN}. (${cause})`);
  } finally {
    for (const address of addresses) URL.revokeObjectURL(address);
    draco.dispose();
    ktx2.dispose();
  }
}
