import { MathUtils } from 'three';
import type { Fix } from './geoRoute.js';

/** Names a place to about a centimetre. Longitudes 180 and −180 are the same. */
const placeOf = ({ latitude, longitude }: Fix): string =>
  `${Math.round(latitude * 1e7)} ${MathUtils.euclideanModulo(Math.round(longitude * 1e7), 360e7)}`;

const isTimed = (part: Fix[]): boolean => part.some(({ time }) => time !== undefined);

/**
 * Joins the parts of one feature into lines. Those with times are one recording. The others are joined where their ends
 * touch, in any order and either way round. At a fork, the earliest part that starts there goes first.
 */
export function joinParts(given: Fix[][]): Fix[][] {
  const parts = given.filter(({ length }) => length);
  if (parts.length < 2) return parts;
  const unused = new Set(parts.filter((part) => !isTimed(part)));
  const [starts, ends] = [0, -1].map((end) => {
    const index = new Map<string, Fix[][]>();
    for (const part of [...unused].reverse()) {
      const place = placeOf(part.at(end) as Fix);
      if (!index.get(place)?.push(part)) index.set(place, [part]);
    }
    return index;
  });
  const take = (index: typeof starts, at: Fix): Fix[] | undefined => {
    const touching = index.get(placeOf(at)) ?? [];
    let part = touching.pop();
    while (part && !unused.delete(part)) part = touching.pop();
    return part;
  };
  const extend = (line: Fix[], nextAt: (end: Fix) => Fix[] | undefined): Fix[] => {
    for (let part = nextAt(line[line.length - 1]); part; part = nextAt(line[line.length - 1]))
      for (const fix of part.slice(1)) line.push(fix);
    return line;
  };

  const recording = parts.filter(isTimed).flat();
  const lines = recording.length ? [recording] : [];
  for (const part of unused) {
    unused.delete(part);
    const onwards = extend([...part], (end) => take(starts, end) ?? take(ends, end)?.reverse());
    lines.push(extend(onwards.reverse(), (end) => take(ends, end)?.reverse() ?? take(starts, end)).reverse());
  }
  return lines;
}
