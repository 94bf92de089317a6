export type { ExtraState } from './History.js';
export { type EditMode, PathEditor, type PathEditorEventMap, type PathEditorOptions } from './PathEditor.js';
export { PathHelper, type PathHelperOptions } from './PathHelper.js';
