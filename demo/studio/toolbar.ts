import { find } from '../shared/dom.js';
import { copyCode, exportGltf, saveJSON } from './files/exports.js';
import type { VideoDialog } from './files/VideoDialog.js';
import { attempt } from './notices.js';
import type { Studio } from './Studio.js';
import { whenChanged } from './whenChanged.js';

interface Command {
  readonly run: () => unknown;
  readonly enabled?: () => boolean;
  readonly pressed?: () => boolean;
  /** Its words, if they change. */
  readonly label?: () => string;
  /** Its key, unless that is one of the editor's own. */
  readonly key?: string;
}

function listCommands(studio: Studio, video: VideoDialog): Record<string, Command> {
  const { editor, shot, views } = studio;
  const hasPath = (): boolean => shot.path.waypoints.length > 0;
  return {
    move: { run: () => (editor.mode = 'translate'), pressed: () => editor.mode === 'translate' },
    rotate: { run: () => (editor.mode = 'rotate'), pressed: () => editor.mode === 'rotate' },
    insert: { run: () => editor.insert(), enabled: hasPath },
    add: { run: () => editor.addFromView(), enabled: () => !views.riding },
    delete: { run: () => editor.remove(), enabled: () => editor.selected !== null },
    undo: { run: () => editor.undo(), enabled: () => editor.canUndo },
    redo: { run: () => editor.redo(), enabled: () => editor.canRedo },
    open: { run: () => find('#picker').click() },
    save: { run: () => saveJSON(shot), key: 'ctrl+s' },
    export: { run: () => exportGltf(shot), enabled: hasPath },
    copy: { run: () => copyCode(shot) },
    film: { run: () => video.open(), enabled: hasPath },
    frame: { run: () => studio.frame(), key: 'f' },
    play: {
      run: () => shot.togglePlay(),
      label: () => (shot.follower.playing ? 'Pause' : 'Play'),
      key: ' ',
    },
    ride: {
      run: () => (views.riding = !views.riding),
      pressed: () => views.riding,
      label: () => (views.riding ? 'Back to the editor' : 'Ride along'),
      key: 'c',
    },
  };
}

/** Whether a key is meant for a dialog, or for the field or button that has the focus. */
function isTaken(key: string, target: Element): boolean {
  if (document.querySelector('dialog[open]')) return true;
  if (key === ' ' && target.matches('button, select, summary, [type=checkbox]')) return true;
  return !key.startsWith('ctrl') && target.matches('input[type=text], input[type=number]');
}

/** Wires the page's buttons and keys to their commands. Returns the function that updates the buttons on each frame. */
export function addToolbar(studio: Studio, video: VideoDialog): () => void {
  const commands = listCommands(studio, video);
  const run = (id: string): Promise<void> => attempt(`Could not ${id}`, commands[id].run);

  const onKey = (event: KeyboardEvent): void => {
    // Autofill sends a keydown with no key.
    if (!event.key) return;
    const key = `${event.ctrlKey || event.metaKey ? 'ctrl+' : ''}${event.key.toLowerCase()}`;
    const id = Object.keys(commands).find((id) => commands[id].key === key);
    if (!id || event.altKey || isTaken(key, event.target as Element)) return;
    event.preventDefault();
    if (!event.repeat) run(id);
  };
  window.addEventListener('keydown', onKey, { capture: true });

  const refreshers = Object.entries(commands).map(([id, { enabled, pressed, label }]) => {
    const button = find<HTMLButtonElement>(`#${id}`);
    button.addEventListener('click', (event) => {
      // After a click, Space should play and pause, and not press this button again.
      if (event.detail > 0) button.blur();
      run(id);
    });
    return whenChanged(
      () => [enabled?.(), pressed?.(), label?.()],
      () => {
        if (enabled) button.disabled = !enabled();
        if (pressed) button.ariaPressed = String(pressed());
        if (label) (button.firstElementChild ?? button).textContent = label();
      },
    );
  });
  return () => {
    for (const refresh of refreshers) refresh();
  };
}
