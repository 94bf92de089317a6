import type { Quaternion, Vector3 } from 'three';
import type { WaypointFields } from '../../path/waypoint.js';

/** A waypoint while its row is being read. */
export type Draft = WaypointFields<Vector3, Quaternion>;

/** Fields that are read together, as the components of one value. */
export const GROUPS = {
  position: ['x', 'y', 'z'],
  quaternion: ['qx', 'qy', 'qz', 'qw'],
  front: ['frontX', 'frontY', 'frontZ'],
  up: ['upX', 'upY', 'upZ'],
  lookAt: ['lookAtX', 'lookAtY', 'lookAtZ'],
} as const;

export type Group = keyof typeof GROUPS;

/** Numbers that go into the waypoint field of the same name. */
export const SETTINGS = ['fov', 'hold', 'speed', 'duration', 'roll', 'tension', 'bias', 'continuity'] as const;

export type Setting = (typeof SETTINGS)[number];

/** What a column of a table can hold. */
export type TableField = (typeof GROUPS)[Group][number] | Setting | 'time' | 'name';

/** The column of each field that a table has, counted from 0. */
export type FieldColumns = Partial<Record<TableField, number>>;

export const allFields = (): TableField[] => [...Object.values(GROUPS).flat(), 'time', 'name', ...SETTINGS];
