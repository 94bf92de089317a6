import { MathUtils, Vector3 } from 'three';
import { checkBetween, checkFinite } from '../../input/check.js';

/**
 * The place on Earth that is a scene's (0, 0, 0). Each point keeps its bearing and its distance from there on WGS84,
 * also across the 180th meridian. Its y is its height above the origin's, so a long route stays level.
 */
export interface GeoOrigin {
  /** Degrees north. */
  latitude: number;
  /** Degrees east. */
  longitude: number;
  /** Metres. */
  height: number;
}

/** The WGS84 ellipsoid: its radius at the equator in metres, and the square of its eccentricity. */
const RADIUS = 6_378_137;
const ECCENTRICITY_SQ = 0.00669437999014;

export const checkLatitude = (value: unknown, label: string): number =>
  checkBetween(checkFinite(value, label), label, -90, 90);
/** Some files count from 0 to 360, or run on past the 180th meridian. */
export const checkLongitude = (value: unknown, label: string): number =>
  checkBetween(checkFinite(value, label), label, -360, 360);

/** A point of the ellipsoid, in metres from the Earth's centre: +X to longitude 0, +Y to 90° east and +Z north. */
export function onEllipsoid(latitude: number, longitude: number): Vector3 {
  const [north, east] = [MathUtils.degToRad(latitude), MathUtils.degToRad(longitude)];
  const toAxis = RADIUS / Math.sqrt(1 - ECCENTRICITY_SQ * Math.sin(north) ** 2);
  const fromAxis = toAxis * Math.cos(north);
  const aboveEquator = toAxis * (1 - ECCENTRICITY_SQ) * Math.sin(north);
  return new Vector3(fromAxis * Math.cos(east), fromAxis * Math.sin(east), aboveEquator);
}

/**
 * Lays the Earth flat about an origin, in metres: x east, z south and y 0. Each point keeps its bearing from the
 * origin and its distance over the ground (the azimuthal equidistant projection), so nothing folds over the horizon.
 */
export function projectionAbout(origin: GeoOrigin): (latitude: number, longitude: number) => Vector3 {
  const centre = onEllipsoid(origin.latitude, 0);
  const sine = Math.sin(MathUtils.degToRad(origin.latitude));
  const cosine = Math.cos(MathUtils.degToRad(origin.latitude));
  return (latitude, longitude) => {
    const point = onEllipsoid(latitude, longitude - origin.longitude).sub(centre);
    const east = point.y;
    const south = sine * point.x - cosine * point.z;
    const drop = -cosine * point.x - sine * point.z;
    // The circle that touches the ground at the origin and goes through the point has an arc of chord × dip / sin(dip).
    const level = Math.hypot(east, south);
    const dip = Math.atan2(drop, level);
    const stretch = dip > 1e-9 && level > 0 ? (2 * dip) / Math.sin(2 * dip) : 1;
    // Adding 0 turns a −0 into 0.
    return point.set(east * stretch + 0, 0, south * stretch + 0);
  };
}
