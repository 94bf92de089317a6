import { type Preview, RouteFile } from './RouteFile.js';
import type { RouteChoices } from './shapeRoute.js';

/** A worker serves one file. A request with `choices` is answered with a preview, and one without with JSON. */
export interface RouteRequest {
  readonly file: File;
  readonly choices?: RouteChoices;
}

/** Any number of stages, and then the answer. */
export type RouteReply = { stage: string } | { answer: Preview | string };

let routes: RouteFile | undefined;

const reply = (message: RouteReply): void => postMessage(message);

addEventListener('message', async ({ data: { file, choices } }: MessageEvent<RouteRequest>) => {
  routes ??= new RouteFile(file);
  reply({ answer: await (choices ? routes.preview(choices, (stage) => reply({ stage })) : routes.json()) });
});
