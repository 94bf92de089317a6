/** One tab's work, as the studio of the first release wrote it. */
export const FIRST_RELEASE_WORK = {
  shot: JSON.stringify({
    format: 'three-path-follower/follower',
    version: 1,
    path: {
      format: 'three-path-follower/path',
      version: 1,
      metadata: { version: 4.7, type: 'Curve', generator: 'Curve.toJSON' },
      arcLengthDivisions: 200,
      type: 'WaypointPath',
      closed: false,
      tension: 0,
      bias: 0.25,
      continuity: 0,
      alpha: 0.5,
      clampHeight: false,
      up: [0, 1, 0],
      tolerance: 0.0001,
      waypoints: [
        { position: [0, 2, 12], name: 'gate', hold: 0 },
        { position: [12, 5, 3], name: 'well', hold: 1 },
        { position: [4, 9, -9], name: 'tower', hold: 0 },
      ],
    },
    options: {
      speed: 4,
      loop: 'repeat',
      easing: 'linear',
      turnSpeed: Math.PI,
      rotation: 'smooth',
      lookAhead: 0,
      bank: 0,
      smoothing: 0.25,
      timeScale: 1,
    },
    unsaved: [],
    shakeOffset: 0,
  }),
  scenery: 'model',
  turret: { tracking: true, yawSpeed: 2.5, pitchSpeed: 1, acceleration: 6, highestPitch: 1.4 },
};

/** Replaces the browser's storage with the first release's, holding these tabs, oldest first, and keeps it open. */
export function storeAsFirstRelease(page, tabs) {
  const plain = tabs.map(({ work, files = [] }) => ({
    work,
    files: files.map(({ name, buffer }) => [[...buffer], name]),
  }));
  return page.evaluate(async (tabs) => {
    indexedDB.deleteDatabase('three-path-follower-studio');
    const request = indexedDB.open('three-path-follower-studio');
    request.onupgradeneeded = () => {
      const [works, models, times] = ['works', 'models', 'times'].map((name) => request.result.createObjectStore(name));
      for (const [index, { work, files }] of tabs.entries()) {
        const tab = `tab${index}`;
        const [file, ...companions] = files.map(([bytes, name]) => new File([new Uint8Array(bytes)], name));
        works.put(work, tab);
        models.put(file ? { file, companions, zUp: false } : null, tab);
        times.put({ tab, time: Date.UTC(2026, 0, 1 + index) }, tab);
      }
    };
    await new Promise((resolve) => (request.onsuccess = resolve));
    window.database = request.result;
  }, plain);
}
