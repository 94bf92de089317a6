import { Timer } from 'three';
import { find } from '../../shared/dom.js';
import { startTour } from './recipe.js';
import { Showroom } from './Showroom.js';
import { createTurntable } from './scenery.js';

/** 33⅓ turns a minute, in radians a second. */
const RECORD_SPEED = (2 * Math.PI * 100) / 3 / 60;

const showroom = new Showroom(find('.stage'));
const { camera, scene, renderer } = showroom;
const { turntable, platter } = createTurntable();
scene.add(turntable);
const follower = startTour(camera, (distance) => showroom.focusAt(distance));

const reducedMotion = matchMedia('(prefers-reduced-motion: reduce)');
const timer = new Timer();
renderer.setAnimationLoop((now) => {
  const delta = Math.max(timer.update(now).getDelta(), 0);
  follower.update(delta);
  if (!reducedMotion.matches) platter.rotateY(-RECORD_SPEED * delta);
  showroom.draw();
});

// For the browser's console, and for tests.
Object.assign(window, { demo: { camera, follower, showroom } });
