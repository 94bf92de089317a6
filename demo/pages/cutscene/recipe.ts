import {
  type AnimationClip,
  AnimationMixer,
  LoopOnce,
  type Object3D,
  type PerspectiveCamera,
  type Scene,
  type WebGLRenderer,
} from 'three';
import { Sequence } from 'three-path-follower';
import { type RenderVideoOptions, renderVideo } from 'three-path-follower/video';

export interface Cast {
  /** What the clip animates. */
  readonly root: Object3D;
  readonly clip: AnimationClip;
  /** A point on the hero to look at, and a camera that rides behind the hero. */
  readonly face: Object3D;
  readonly shoulder: PerspectiveCamera;
}

export function createFilm(camera: PerspectiveCamera, { root, clip, face, shoulder }: Cast): Sequence {
  const mixer = new AnimationMixer(root);
  const action = mixer.clipAction(clip).setLoop(LoopOnce, 1).play();
  action.clampWhenFinished = true;
  const animate = (time: number): void => {
    // An action that has finished would not run back.
    action.reset();
    mixer.setTime(time);
  };

  const crane = [
    { position: [-20, 11, 36], fov: 45 },
    { position: [-3, 5, 28], fov: 32 },
  ];
  const dolly = [
    [-4, 1.1, 16],
    [1.5, 1, 12.5],
    [2.6, 1.2, 6],
  ];
  const low = [
    { position: [2.6, 0.8, -2.4], lookAt: [0, 1.4, 1.4], fov: 40 },
    { position: [3.6, 0.6, -0.6], lookAt: [0, 2.1, 1], fov: 50 },
  ];
  const away = [
    { position: [5, 2.5, 3], lookAt: [0, 2.4, 0.6] },
    { position: [4, 5.5, 10], lookAt: [0, 3, 0] },
    { position: [-7, 9, 19], lookAt: [0, 3, 0] },
  ];
  return new Sequence(
    camera,
    [
      { name: 'Arrival', path: crane, duration: 5, lookAt: face },
      { name: 'Alongside', path: dolly, duration: 5.5, lookAt: face, blend: 2 },
      { name: 'Shoulder', object: shoulder, duration: 3 },
      { name: 'Crystal', path: low, duration: 4 },
      { name: 'Farewell', path: away, duration: 6, easing: 'smoothstep', blend: 1.5 },
    ],
    { animate, loop: 'repeat', framedFor: 1 },
  );
}

export interface Stage {
  readonly renderer: WebGLRenderer;
  readonly scene: Scene;
  readonly camera: PerspectiveCamera;
  /** Fits the canvas and the camera to the page again. */
  resize(): void;
}

/** The film as an MP4. It has the stage's canvas until then, so nothing else may draw. */
export async function renderFilm(
  film: Sequence,
  stage: Stage,
  [width, height]: number[],
  options: Pick<RenderVideoOptions, 'onProgress' | 'signal'>,
): Promise<Blob> {
  const { renderer, scene, camera } = stage;
  const draw = (time: number): void => {
    // Each frame sets the size, as the window may be resized meanwhile.
    renderer.setDrawingBufferSize(width, height, 1);
    Object.assign(camera, { aspect: width / height }).updateProjectionMatrix();
    film.seek(time);
    renderer.render(scene, camera);
  };
  const { time } = film;
  try {
    return await renderVideo(renderer.domElement, draw, { duration: film.duration, width, height, ...options });
  } finally {
    stage.resize();
    film.seek(time);
  }
}
