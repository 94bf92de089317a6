/** A function that runs `action` the first time, and then only when one of the values from `read` has changed. */
export function whenChanged(read: () => readonly unknown[], action: () => void): () => void {
  let before: readonly unknown[] | undefined;
  return () => {
    const now = read();
    if (before && now.every((value, index) => Object.is(value, before?.[index]))) return;
    before = now;
    action();
  };
}
