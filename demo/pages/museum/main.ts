import { MathUtils, type Raycaster, type Vector3 } from 'three';
import { Floors } from 'three-path-follower/walk';
import { find } from '../../shared/dom.js';
import { Stage } from '../../shared/Stage.js';
import { watchClicks } from '../common/clicks.js';
import { addBuilding, addInlay, WALLS } from './building.js';
import { FloorPlan } from './FloorPlan.js';
import { createFurniture } from './furniture.js';
import { createVisit } from './recipe.js';
import { createWorks } from './works.js';

const stage = new Stage(find('.stage'), { radius: 20 });
const { camera, renderer } = stage;
const works = createWorks();
const views = works.map(({ view }) => view);
const building = addBuilding(stage).add(createFurniture(), ...works.map(({ object }) => object));
const floors = await Floors.from(building);
const visit = createVisit(camera, renderer.domElement, floors, views);
addInlay(stage, visit.path, floors);

const plan = new FloorPlan(find('.plan'), visit.path, views, walkTo);
let current = 0;

/** Makes a work the current one, and returns its viewpoint. Numbers wrap round, as the tour does. */
function choose(index: number): (typeof views)[number] {
  current = MathUtils.euclideanModulo(index, views.length);
  find('#caption').textContent = `${current + 1}. ${views[current].name}`;
  plan.mark(current);
  return views[current];
}

/** Walks to a work, by its index, or to a place. */
function walkTo(goal: number | Vector3): void {
  visit.walkTo(typeof goal === 'number' ? choose(goal) : goal);
}

/** The index of the work under the pointer, or else the place to stand if it is over a floor or a step. */
function findGoal(raycaster: Raycaster): number | Vector3 | undefined {
  const [hit] = raycaster.intersectObject(building);
  const index = works.findIndex(({ object }) => object === hit?.object.parent);
  if (index >= 0) return index;
  const eye = hit && floors.getNearest(hit.point);
  return eye && eye.distanceTo(hit.point.setY(hit.point.y + floors.eyeHeight)) < 0.5 ? eye : undefined;
}

choose(0);
find('#next').addEventListener('click', () => visit.followTo(choose(current + 1)));
find('#previous').addEventListener('click', () => visit.followTo(choose(current - 1)));
watchClicks(stage, findGoal, walkTo);

stage.run((delta) => {
  visit.update(delta);
  plan.draw(camera);
});

// For the browser's console, and for tests.
Object.assign(window, { demo: { camera, walls: WALLS, works, visit, floors } });
