import { WebGLRenderer, type WebGLRendererParameters } from 'three';
import { create } from './dom.js';

/** A new renderer. If the browser has no WebGL, it says so in `container`, and throws to stop the page. */
export function createRenderer(container: HTMLElement, parameters: WebGLRendererParameters): WebGLRenderer {
  try {
    return new WebGLRenderer(parameters);
  } catch (error) {
    const advice = 'Turn on graphics acceleration in its settings, or try another browser.';
    container.append(
      create(
        'div',
        { className: 'no-webgl', role: 'alert' },
        create('h2', {}, 'This page needs WebGL 2'),
        create('p', {}, `Your browser could not start it. ${advice}`),
      ),
    );
    throw error;
  }
}
