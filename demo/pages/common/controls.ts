import GUI from 'lil-gui';
import './controls.css';

/** An empty list of controls at the end of `container`, which is in a card. */
export function addControls(container: HTMLElement): GUI {
  return new GUI({ container });
}
