// What a sample may use without declaring it, in alphabetical order. `makeStage` or the sample's test gives the value.
declare const barrel: import('three').Object3D;
declare const base: import('three').Object3D;
declare const button: HTMLButtonElement;
declare const camera: import('three').PerspectiveCamera;
declare const caption: HTMLElement;
declare const cars: import('three').Object3D[];
declare const chaseCamera: import('three').PerspectiveCamera;
declare const controls: import('three/addons/controls/OrbitControls.js').OrbitControls;
declare const director: import('three-path-follower').Director;
declare const enemy: import('three').Object3D;
declare const fire: (bore: import('three').Ray) => void;
declare const flight: import('three-path-follower').PathFollower;
declare const gltf: import('three/addons/loaders/GLTFLoader.js').GLTF;
declare const muzzle: import('three').Object3D;
declare const path: import('three-path-follower').WaypointPath;
declare const renderer: import('three').WebGLRenderer;
declare const scene: import('three').Scene;
declare const timer: import('three').Timer;
