import { expose } from 'comlink';
import type { Report } from '../../Job.js';
import { type Preview, RouteFile } from './RouteFile.js';
import type { RouteChoices } from './shapeRoute.js';

let routes: RouteFile;

/** A worker serves one file. */
const reader = {
  preview(file: File, choices: RouteChoices, report: Report): Promise<Preview> {
    routes ??= new RouteFile(file);
    return routes.preview(choices, report);
  },
  json: (): Promise<string> => routes.json(),
};

export type RouteReader = typeof reader;

expose(reader);
