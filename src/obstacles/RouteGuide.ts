import type { Vector3 } from 'three';
import { lerp } from '../core/lerp.js';
import type { PathGeometry } from '../path/PathGeometry.js';
import type { Bezier } from './Bezier.js';
import { findBreach } from './clearance.js';
import { Detour, type WayFinder } from './Detour.js';
import type { Guide, Span } from './Draft.js';
import type { Room } from './FreeSpace.js';
import { nameLeg } from './names.js';

/** Finds a parameter at which a walk's curve is too far from eye height, if there is one. */
type HeightCheck = (curve: Bezier) => number | undefined;

/** Leaves a leg alone until it is found to be too near something, and from then on holds it to a detour. */
export class RouteGuide implements Guide {
  readonly room: Room;
  readonly given: PathGeometry;
  readonly finest: number;
  /** Whether the curve may leave its detours, as long as it stays clear. */
  isFree = false;
  readonly #findWay: WayFinder;
  readonly #findWrongHeight: HeightCheck | undefined;
  readonly #detours = new Map<number, Detour>();

  constructor(room: Room, given: PathGeometry, findWay: WayFinder, findWrongHeight?: HeightCheck) {
    this.#findWrongHeight = findWrongHeight;
    this.room = room;
    this.finest = room.clearance / 100;
    this.given = given;
    this.#findWay = findWay;
  }

  pointAt(leg: number, share: number): Vector3 {
    return this.#detourOf(leg).pointAt(share);
  }

  findFault(span: Span): number | undefined {
    const { leg, from, to, curve } = span;
    const stray = this.isFree ? undefined : this.#detours.get(leg)?.findStray(span);
    if (stray !== undefined) return stray;
    const breach = findBreach(this.room.surfaces, curve, this.room.clearance) ?? this.#findWrongHeight?.(curve);
    if (breach !== undefined) return this.#detourOf(leg).findStray(span) ?? lerp(from, to, breach);
  }

  #detourOf(leg: number): Detour {
    const { given } = this;
    let detour = this.#detours.get(leg);
    if (!detour) {
      const passage = { ...this.room, start: given.stop(leg).position, end: given.endOfLeg(leg).position };
      detour = new Detour(this.#findWay(passage, nameLeg(given.waypoints, leg)), this.room.clearance);
      this.#detours.set(leg, detour);
    }
    return detour;
  }
}
