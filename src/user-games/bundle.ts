// Turns a user's game file, with the files that it imports, into one script, using esbuild.
import { readFile } from 'node:fs/promises';
import { SourceMap } from 'node:module';
import { dirname, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { type BuildFailure, type BuildOptions, build, type Plugin } from 'esbuild';
import { InputError, messageOf, Problem } from '../core/errors.ts';
import { decodeText } from '../files/text-file.ts';
import { readPng } from '../images/read-image.ts';
import { type Bundle, shortPath } from './game-origin.ts';
import { GLOBALS } from './game-scope.ts';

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

const META_MODULE = 'pixelrig-import-meta';
const META_NAME = '__pixelrigImportMeta';

/**
 * Reads source files in any usual encoding, where esbuild knows only UTF-8, and gives them `import.meta`.
 *
 * CommonJS has no `import.meta`, so esbuild replaces it with `META_NAME`. Each file that uses it imports its own value
 * for that name, in a line added at its end, which keeps the line numbers.
 */
const sourceFiles = (metaOf: (path: string) => object): Plugin => ({
  name: 'source-files',
  setup(bundler) {
    bundler.onLoad({ filter: /\.[cm]?[jt]s$/, namespace: 'file' }, async ({ path }) => {
      const text = decodeText(await readFile(path));
      const metaImport = /import\.meta\b/.test(text) ? `\nimport ${META_NAME} from '${META_MODULE}';` : '';
      return { contents: text + metaImport, loader: 'default' };
    });
    bundler.onResolve({ filter: new RegExp(`^${META_MODULE}$`) }, ({ importer }) => ({
      path: importer,
      namespace: META_MODULE,
    }));
    bundler.onLoad({ filter: /./, namespace: META_MODULE }, ({ path }) => ({
      contents: JSON.stringify(metaOf(path)),
      loader: 'json',
    }));
  },
});

/** esbuild's options for reading a game's files, after these plugins. `metaOf` gives a file's `import.meta`. */
export function gamePlugins(
  first: Plugin[],
  metaOf: (path: string) => object,
): Pick<BuildOptions, 'define' | 'plugins'> {
  return { define: { 'import.meta': META_NAME }, plugins: [...first, pngImports, sourceFiles(metaOf)] };
}

export function bundleError(path: string, failure: BuildFailure): InputError {
  const { text, location, detail } = failure.errors?.[0] ?? { text: failure.message };
  const place = location ? `${shortPath(resolve(location.file))}, line ${location.line}` : shortPath(path);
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
    ...gamePlugins([noteSources(sources)], (file) => ({
      url: pathToFileURL(file).href,
      filename: file,
      dirname: dirname(file),
    })),
    // A debugger reads the map that is inside the script, to put its breakpoints on the user's own lines.
    sourcemap: 'both',
    logLevel: 'silent',
  }).catch((failure: BuildFailure) => {
    throw bundleError(path, failure);
  });
  const [map, code] = ['.map', '.js'].map((end) => outputFiles.find((file) => file.path.endsWith(end))?.text ?? '');
  return { code, filename, map: new SourceMap(JSON.parse(map)) };
}
