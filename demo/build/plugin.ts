import { basename } from 'node:path';
import type { Plugin } from 'vite';
import { EXAMPLES } from '../shared/examples.js';
import { gatherFiles } from './files.js';
import { packLibrary } from './library.js';
import { zipProject } from './project.js';

const NAMES = Object.keys(EXAMPLES) as (keyof typeof EXAMPLES)[];
const zipOf = (name: string): string => `downloads/${name}.zip`;

/** Writes each example's files into its page, for the panel of code. */
export const sourcesPlugin: Plugin = {
  name: 'sources',
  transformIndexHtml(_html, { filename }) {
    const name = basename(filename, '.html');
    if (!(name in EXAMPLES)) return [];
    // The files have tags of their own, which would end the script.
    const children = JSON.stringify({ name, files: gatherFiles(name) }).replaceAll('<', '\\u003c');
    return [{ tag: 'script', attrs: { type: 'application/json', id: 'example' }, children, injectTo: 'body' }];
  },
};

/** Adds `downloads/NAME.zip` to the built site. The development server makes one when it is asked for. */
export const downloadsPlugin: Plugin = {
  name: 'downloads',
  async generateBundle() {
    const library = await packLibrary();
    for (const name of NAMES) {
      this.emitFile({ type: 'asset', fileName: zipOf(name), source: await zipProject(name, library) });
    }
  },
  configureServer({ middlewares }) {
    middlewares.use((request, response, next) => {
      const name = NAMES.find((name) => request.url === `/${zipOf(name)}`);
      if (!name) return next();
      packLibrary()
        .then((library) => zipProject(name, library))
        .then((zip) => response.setHeader('Content-Type', 'application/zip').end(zip), next);
    });
  },
};
