import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import { find } from '../shared/dom.js';
import { addMenu } from '../shared/menu.js';
import { Stage } from '../shared/Stage.js';

addMenu('index.html');
const stage = new Stage(find('.stage'));
const controls = new OrbitControls(stage.camera, stage.renderer.domElement);
stage.run((delta) => controls.update(delta));
