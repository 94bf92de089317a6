import { find } from '../../shared/dom.js';
import { addExample } from '../common/example.js';
import { ADAPTER_FIGURES } from './adapterFigures.js';
import { addFigure } from './Figure.js';
import { LOOP_FIGURES } from './loopFigures.js';
import { NUMBER_FIGURES } from './numberFigures.js';

addExample('gallery.html');
for (const figure of [...LOOP_FIGURES, ...NUMBER_FIGURES, ...ADAPTER_FIGURES]) addFigure(find('.gallery'), figure);
