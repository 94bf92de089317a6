/** Milliseconds. After a reload, the page that was there before may take a moment to let go. */
const PATIENCE = 500;

/** Gives a claim up. */
export type Release = () => void;

/** Whether tabs can see each other's claims. Browsers allow that only on HTTPS and localhost. */
export const canClaim = (): boolean => 'locks' in navigator;

function request(id: string, options: LockOptions): Promise<Release | undefined> {
  return new Promise((resolve) => {
    const hold = (lock: Lock | null): Promise<void> | void =>
      lock ? new Promise((release) => resolve(release)) : resolve(undefined);
    navigator.locks.request(`three-path-follower-shot-${id}`, options, hold).catch(() => resolve(undefined));
  });
}

/** Makes this tab the only one that may write a shot, until it lets go or closes. Undefined if another may have it. */
export async function claim(id: string): Promise<Release | undefined> {
  if (!canClaim()) return undefined;
  return (await request(id, { ifAvailable: true })) ?? request(id, { signal: AbortSignal.timeout(PATIENCE) });
}
