/** What shapes a shot in the studio, besides its path and its follower. It is plain data, saved as the file's `userData`. */
export interface ShotNotes {
  /** Only in a file. In the browser, a shot's name is in its summary. */
  readonly name?: string;
  /** The least gap from the scenery, if one was typed. */
  readonly clearance?: number;
  /** The video's width and height in pixels, if they were chosen. */
  readonly videoSize?: readonly [number, number];
}

const isPositive = (value: unknown): boolean => typeof value === 'number' && value > 0 && value < Infinity;

/** Whether a clearance is one that any scene could use. */
export const isClearance = (value: unknown): boolean => typeof value === 'number' && value >= 1e-9 && value <= 1e9;

const IS_VALID: Record<keyof ShotNotes, (value: unknown) => boolean> = {
  name: (value) => typeof value === 'string',
  clearance: isClearance,
  videoSize: (value) => Array.isArray(value) && value.length === 2 && value.every(isPositive),
};

/** The notes in a file's `userData`. Another program may have put anything there, so the rest is passed over. */
export function readNotes(userData: unknown): ShotNotes {
  const given: Record<string, unknown> = { ...(userData as object) };
  return Object.fromEntries(
    Object.entries(IS_VALID).flatMap(([key, isValid]) => (isValid(given[key]) ? [[key, given[key]]] : [])),
  );
}
