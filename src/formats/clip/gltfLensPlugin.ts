import {
  type AnimationClip,
  BufferAttribute,
  InterpolateDiscrete,
  type KeyframeTrack,
  MathUtils,
  Object3D,
  type OrthographicCamera,
  type PerspectiveCamera,
  PropertyBinding,
} from 'three';
import { narrowFov } from '../file/axes.js';
import { parseTrackName } from './trackNames.js';

type LensCamera = PerspectiveCamera | OrthographicCamera;

/** The parts of `GLTFExporter`'s writer that are used. Its typings leave them out. */
interface Writer {
  options: { animations: AnimationClip[] | AnimationClip[][] };
  json: {
    nodes: { camera?: number; children?: number[] }[];
    animations: { samplers: object[]; channels: object[] }[];
  };
  nodeMap: Map<Object3D, number>;
  extensionsUsed: Record<string, boolean>;
  processAnimation(clip: AnimationClip, root: Object3D): unknown;
  processAccessor(attribute: BufferAttribute): number;
}

/** The tracks of one clip that drive the lens of one camera. */
type LensTracks = Partial<Record<'fov' | 'zoom', KeyframeTrack>>;

const EXTENSION = 'KHR_animation_pointer';
/** The most that a zoom may change between two keys, as a logarithm. The view's size is then within 3e-5 of linear. */
const ZOOM_STEP = 0.01;

/** Moves a clip's lens tracks into `lenses`, and returns a clip of the others. */
function takeLensTracks(clip: AnimationClip, root: Object3D, lenses: Map<LensCamera, LensTracks>): AnimationClip {
  const rest = clip.clone();
  rest.tracks = rest.tracks.filter((track) => {
    const { nodeName = '', propertyName } = parseTrackName(track.name);
    const camera = PropertyBinding.findNode(root, nodeName) as LensCamera | null;
    if (!camera?.isCamera || !(propertyName === 'zoom' || (propertyName === 'fov' && 'fov' in camera))) return true;
    lenses.set(camera, { ...lenses.get(camera), [propertyName]: track });
    return false;
  });
  return rest;
}

/** The value of a track at any time, or else a constant. */
function playerOf(track: KeyframeTrack | undefined, constant: number): (time: number) => number {
  const interpolant = (
    track as { createInterpolant(): { evaluate(time: number): ArrayLike<number> } } | undefined
  )?.createInterpolant();
  return (time) => interpolant?.evaluate(time)[0] ?? constant;
}

/** The keys of both tracks, and more where the zoom changes: glTF has no zoom, and the size of the view is not linear in it. */
function keyTimes(tracks: KeyframeTrack[], zoomAt: (time: number) => number): number[] {
  const times = [...new Set(tracks.flatMap((track) => [...track.times]))].sort((a, b) => a - b);
  const filled = times.flatMap((from, key) => {
    const to = times[key + 1] ?? from;
    const steps = Math.min(Math.ceil(Math.abs(Math.log(zoomAt(to) / zoomAt(from))) / ZOOM_STEP) || 1, 1000);
    return Array.from({ length: steps }, (_, step) => Math.fround(MathUtils.lerp(from, to, step / steps)));
  });
  return [...new Set(filled)];
}

function writeLens(writer: Writer, animation: number, camera: LensCamera, tracks: LensTracks): void {
  const { nodes, animations } = writer.json;
  const node = nodes[writer.nodeMap.get(camera) ?? -1];
  // A hidden camera is not exported, and one with a pivot is put inside another node.
  const index = node?.camera ?? nodes[node?.children?.[0] ?? -1]?.camera;
  if (index === undefined) return;
  const zoomAt = playerOf(tracks.zoom, camera.zoom);
  const times = keyTimes(Object.values(tracks), zoomAt);
  const steps = Object.values(tracks).every((track) => track.getInterpolation() === InterpolateDiscrete);
  const accessorOf = (values: number[]): number =>
    writer.processAccessor(new BufferAttribute(new Float32Array(values), 1));
  const input = accessorOf(times);
  const { samplers, channels } = animations[animation];
  const write = (property: string, valueAt: (time: number) => number): void => {
    const extensions = { [EXTENSION]: { pointer: `/cameras/${index}/${property}` } };
    channels.push({ sampler: samplers.length, target: { path: 'pointer', extensions } });
    samplers.push({ input, output: accessorOf(times.map(valueAt)), interpolation: steps ? 'STEP' : 'LINEAR' });
  };
  if ('fov' in camera) {
    const fovAt = playerOf(tracks.fov, camera.fov);
    write('perspective/yfov', (time) => MathUtils.degToRad(narrowFov(fovAt(time), zoomAt(time))));
  } else {
    write('orthographic/xmag', (time) => (camera.right - camera.left) / (2 * zoomAt(time)));
    write('orthographic/ymag', (time) => (camera.top - camera.bottom) / (2 * zoomAt(time)));
  }
  writer.extensionsUsed[EXTENSION] = true;
}

/**
 * A plug-in that makes `GLTFExporter` keep the `fov` and `zoom` tracks of cameras, as `KHR_animation_pointer`: `new
 * GLTFExporter().register(gltfLensPlugin)`. The clips are not changed. With several roots, the exporter's `animations`
 * may be one list for them all, or a list for each.
 */
export function gltfLensPlugin(gltfWriter: object): {
  beforeParse(input: Object3D | Object3D[]): void;
  afterParse(): void;
} {
  const writer = gltfWriter as Writer;
  /** For each clip, in the order in which the exporter writes them. */
  const lenses: Map<LensCamera, LensTracks>[] = [];
  const withoutLenses = (clips: AnimationClip[], root: Object3D): AnimationClip[] =>
    clips.map((clip) => {
      lenses.push(new Map());
      return takeLensTracks(clip, root, lenses[lenses.length - 1]);
    });
  /** Stands for several roots, without taking them from their parents. */
  const allRoots = new Object3D();
  let sharedClips: AnimationClip[] = [];
  return {
    beforeParse(input) {
      const roots = [input].flat();
      const { animations } = writer.options;
      if (Array.isArray(animations[0])) {
        // With several roots, the exporter may be given a list of clips for each.
        const lists = animations as AnimationClip[][];
        writer.options.animations = roots.map((root, index) => withoutLenses(lists[index] ?? [], root));
      } else if (roots.length > 1) {
        // Given one list for them all, it would drop the clips or look in the first root alone, so they are written here.
        allRoots.children = roots;
        const clips = (animations as AnimationClip[]).map((clip) => clip.clone());
        // A track that names no node drives the first root.
        for (const track of clips.flatMap(({ tracks }) => tracks))
          track.name = track.name.replace(/^(?=\.)/, roots[0].uuid);
        sharedClips = withoutLenses(clips, allRoots);
        writer.options.animations = [];
      } else writer.options.animations = withoutLenses(animations as AnimationClip[], roots[0]);
    },
    afterParse() {
      for (const clip of sharedClips) writer.processAnimation(clip, allRoots);
      for (const [animation, cameras] of lenses.entries())
        for (const [camera, tracks] of cameras) writeLens(writer, animation, camera, tracks);
    },
  };
}
