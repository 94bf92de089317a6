import type { Group, TableField } from './fields.js';

// Each list of patterns runs from the surest to the least sure, and the first that a table matches wins. Columns are
// known by these lists alone, so that velocities, biases and widths are never taken for coordinates.

/** What stands before or after the axis letter in the headings of a group, such as `pos` in `pos x` and `xpos`. */
export const STEMS: Record<Group, RegExp[]> = {
  position: [
    /^(?:|pos|position|loc|location|translation|coord|coordinate|point)$/,
    /^p(?: \w\w \w| w[bcs])?$/,
    /^(?:t|trans)$/,
    /^(?:cam|camera|world|global|local|map|cent(?:er|re)|pose|waypoint|wp|axis)$/,
    /(?:pos|position|location|translation)$/,
  ],
  quaternion: [
    /^(?:q(?: rs| w[bcs])?|quat|quaternion)$/,
    /(?:quat|quaternion|orientation|rotation|rot| q)$|^(?:o|ori|r)$/,
  ],
  front: [/^(?:front|forward)$/],
  up: [/^up$/],
  lookAt: [/^look ?at$/],
};

/** The headings of the fields that take one column. */
export const SINGLES: [TableField, RegExp[]][] = [
  [
    'time',
    [/^(?:t|times?)$/, /^(?:time ?)?stamps?$/, /^(?:ts|seconds|elapsed|(?:elapsed|unix|date) ?time)$|header stamp$/],
  ],
  ['fov', [/^(?:fov|v ?fov|fov ?y|field ?of ?view|vertical ?fov|camera ?fov)$/]],
  ['name', [/^(?:name|waypoint ?name)$/, /^label$/]],
  ['hold', [/^hold$/]],
  ['speed', [/^speed$/]],
  ['duration', [/^duration$/]],
];

/** Beside two coordinates, one of these may or may not be the third. */
export const HEIGHT = /\b(?:height|alt|altitude|ele|elev|elevation|depth)\b/;
