import { create, find } from '../../shared/dom.js';
import { createFigure } from './Figure.js';
import { LOOP_FIGURES } from './loopFigures.js';
import { NUMBER_FIGURES } from './numberFigures.js';
import { ROTATION_FIGURES } from './rotationFigures.js';
import { SHAPE_FIGURES } from './shapeFigures.js';
import { VECTOR_FIGURES } from './vectorFigures.js';

const CHAPTERS = {
  'Tension and bias': SHAPE_FIGURES,
  Numbers: NUMBER_FIGURES,
  'Vectors and rotations': [...VECTOR_FIGURES, ...ROTATION_FIGURES],
  Loops: LOOP_FIGURES,
};

for (const [title, figures] of Object.entries(CHAPTERS)) {
  find('.gallery').append(create('section', {}, create('h2', {}, title), ...figures.map(createFigure)));
}
