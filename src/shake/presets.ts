/** The ready-made kinds of shake. Rotations are radians of pitch, yaw and roll; positions are sideways, up and along the view. */
export const PRESETS = {
  /** A slow wander of the aim, with a little tremor. */
  handheld: { rotation: [0.016, 0.019, 0.009], position: [0.012, 0.016, 0.008], frequency: 0.7 },
  /** A quick judder, mostly up and down. */
  vehicle: { rotation: [0.008, 0.003, 0.007], position: [0.01, 0.035, 0.006], frequency: 4.5 },
  /** A long drift in the air, under a gimbal that keeps the view nearly still. */
  drone: { rotation: [0.003, 0.007, 0.005], position: [0.14, 0.1, 0.12], frequency: 0.25 },
};

/** The name of a ready-made kind of shake. */
export type ShakePreset = keyof typeof PRESETS;
