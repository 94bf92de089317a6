import { MathUtils } from 'three';
import { type Fix, groundLength } from './geoRoute.js';

/** Names a place to about a centimetre. Longitudes 180 and −180 are the same. */
const placeOf = ({ latitude, longitude, height = 0, datum }: Fix): string =>
  `${Math.round(latitude * 1e7)} ${MathUtils.euclideanModulo(Math.round(longitude * 1e7), 360e7)} ${Math.round(height * 100)} ${datum}`;

const isTimed = (part: Fix[]): boolean => part.some(({ time = '' }) => time !== '');

/** Joins each part to the one before it, if it starts where that one ends. */
function joinInOrder(parts: Fix[][]): Fix[][] {
  const runs: Fix[][] = [];
  for (const part of parts) {
    const run = runs.at(-1);
    if (run && placeOf(run[run.length - 1]) === placeOf(part[0])) for (const fix of part.slice(1)) run.push(fix);
    else runs.push([...part]);
  }
  return runs;
}

/**
 * Joins the parts of one feature into lines. Those with times are one recording. The others are joined where their ends
 * touch, in any order and either way round. The longest run sets the direction, and at a fork the earliest goes first.
 */
export function joinParts(given: Fix[][]): Fix[][] {
  const parts = given.filter(({ length }) => length);
  if (parts.length < 2) return parts;
  const runs = joinInOrder(parts.filter((part) => !isTimed(part)));
  const unused = new Set(runs);
  const [starts, ends] = [0, -1].map((end) => {
    const index = new Map<string, Fix[][]>();
    for (const part of [...runs].reverse()) {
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

  const lines: Fix[][] = [];
  const lengths = runs.map(groundLength);
  for (const index of [...runs.keys()].sort((a, b) => lengths[b] - lengths[a])) {
    if (!unused.delete(runs[index])) continue;
    const onwards = extend([...runs[index]], (end) => take(starts, end) ?? take(ends, end)?.reverse());
    lines[index] = extend(onwards.reverse(), (end) => take(ends, end)?.reverse() ?? take(starts, end)).reverse();
  }
  return [parts.filter(isTimed).flat(), ...lines].filter((line) => line?.length);
}
