// Turns a script's ES modules and TypeScript into code that `ScriptModules` can run, using esbuild.
import { readFileSync } from 'node:fs';
import { createRequire, isBuiltin, SourceMap } from 'node:module';
import { dirname } from 'node:path';
import { Script } from 'node:vm';
import type { BuildFailure, Plugin } from 'esbuild';
import { InputError } from '../../core/errors.ts';
import { packagePath } from '../../files/package-path.ts';
import { decodeText } from '../../files/text-file.ts';
import {
  firstErrorOf,
  importMetaOf,
  META_MODULE,
  META_NAME,
  mapAndCode,
  sourceFiles,
} from '../../user-games/source-files.ts';

/** Code that evaluates to a function of CommonJS's five arguments. */
export interface Compiled {
  readonly script: Script;
  /** Leads from the code back to the user's files, if esbuild wrote it. Stack traces call the code `name`. */
  readonly origin?: { readonly name: string; readonly map: SourceMap };
}

/** esbuild would take a call of `require` itself for a file to bundle. */
const REQUIRE_NAME = '__pixelrigRequire';
const HASHBANG = /^#!.*/;
const OPTIONS = {
  platform: 'node',
  target: 'node20',
  // An `import()` becomes a `require`, so that it gets the same modules as the rest of the script.
  supported: { 'dynamic-import': false },
  define: { 'import.meta': META_NAME },
  sourcemap: 'external',
  logLevel: 'silent',
} as const;

/** esbuild is slow to load, and a CommonJS script does not need it. */
function esbuild(): typeof import('esbuild') {
  return createRequire(packagePath('package.json'))('esbuild');
}

function wrap(code: string, filename: string): Script {
  const body = code.replace(HASHBANG, '');
  return new Script(`(function (exports, require, module, __filename, __dirname) {${body}\n})`, { filename });
}

function wrapOutput(code: string, map: string, path: string, keyword = ''): Compiled {
  const name = `${path}.compiled`;
  // An ES module may declare its own `require` or `__dirname`, so it gets a scope inside CommonJS's.
  const nested = `const ${REQUIRE_NAME} = require; return (${keyword} () => {${code.replace(HASHBANG, '')}\n})();`;
  return { script: wrap(nested, name), origin: { name, map: new SourceMap(JSON.parse(map)) } };
}

function syntaxError(path: string, failure: BuildFailure): InputError {
  const { place, text } = firstErrorOf(path, failure);
  const isMissing = text.startsWith('Could not resolve');
  return new InputError(`${place}: ${text}.`, isMissing ? 'Mend the name, or install the package.' : 'Mend the file.');
}

export function readSource(path: string): string {
  return decodeText(readFileSync(path));
}

/** Each file's last compilation, so that a test file compiles johnny-five once for all its runs. */
const compiledFiles = new Map<string, { readonly source: string; readonly script: Script }>();

/** The file as it stands, if it is plain CommonJS. */
export function asCommonJs(path: string, source: string): Compiled | undefined {
  const known = compiledFiles.get(path);
  if (known?.source === source) return known;
  if (/\.([cm]?ts|mjs)$/.test(path) || /^(?!\s*(\*|\/[/*])).*\bimport\(/m.test(source)) return undefined;
  try {
    const compiled = { source, script: wrap(source, path) };
    compiledFiles.set(path, compiled);
    return compiled;
  } catch {
    // It is an ES module, or it has a mistake, which esbuild will find again.
    return undefined;
  }
}

/** Compiles one file that `require` has asked for. */
export function transformFile(path: string, source: string): Compiled {
  try {
    const { code, map } = esbuild().transformSync(source, {
      ...OPTIONS,
      define: { 'import.meta': JSON.stringify(importMetaOf(path)) },
      format: 'cjs',
      loader: path.endsWith('ts') ? 'ts' : 'js',
      sourcefile: path,
    });
    return wrapOutput(code, map, path);
  } catch (failure) {
    throw syntaxError(path, failure as BuildFailure);
  }
}

/** Gives what `require` must be asked for in place of an import, or undefined to let esbuild find the file. */
type Redirect = (specifier: string, importer: string) => string | undefined;

const REQUIRED = 'pixelrig-required';

/** Keeps ES modules and TypeScript in the bundle, and leaves everything else to `require`. */
function modulesOnly(redirect: Redirect): Plugin {
  const requiring = (id: string) => ({ contents: `module.exports = ${REQUIRE_NAME}(${JSON.stringify(id)});` });
  return {
    name: 'modules-only',
    setup(bundler) {
      bundler.onResolve({ filter: /./ }, ({ path, importer }) => {
        if (path === META_MODULE) return undefined;
        const id = isBuiltin(path) ? path : redirect(path, importer);
        return id === undefined ? undefined : { path: id, namespace: REQUIRED };
      });
      bundler.onLoad({ filter: /./, namespace: REQUIRED }, ({ path }) => requiring(path));
      bundler.onLoad(
        { filter: /\.[cm]?[jt]s$/, namespace: 'file' },
        ({ path }) => asCommonJs(path, readSource(path)) && requiring(path),
      );
    },
  };
}

/** Compiles a script and the modules that it imports into one async function, so that `await` works at the top level. */
export async function bundleScript(path: string, redirect: Redirect): Promise<Compiled> {
  const { outputFiles } = await esbuild()
    .build({
      ...OPTIONS,
      // With this as the entry, the bundle has no exports, which a function could not hold.
      stdin: { contents: `import ${JSON.stringify(path)};`, resolveDir: dirname(path) },
      absWorkingDir: process.cwd(),
      outfile: 'script.js',
      write: false,
      bundle: true,
      ignoreAnnotations: true,
      format: 'esm',
      plugins: [modulesOnly(redirect), sourceFiles(importMetaOf)],
    })
    .catch((failure: BuildFailure) => {
      throw syntaxError(path, failure);
    });
  const [map, code] = mapAndCode(outputFiles);
  return wrapOutput(`'use strict';${code}`, map, path, 'async');
}
