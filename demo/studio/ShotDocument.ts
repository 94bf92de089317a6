import { PerspectiveCamera } from 'three';
import {
  PathFollower,
  type PathFollowerJSON,
  type PathFollowerOptions,
  Shake,
  type ShakeOptions,
  WaypointPath,
} from 'three-path-follower';

/** Degrees, where the waypoints set no fov. */
export const DEFAULT_FOV = 50;

/** A follower's options as plain data. */
export type ShotOptions = Readonly<Omit<PathFollowerOptions, 'shake'> & { shake?: ShakeOptions | null }>;

/** A shot as a file gives it. */
export interface ShotContent {
  readonly path: WaypointPath;
  readonly options: ShotOptions;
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

/** Reads what `PathFollower.toJSON` saved. Options that it could not save, such as an object to face, are dropped. */
export function readSavedShot(json: PathFollowerJSON): ShotContent {
  const unsaved = Array.isArray(json.unsaved) ? json.unsaved.map((name) => [name, null]) : [];
  const { path } = PathFollower.fromJSON(new PerspectiveCamera(), json, Object.fromEntries(unsaved));
  const options = Object.entries(json.options).map(([name, value]) => [name, value === 'Infinity' ? Infinity : value]);
  return { path, options: Object.fromEntries(options) };
}

/** What is being authored: a path, and the options of the camera that follows it. */
export class ShotDocument implements ShotContent {
  readonly path = new WaypointPath();
  readonly camera = new PerspectiveCamera(DEFAULT_FOV);
  #options: ShotOptions = {};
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

  /** Changes one option on the running follower. */
  set<Name extends keyof ShotOptions>(name: Name, value: ShotOptions[Name]): void {
    Object.assign(this.#follower, { [name]: name === 'shake' && value ? new Shake(value as ShakeOptions) : value });
    const replaced = name === 'speed' || name === 'duration' ? { speed: null, duration: null } : {};
    this.#options = { ...this.#options, ...replaced, [name]: value };
  }

  /** Takes on another shot, and plays it from the start. */
  load({ path, options }: ShotContent): void {
    this.path.copy(path);
    this.#restart(options);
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
    return { ...this.follower.toJSON(), shakeOffset: 0 };
  }

  #restart(options: ShotOptions): void {
    this.camera.fov = DEFAULT_FOV;
    this.#follower = follow({ path: this.path, options }, this.camera);
    this.#options = options;
  }
}
