import { find } from '../shared/dom.js';
import { finishTyping, isTaken } from './authoring/focus.js';
import type { Tools } from './authoring/Tools.js';
import type { Documents } from './documents/Documents.js';
import { RecentDialog } from './documents/RecentDialog.js';
import { copyCode, exportGltf, saveJSON } from './files/exports.js';
import type { VideoDialog } from './files/VideoDialog.js';
import { attempt } from './notices.js';
import type { Studio } from './Studio.js';
import { emptyShot } from './startingShots.js';
import { whenChanged } from './whenChanged.js';

interface Command {
  readonly run: () => unknown;
  readonly enabled?: () => boolean;
  readonly pressed?: () => boolean;
  readonly shown?: () => boolean;
  /** Its words, if they change. */
  readonly label?: () => string;
  /** Its key, unless that is one of the editor's own. */
  readonly key?: string;
}

function listCommands(
  studio: Studio,
  { aim, router, simplifier }: Tools,
  video: VideoDialog,
  documents: Documents,
): Record<string, Command> {
  const { editor, shot, views, world } = studio;
  const recent = new RecentDialog(studio, documents);
  const hasPath = (): boolean => shot.path.waypoints.length > 0;
  // While riding along, an edit would go unseen.
  const canEdit = (): boolean => editor.selected !== null && !views.riding;
  const canWalk = (): boolean => shot.path.waypoints.length > 1 && Boolean(world.shownModel && !world.model?.splats);
  const name = (): string => documents.current.name;
  return {
    move: { run: () => (editor.mode = 'translate'), pressed: () => editor.mode === 'translate' },
    rotate: { run: () => (editor.mode = 'rotate'), pressed: () => editor.mode === 'rotate' },
    aim: { run: () => (aim.armed = !aim.armed), enabled: canEdit, pressed: () => aim.armed, key: 't' },
    insert: { run: () => editor.insert(), enabled: () => hasPath() && !views.riding },
    add: { run: () => editor.addFromView(), enabled: () => !views.riding },
    update: { run: () => editor.setFromView(), enabled: canEdit },
    delete: { run: () => editor.remove(), enabled: canEdit },
    route: { run: () => router.fly(), enabled: () => !router.isBusy },
    walk: { run: () => router.walk(), enabled: () => !router.isBusy, shown: canWalk },
    simplify: {
      run: () => (simplifier.isOpen ? simplifier.close() : simplifier.open()),
      enabled: () => simplifier.isOpen || (shot.path.waypoints.length > 2 && shot.path.length > 0),
      pressed: () => simplifier.isOpen,
    },
    undo: { run: () => editor.undo(), enabled: () => editor.canUndo },
    redo: { run: () => editor.redo(), enabled: () => editor.canRedo },
    new: { run: () => documents.create('Untitled shot', { shot: emptyShot() }) },
    recent: { run: () => recent.open() },
    open: { run: () => find('#picker').click() },
    save: { run: () => saveJSON(shot, name()), key: 'ctrl+s' },
    export: { run: () => exportGltf(studio, name()), enabled: hasPath },
    copy: { run: () => copyCode(studio, name()) },
    film: { run: () => video.open(), enabled: hasPath },
    frame: { run: () => studio.frame(), key: 'f' },
    play: {
      run: () => shot.togglePlay(),
      label: () => (shot.follower.playing ? 'Pause' : 'Play'),
      key: ' ',
    },
    ride: {
      run: () => (views.riding = !views.riding),
      enabled: () => hasPath(),
      pressed: () => views.riding,
      label: () => (views.riding ? 'Back to the editor' : 'Ride along'),
      key: 'c',
    },
  };
}

/** Wires the page's buttons and keys to their commands. Returns the function that updates the buttons on each frame. */
export function addToolbar(studio: Studio, tools: Tools, video: VideoDialog, documents: Documents): () => void {
  const commands = listCommands(studio, tools, video, documents);
  const run = (id: string): Promise<void> => attempt(`${find(`#${id}`).textContent.trim()} failed`, commands[id].run);

  const onKey = (event: KeyboardEvent): void => {
    // Autofill sends a keydown with no key.
    if (!event.key) return;
    const key = `${event.ctrlKey || event.metaKey ? 'ctrl+' : ''}${event.key.toLowerCase()}`;
    const id = Object.keys(commands).find((id) => commands[id].key === key);
    if (!id || event.altKey || isTaken(key, event.target as Element)) return;
    event.preventDefault();
    finishTyping();
    if (!event.repeat && commands[id].enabled?.() !== false) run(id);
  };
  window.addEventListener('keydown', onKey, { capture: true });

  const refreshers = Object.entries(commands).map(([id, { enabled, pressed, shown, label }]) => {
    const button = find<HTMLButtonElement>(`#${id}`);
    button.addEventListener('click', () => run(id));
    return whenChanged(
      () => [enabled?.(), pressed?.(), shown?.(), label?.()],
      () => {
        if (enabled) button.disabled = !enabled();
        if (pressed) button.ariaPressed = String(pressed());
        if (shown) button.hidden = !shown();
        if (label) (button.firstElementChild ?? button).textContent = label();
      },
    );
  });
  return () => {
    for (const refresh of refreshers) refresh();
  };
}
