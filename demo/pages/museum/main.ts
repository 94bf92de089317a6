import { MathUtils, type Raycaster } from 'three';
import { find } from '../../shared/dom.js';
import { Stage } from '../../shared/Stage.js';
import { watchClicks } from '../common/clicks.js';
import { addExample } from '../common/example.js';
import { addBuilding, addInlay, WALLS } from './building.js';
import { FloorPlan } from './FloorPlan.js';
import { createVisit } from './recipe.js';
import { createWorks } from './works.js';

addExample('museum.html');
const stage = new Stage(find('.stage'), { radius: 20 });
const { camera, renderer } = stage;
const works = createWorks();
const views = works.map(({ view }) => view);
const building = addBuilding(stage).add(...works.map(({ object }) => object));
const visit = createVisit(camera, renderer.domElement, building, views);
addInlay(stage, visit.path);

const plan = new FloorPlan(find('.plan'), visit.path, views, flyTo);
let current = 0;

/** Makes a work the current one, and returns its viewpoint. Numbers wrap round, as the tour does. */
function choose(index: number): (typeof views)[number] {
  current = MathUtils.euclideanModulo(index, views.length);
  find('#caption').textContent = `${current + 1}. ${views[current].name}`;
  plan.mark(current);
  return views[current];
}

function flyTo(index: number): void {
  visit.flyTo(choose(index));
}

/** The index of the work under the pointer, unless a wall hides it. */
function findWork(raycaster: Raycaster): number | undefined {
  const [hit] = raycaster.intersectObject(building);
  const index = works.findIndex(({ object }) => object === hit?.object.parent);
  return index < 0 ? undefined : index;
}

choose(0);
find('#next').addEventListener('click', () => visit.walkTo(choose(current + 1)));
find('#previous').addEventListener('click', () => visit.walkTo(choose(current - 1)));
watchClicks(stage, findWork, flyTo);

stage.run((delta) => {
  visit.update(delta);
  plan.draw(camera);
});

// For the browser's console, and for tests.
Object.assign(window, { demo: { camera, walls: WALLS, works, visit } });
