export const isGltf = ({ name }: File): boolean => /\.gl(b|tf)$/i.test(name);

export const isSplats = ({ name }: File): boolean => /\.(ply|spz|k?splat|sog)$/i.test(name);

/** Models that the studio cannot read, but can say what to do with. */
const isForeign = ({ name }: File): boolean => /\.(blend|fbx|stl|dae|3ds|3mf|usd[acz]?|skp|ste?p|ifc|max)$/i.test(name);

/** Whether a file is for `readModel`. */
export const isModel = (file: File): boolean => isGltf(file) || isSplats(file) || isForeign(file);
