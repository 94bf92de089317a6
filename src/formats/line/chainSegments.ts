import type { Vector3 } from 'three';

/** A straight piece of a line, from its first point to its second. */
export type Segment = readonly [Vector3, Vector3];

/** A point at which segments end. */
interface Joint {
  point: Vector3;
  /** The segments that are not yet in a chain: those that start here, and those that end here, earliest on top. */
  leaving: Link[];
  arriving: Link[];
}

interface Link {
  from: Joint;
  to: Joint;
}

/** Uses up a segment at a joint, by preference one that starts there, and returns the joint at its other end. */
function follow(joint: Joint): { next: Joint; forwards: boolean } | undefined {
  const forwards = joint.leaving.length > 0;
  const link = (forwards ? joint.leaving : joint.arriving).pop();
  if (!link) return undefined;
  const others = forwards ? link.to.arriving : link.from.leaving;
  others.splice(others.lastIndexOf(link), 1);
  return { next: forwards ? link.to : link.from, forwards };
}

/**
 * Joins segments, in any order, into chains of points. Ends meet if they are at the same place. A chain runs the way
 * that most of its segments do, and a loop repeats its first point, which is the earliest of `points` that is on it.
 */
export function chainSegments(points: readonly Vector3[], segments: readonly Segment[]): Vector3[][] {
  const joints = new Map<string, Joint>();
  const jointAt = (point: Vector3): Joint => {
    const key = `${point.x} ${point.y} ${point.z}`;
    if (!joints.has(key)) joints.set(key, { point, leaving: [], arriving: [] });
    return joints.get(key) as Joint;
  };
  for (const point of points) jointAt(point);
  for (const [start, end] of [...segments].reverse()) {
    const link = { from: jointAt(start), to: jointAt(end) };
    if (link.from === link.to) continue;
    link.from.leaving.push(link);
    link.to.arriving.push(link);
  }

  const chains: Vector3[][] = [];
  const unused = ({ leaving, arriving }: Joint): number => leaving.length + arriving.length;
  const walkFrom = (start: Joint): void => {
    const chain = [start.point.clone()];
    let votes = 0;
    for (let step = follow(start); step; step = follow(step.next)) {
      chain.push(step.next.point.clone());
      votes += step.forwards ? 1 : -1;
    }
    chains.push(votes < 0 ? chain.reverse() : chain);
  };
  // An open chain has to start at a loose end. Whatever is left after those is loops.
  for (const joint of joints.values()) if (unused(joint) % 2) walkFrom(joint);
  for (const joint of joints.values()) while (unused(joint)) walkFrom(joint);
  return chains;
}
