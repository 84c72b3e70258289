import { SourceMap } from 'node:module';
import { resolve } from 'node:path';
import { type BuildFailure, type BuildOptions, build, type Plugin } from 'esbuild';
import { InputError, messageOf, Problem } from '../core/errors.ts';
import { readPng } from '../images/read-image.ts';
import type { Bundle } from './game-origin.ts';
import { GLOBALS } from './game-scope.ts';
import { firstErrorOf, importMetaOf, META_NAME, mapAndCode, sourceFiles } from './source-files.ts';

/** An imported picture becomes source text, so it is kept far smaller than one for `display`. */
const MOST_IMPORTED_PIXELS = 512 * 512;

const pngImports: Plugin = {
  name: 'png-imports',
  setup(bundler) {
    bundler.onLoad({ filter: /\.(png|PNG)$/ }, async ({ path }) => {
      try {
        const { width, height, pixels } = await readPng(path, MOST_IMPORTED_PIXELS);
        return {
          contents: `export default { width: ${width}, height: ${height}, pixels: new Uint32Array([${pixels}]) };`,
        };
      } catch (error) {
        // esbuild places an error that is returned at the import, and one that is thrown in our own code.
        return { errors: [{ text: messageOf(error), detail: error }] };
      }
    });
  },
};

/** esbuild's options for reading a game's files, after these plugins. `metaOf` gives a file's `import.meta`. */
export function gamePlugins(
  first: Plugin[],
  metaOf: (path: string) => object,
): Pick<BuildOptions, 'define' | 'plugins'> {
  return { define: { 'import.meta': META_NAME }, plugins: [...first, pngImports, sourceFiles(metaOf)] };
}

export function bundleError(path: string, failure: BuildFailure): InputError {
  const { place, text, detail } = firstErrorOf(path, failure);
  return detail instanceof Problem
    ? new InputError(`${place}: ${detail.reason}`, detail.remedy)
    : new InputError(`${place}: ${text}.`, 'Mend the file and save it.');
}

/** The paths that a bundle depends on. They are filled in even if it fails. */
export interface Sources {
  /** The game's file and all that it imports. */
  readonly files: Set<string>;
  /** Each import as it is written, and its folder, which changes when a missing file is created. */
  readonly sought: Set<string>;
}

function noteSources({ files, sought }: Sources): Plugin {
  return {
    name: 'note-sources',
    setup(bundler) {
      bundler.onLoad({ filter: /./, namespace: 'file' }, ({ path }) => void files.add(path));
      bundler.onResolve({ filter: /^\./ }, ({ resolveDir, path }) => {
        sought.add(resolve(resolveDir, path)).add(resolve(resolveDir, path, '..'));
        return undefined;
      });
    },
  };
}

/**
 * The script's value is a function that takes a GameScope's globals, and gives the function of a CommonJS module. The
 * two are apart so that the file may declare a `process` of its own.
 */
export async function bundleGame(path: string, sources: Sources): Promise<Bundle> {
  const filename = `${path}.bundle.js`;
  const { outputFiles } = await build({
    entryPoints: [path],
    absWorkingDir: process.cwd(),
    outfile: filename,
    write: false,
    bundle: true,
    packages: 'external',
    platform: 'node',
    format: 'cjs',
    target: 'node20',
    banner: { js: `({ ${GLOBALS.join(', ')} }) => function (module, exports, require) {` },
    footer: { js: '}' },
    // Async functions are rewritten to use `Promise`, through which the guard sees what runs after an `await`.
    supported: { 'async-await': false },
    ...gamePlugins([noteSources(sources)], importMetaOf),
    // A debugger reads the map that is inside the script, to put its breakpoints on the user's own lines.
    sourcemap: 'both',
    logLevel: 'silent',
  }).catch((failure: BuildFailure) => {
    throw bundleError(path, failure);
  });
  const [map, code] = mapAndCode(outputFiles);
  return { code, filename, map: new SourceMap(JSON.parse(map)) };
}
