/** The height that a lens shows at a range of 1, given its vertical fov in degrees. */
export const heightOf = (fov: number): number => 2 * Math.tan((fov * Math.PI) / 360);

/** The inverse of `heightOf`. */
export const fovOf = (height: number): number => (Math.atan(height / 2) * 360) / Math.PI;
