// `npm run pictures` builds the package and runs this.
import { writeFileSync } from 'node:fs';
import { PICTURES } from './pictures.js';

for (const [file, draw] of Object.entries(PICTURES)) writeFileSync(new URL(file, import.meta.url), `${await draw()}`);
