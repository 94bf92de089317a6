export type { TableColumns } from './table/columnsOption.js';
export type { TableField } from './table/fields.js';
export { parseWaypointTable, type WaypointTableOptions } from './table/parseWaypointTable.js';
