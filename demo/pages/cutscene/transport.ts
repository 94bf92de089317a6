import type { Sequence } from 'three-path-follower';
import { create, find } from '../../shared/dom.js';

/** Wires up the play button, the scrub bar and a button for each shot. Returns a function that shows where the film is. */
export function addTransport(film: Sequence): () => void {
  const [play, slider] = [find('#play'), find<HTMLInputElement>('.transport input')];
  const [shotName, time] = [find('#shot'), find('#time')];
  const percent = (seconds: number): string => `${(100 * seconds) / film.duration}%`;
  const buttons = film.shots.map(({ name, duration }, shot) => {
    const button = create('button', { type: 'button' }, name ?? '');
    Object.assign(button.style, { left: percent(film.getShotTime(shot)), width: percent(duration ?? 0) });
    button.addEventListener('click', () => film.seek({ shot }));
    return button;
  });
  find('.shots').append(...buttons);
  play.addEventListener('click', () => (film.playing ? film.pause() : film.play()));
  slider.addEventListener('input', () => film.pause().seek({ progress: slider.valueAsNumber }));

  return () => {
    const { progress, duration, shotIndex, playing } = film;
    slider.valueAsNumber = progress;
    // A button whose text is replaced between the press and the release may lose the click.
    if ((play.textContent === 'Pause') !== playing) play.textContent = playing ? 'Pause' : 'Play';
    shotName.textContent = buttons[shotIndex].textContent;
    time.textContent = `${(progress * duration).toFixed(1)} of ${duration} s`;
    for (const [index, button] of buttons.entries()) button.ariaCurrent = `${index === shotIndex}`;
  };
}
