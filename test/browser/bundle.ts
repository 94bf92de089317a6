import { fileURLToPath } from 'node:url';
import { build } from 'vite';

const at = (path) => fileURLToPath(new URL(path, import.meta.url));

/** A script of this folder as one module, with the library's source built in. */
export async function bundle(file: string): Promise<string> {
  const alias = [
    { find: /^three-path-follower$/, replacement: at('../../src/index.ts') },
    { find: 'three-path-follower/editor', replacement: at('../../src/editor/index.ts') },
  ];
  const lib = { entry: at(file), formats: ['es'] };
  const [{ output }] = await build({
    configFile: false,
    logLevel: 'error',
    resolve: { alias },
    build: { lib, write: false, minify: false },
  });
  return output[0].code;
}
