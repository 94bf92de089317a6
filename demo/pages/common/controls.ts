import GUI from 'lil-gui';
import './controls.css';

/** An empty list of controls at the end of `container`, which is in a card. */
export function addControls(container: HTMLElement): GUI {
  const gui = new GUI({ container });
  // Left alone, a slider that passes under the pointer takes the wheel, and the page stops scrolling.
  gui.domElement.addEventListener('wheel', (event) => event.stopPropagation(), { capture: true, passive: true });
  return gui;
}
