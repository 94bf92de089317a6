import type { Vector3 } from 'three';
import type { Ground, Station } from './Ground.js';

/** A place on the ground, and the way that the ground faces there. */
interface Footing {
  readonly point: Vector3;
  readonly normal: Vector3;
}

function footingAt(ground: Ground, point: Vector3): Footing | undefined {
  const layer = ground.at(point);
  return layer && { point: point.clone().addScaledVector(ground.up, layer.height), normal: layer.normal };
}

/** The ground at another place, for something that rolls there from a footing and climbs steps up to `headroom`. */
function rollOn(ground: Ground, from: Footing, place: Vector3, headroom: number): Footing | undefined {
  const { up } = ground;
  const rise = from.point.clone().sub(place).dot(from.normal) / from.normal.dot(up);
  return footingAt(ground, place.clone().addScaledVector(up, rise + headroom));
}

/** Whether the ground drops through a floor from one station to a neighbour, though that floor goes on overhead. */
export function leaksThrough(ground: Ground, stations: readonly Station[], headroom: number): boolean {
  const footings = stations.map(({ point }) => footingAt(ground, point));
  const levelOf = ({ point }: Footing): number => point.dot(ground.up);
  const leaks = (from: Footing | undefined, to: Footing | undefined): boolean => {
    if (!(from && to && levelOf(from) - levelOf(to) > headroom)) return false;
    const onward = rollOn(ground, from, to.point, headroom);
    return !!onward && levelOf(onward) - levelOf(to) > headroom;
  };
  return footings.some((footing, i) => leaks(footing, footings[i - 1]) || leaks(footing, footings[i + 1]));
}

/** The stations, moved to `headroom` over a floor, ramp or stairs that leads from one end to the other, if any does. */
export function carryAlong(ground: Ground, stations: readonly Station[], headroom: number): Station[] | undefined {
  for (const row of [stations, [...stations].reverse()]) {
    const carried: Station[] = [];
    let footing = footingAt(ground, row[0].point);
    for (const { t, point } of row) {
      footing &&= rollOn(ground, footing, point, headroom);
      if (footing) carried.push({ t, point: footing.point.clone().addScaledVector(ground.up, headroom) });
    }
    const end = footingAt(ground, row[row.length - 1].point);
    if (footing && end && footing.point.distanceTo(end.point) < headroom) return carried.sort((a, b) => a.t - b.t);
  }
}
