// What the bundling of a user's game and of a user's script share. It does not load esbuild, which is slow to load.
import { readFile } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { BuildFailure, OutputFile, Plugin } from 'esbuild';
import { decodeText } from '../files/text-file.ts';
import { shortPath } from './game-origin.ts';

export const META_MODULE = 'pixelrig-import-meta';
export const META_NAME = '__pixelrigImportMeta';

/**
 * Reads source files in any usual encoding, where esbuild knows only UTF-8, and gives them `import.meta`.
 *
 * CommonJS has no `import.meta`, so esbuild replaces it with `META_NAME`. Each file that uses it imports its own value
 * for that name, in a line added at its end, which keeps the line numbers.
 */
export const sourceFiles = (metaOf: (path: string) => object): Plugin => ({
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

/** A file's `import.meta`, as Node gives it. */
export function importMetaOf(path: string): object {
  return { url: pathToFileURL(path).href, filename: path, dirname: dirname(path) };
}

/** The first error of a build of `path`, with its file and line. */
export function firstErrorOf(path: string, failure: BuildFailure): { place: string; text: string; detail: unknown } {
  const { text, location, detail } = failure.errors?.[0] ?? { text: failure.message };
  const isInFile = location && location.file !== '<stdin>';
  const place = isInFile ? `${shortPath(resolve(location.file))}, line ${location.line}` : shortPath(path);
  return { place, text, detail };
}

export function mapAndCode(outputFiles: readonly OutputFile[]): string[] {
  return ['.map', '.js'].map((end) => outputFiles.find((file) => file.path.endsWith(end))?.text ?? '');
}
