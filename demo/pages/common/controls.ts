import GUI, { NumberController } from 'lil-gui';
import './controls.css';

// A slider waits to see whether a finger slides or scrolls only if it believes that its panel scrolls. It has no option
// for a panel in a card or a page that scrolls.
Object.defineProperty(NumberController.prototype, '_hasScrollBar', { value: true });

/** An empty list of controls at the end of `container`, which is in a card. */
export function addControls(container: HTMLElement): GUI {
  const gui = new GUI({ container });
  // Left alone, a slider that passes under the pointer takes the wheel, and the page stops scrolling.
  gui.domElement.addEventListener('wheel', (event) => event.stopPropagation(), { capture: true, passive: true });
  return gui;
}
