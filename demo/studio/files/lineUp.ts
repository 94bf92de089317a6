import { Matrix4, Vector3 } from 'three';
import { moveWaypoints, turnOf, type Up } from '../axes.js';
import type { Capture, Layout } from '../notes.js';
import type { ShotContent } from '../ShotDocument.js';
import type { Model } from '../world/scenery.js';

export const NERFSTUDIO = 'nerfstudio’s';

/** Fewer splats than this are no evidence for a layout. */
const FEWEST_SPLATS = 500;
/** The share of the splats, those nearest to the cameras' focus, that is taken for the subject. */
const SUBJECT = 0.05;
/** The expected layout gives way to one whose focus is this many times as near to the subject. */
const CLEARLY = 2;

/** The options that are lengths, or lengths in some time. */
const SCALED = ['speed', 'acceleration', 'lateralAcceleration'] as const;

function moveShot({ path, options, notes = {} }: ShotContent, matrix: Matrix4): ShotContent {
  const scale = matrix.getMaxScaleOnAxis();
  const scaled = SCALED.flatMap((name) => (options[name] ? [[name, scale * options[name]]] : []));
  const { capture, track } = notes;
  return {
    path: path.clone().setWaypoints(moveWaypoints(path.waypoints, matrix)),
    options: { ...options, ...Object.fromEntries(scaled) },
    notes: {
      ...notes,
      capture: capture && { ...capture, moved: movedSoFar(capture).premultiply(matrix).toArray() },
      track: track?.map((take) => take.map((point) => new Vector3(...point).applyMatrix4(matrix).toArray())),
    },
  };
}

const movedSoFar = ({ moved }: Capture): Matrix4 => (moved ? new Matrix4().fromArray(moved) : new Matrix4());

/** The layout that the splats' header suggests, unless under another the cameras clearly look at more. */
function likeliestLayout({ layouts, focus }: Capture, { centers = [], byNerfstudio }: Model): Layout {
  const expected = layouts.find(({ name }) => byNerfstudio && name === NERFSTUDIO) ?? layouts[0];
  if (!focus || centers.length < FEWEST_SPLATS) return expected;
  const misses = layouts.map((layout) => {
    const toSplats = turnOf(layout.up).transpose().multiply(new Matrix4().fromArray(layout.matrix));
    const point = new Vector3(...focus).applyMatrix4(toSplats);
    const gap = Float64Array.from(centers, (center) => center.distanceTo(point)).sort()[
      Math.floor(SUBJECT * centers.length)
    ];
    return layout === expected ? gap / CLEARLY : gap;
  });
  return layouts[misses.indexOf(Math.min(...misses))];
}

/** A shot from a camera file, placed in its splats. Its notes say which way up they must stand. */
export function lineUp(
  shot: ShotContent,
  capture: Capture,
  model: Model,
  layout = likeliestLayout(capture, model),
): ShotContent {
  const { name: chosen, up, matrix } = layout;
  const notes = {
    ...shot.notes,
    capture: { ...capture, chosen },
    model: { name: model.source.file.name, up },
    pathOnModel: true,
  };
  return moveShot(
    { path: shot.path, options: shot.options, notes },
    new Matrix4().fromArray(matrix).multiply(movedSoFar(capture).invert()),
  );
}

/** A shot as it is when its model is given another up. */
export function withModelUp({ path, options, notes }: ShotContent, model: Model, up: Up): ShotContent {
  const shot = { path, options, notes: { ...notes, model: { name: model.source.file.name, up } } };
  return notes?.pathOnModel ? moveShot(shot, turnOf(up).multiply(turnOf(model.up).transpose())) : shot;
}
