/** A text after one random mishap: it is cut off, or loses, gains or repeats a piece, or some of its words become `scraps`. */
export function damage(text, scraps, { between }) {
  const pick = (count) => Math.floor(between(0, count));
  const at = pick(text.length);
  const edits = [
    () => text.slice(0, at),
    () => text.slice(0, at) + text.slice(at + pick(30)),
    () => text.slice(0, at) + scraps[pick(scraps.length)] + text.slice(at + pick(3)),
    () => text.slice(0, at) + text.slice(pick(text.length)),
    () => text.replace(/[^,\s]+/g, (cell) => (pick(40) ? cell : scraps[pick(scraps.length)])),
  ];
  return edits[pick(edits.length)]();
}
