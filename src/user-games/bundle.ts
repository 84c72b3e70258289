// Turns a user's game file, with the files that it imports, into one piece of CommonJS, using esbuild.
import { readFile } from 'node:fs/promises';
import { SourceMap } from 'node:module';
import { dirname, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { type BuildFailure, build, type Plugin } from 'esbuild';
import { InputError, messageOf, Problem } from '../core/errors.ts';
import { decodeText } from '../files/text-file.ts';
import { readPng } from '../images/read-image.ts';
import { shortPath } from './game-origin.ts';

/** An imported picture becomes source text, so it is kept far smaller than one for `display`. */
const MOST_IMPORTED_PIXELS = 512 * 512;

interface Bundle {
  readonly code: string;
  readonly map: SourceMap;
  /** The game's file and all that it imports. */
  readonly files: readonly string[];
}

/** A game's file could not be bundled. `file` is where the fault lies, if that is known. */
export class BundleError extends InputError {
  file: string | undefined;
}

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
const sourceFiles: Plugin = {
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
      contents: JSON.stringify({ url: pathToFileURL(path).href, filename: path, dirname: dirname(path) }),
      loader: 'json',
    }));
  },
};

function bundleError(path: string, failure: BuildFailure): BundleError {
  const { text, location, detail } = failure.errors?.[0] ?? { text: failure.message };
  const file = location ? resolve(location.file) : undefined;
  const place = file ? `${shortPath(file)}, line ${location?.line}` : shortPath(path);
  const error =
    detail instanceof Problem
      ? new BundleError(`${place}: ${detail.reason}`, detail.remedy)
      : new BundleError(`${place}: ${text}.`, 'Mend the file and save it.');
  error.file = file;
  return error;
}

export async function bundleGame(path: string): Promise<Bundle> {
  const { outputFiles, metafile } = await build({
    entryPoints: [path],
    absWorkingDir: process.cwd(),
    outfile: 'game.js',
    write: false,
    bundle: true,
    packages: 'external',
    platform: 'node',
    format: 'cjs',
    target: 'node20',
    // Async functions are rewritten to use `Promise`, through which the guard sees what runs after an `await`.
    supported: { 'async-await': false },
    define: { 'import.meta': META_NAME },
    plugins: [pngImports, sourceFiles],
    sourcemap: 'external',
    metafile: true,
    logLevel: 'silent',
  }).catch((failure: BuildFailure) => {
    throw bundleError(path, failure);
  });
  const [map, code] = ['.map', '.js'].map((end) => outputFiles.find((file) => file.path.endsWith(end))?.text ?? '');
  return {
    code: code.replace(/^#!.*/, ''),
    map: new SourceMap(JSON.parse(map)),
    files: Object.keys(metafile.inputs).flatMap((file) => (file.startsWith(META_MODULE) ? [] : resolve(file))),
  };
}
