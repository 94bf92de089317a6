import { PerspectiveCamera, type Vector3, type Vector3Tuple } from 'three';
import {
  PathFollower,
  type PathFollowerJSON,
  type PathFollowerOptions,
  Shake,
  type ShakeOptions,
  WaypointPath,
} from 'three-path-follower';
import { readNotes, type ShotNotes } from './notes.js';

/** Degrees, where the waypoints set no fov. */
export const DEFAULT_FOV = 50;

const DEFAULT_VIDEO_SIZE = [1280, 720] as const;

/** A follower's options as plain data. */
export type ShotOptions = Readonly<Omit<PathFollowerOptions, 'shake'> & { shake?: ShakeOptions | null }>;

/** A shot as a file gives it. */
export interface ShotContent {
  readonly path: WaypointPath;
  readonly options: ShotOptions;
  readonly notes?: ShotNotes;
}

/** A new follower that plays a shot from its start. It throws if an option is bad. */
export function follow({ path, options }: ShotContent, camera = new PerspectiveCamera(DEFAULT_FOV)): PathFollower {
  // The path comes second, so that holds which have outgrown the duration make the pass grow.
  const follower = new PathFollower(camera, new WaypointPath(), {
    ...options,
    shake: options.shake && new Shake(options.shake),
  });
  return Object.assign(follower, { path }).seek(0);
}

/** The seconds that an export lasts: one pass, or there and back. */
export const lapOf = ({ duration, loop }: PathFollower): number => duration * (loop === 'pingpong' ? 2 : 1);

/** A shake that shifts `scale` times as far as its preset does, unless it says how far itself. */
function scaleShake(options: ShakeOptions, scale: number): ShakeOptions {
  if (scale === 1 || options.position) return options;
  const usual = new Shake(options).position as Vector3;
  return { ...options, position: usual.toArray().map((shift) => shift * scale) as Vector3Tuple };
}

/** Reads what `PathFollower.toJSON` saved. Options that it could not save, such as an object to face, are dropped. */
export function readSavedShot(json: PathFollowerJSON): ShotContent {
  const unsaved = Array.isArray(json.unsaved) ? json.unsaved.map((name) => [name, null]) : [];
  const { path } = PathFollower.fromJSON(new PerspectiveCamera(), json, Object.fromEntries(unsaved));
  const options = Object.entries(json.options).map(([name, value]) => [name, value === 'Infinity' ? Infinity : value]);
  return { path, options: Object.fromEntries(options), notes: readNotes(json.userData) };
}

/** What is being authored: a path, and the options of the camera that follows it. */
export class ShotDocument implements ShotContent {
  readonly path = new WaypointPath();
  readonly camera = new PerspectiveCamera(DEFAULT_FOV);
  /** What a shake's preset, which is made for a scene of human size, is scaled by. */
  shakeScale = 1;
  /** A new object after each change, as the options are. */
  notes: ShotNotes = {};
  #options: ShotOptions = {};
  /** The options and the path's revision when the follower was made. */
  #startedWith: [ShotOptions, number] | undefined;
  #rehearsed: [ShotOptions, number] | undefined;
  #follower = follow({ path: this.path, options: {} }, this.camera);

  get follower(): PathFollower {
    return this.#follower;
  }

  /** A new object after each change, so that undo can keep the old one. */
  get options(): ShotOptions {
    return this.#options;
  }
  set options(options: ShotOptions) {
    const { progress, playing } = this.follower;
    this.#restart(options);
    Object.assign(this.#follower, { progress, playing });
  }

  /** The width and height of its video, in pixels. */
  get videoSize(): readonly [number, number] {
    return this.notes.videoSize ?? DEFAULT_VIDEO_SIZE;
  }

  /** Throws unless the shot would open again as it now stands, and play. */
  rehearse(): void {
    const [options, revision] = this.#rehearsed ?? [];
    if (options === this.#options && revision === this.path.revision) return;
    // The waypoints were checked as they were set, and a long list of them is slow to read again.
    const saved = follow({ path: new WaypointPath(), options: this.#options }).toJSON();
    const follower = follow({ path: this.path, options: readSavedShot(JSON.parse(JSON.stringify(saved))).options });
    follower.update(follower.duration / 2);
    this.#rehearsed = [this.#options, this.path.revision];
  }

  /** Changes one option on the running follower. */
  set<Name extends keyof ShotOptions>(name: Name, value: ShotOptions[Name]): void {
    if (name === 'shake' && value) value = scaleShake(value as ShakeOptions, this.shakeScale) as ShotOptions[Name];
    Object.assign(this.#follower, { [name]: name === 'shake' && value ? new Shake(value as ShakeOptions) : value });
    const replaced = name === 'speed' || name === 'duration' ? { speed: null, duration: null } : {};
    this.#options = { ...this.#options, ...replaced, [name]: value };
  }

  /** Takes on another shot, and plays it from the start. An empty one waits for Play. */
  load({ path, options, notes }: ShotContent): void {
    this.notes = { ...notes, name: undefined };
    this.path.copy(path);
    this.#restart(options);
    if (!path.waypoints.length) this.follower.pause();
  }

  /** Plays on. After an edit and with each lap it starts afresh, and so shows the lens and the shake that an export has. */
  update(delta: number): void {
    this.follower.update(delta);
    const { time, playing } = this.follower;
    const [options, revision] = this.#startedWith ?? [];
    const edited = options !== this.#options || revision !== this.path.revision;
    if (edited) this.#restart(this.#options);
    const lap = lapOf(this.follower);
    if (edited || time > lap) Object.assign(this.follower.seek(time > lap ? time % lap || 0 : time), { playing });
  }

  /** Pauses, or plays on. From the very end, it plays from the start. */
  togglePlay(): void {
    const { follower } = this;
    if (follower.playing) follower.pause();
    else if (follower.loop === 'once' && follower.progress === 1) follower.seek(0).play();
    else follower.play();
  }

  /** What `PathFollower.fromJSON` reads. It is the same wherever the playhead is. */
  toJSON(): PathFollowerJSON {
    const hasNotes = Object.values(this.notes).some((note) => note !== undefined);
    return { ...this.follower.toJSON(), shakeOffset: 0, ...(hasNotes && { userData: this.notes }) };
  }

  #restart(options: ShotOptions): void {
    // A follower leaves alone whatever its shot does not say, so nothing may linger from before.
    Object.assign(this.camera, { fov: DEFAULT_FOV, zoom: 1 }).quaternion.identity();
    this.#follower = follow({ path: this.path, options }, this.camera);
    this.#options = options;
    this.#startedWith = [options, this.path.revision];
  }
}
