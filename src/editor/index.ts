export type { EditMode } from './EditTarget.js';
export type { ExtraState } from './History.js';
export { PathEditor, type PathEditorEventMap, type PathEditorOptions } from './PathEditor.js';
export { PathHelper, type PathHelperOptions } from './PathHelper.js';
