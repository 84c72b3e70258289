// A CommonJS loader for one script. Node's own would share johnny-five, with its list of boards and its animations,
// between all the scripts of a process, and could not give them a simulated clock or lend them our packages.
import { existsSync } from 'node:fs';
import nodeModule, { createRequire, isBuiltin, type SourceMap } from 'node:module';
import { dirname, extname, resolve } from 'node:path';
import type { Context } from 'node:vm';
import { packagePath } from '../../files/package-path.ts';
import { asCommonJs, bundleScript, type Compiled, readSource, transformFile } from './compile.ts';
import type { ScriptFrame } from './script-error.ts';

export interface LoadedModule {
  readonly filename: string;
  exports: unknown;
}

interface ModuleOptions {
  /** The globals that the script sees. Default: this process's own. */
  readonly context?: Context;
  /** What `parent` gets for this name in place of a file or of Node's module, if anything. */
  substitute(name: string, parent: LoadedModule): unknown;
  onLoaded(module: LoadedModule): void;
}

const STACK_FRAME = /^ +at (?:async )?(?:(.*?) \()?(.+?):(\d+):(\d+)\)?$/gm;

/** node-pixel lies in the installed package's dist/node_modules, and everything else further up. */
const ours = createRequire(packagePath('dist/index.js'));

/** johnny-five's own examples reach it by a path, such as `../lib/johnny-five.js`. */
const JOHNNY_FIVE = /(^|\/)johnny-five(\.js)?$/;

/** Our copy of a package that a script may use without installing it: johnny-five, what comes with it, or node-pixel. */
function lend(specifier: string): string | undefined {
  if (JOHNNY_FIVE.test(specifier)) return ours.resolve('johnny-five');
  const [name] = specifier.split('/');
  if (name === 'johnny-five' || name === 'node-pixel') return ours.resolve(specifier);
  const manifest = ours.resolve('johnny-five/package.json');
  return Object.hasOwn(ours(manifest).dependencies, name) ? createRequire(manifest).resolve(specifier) : undefined;
}

function findFile(specifier: string, from: string): string {
  try {
    return createRequire(from).resolve(specifier);
  } catch (error) {
    const lent = lend(specifier);
    if (lent) return lent;
    throw error;
  }
}

export class ScriptModules {
  /** The text of each file that has been loaded. */
  readonly sources: string[] = [];

  private readonly loaded: Record<string, LoadedModule> = {};
  /** The source map of each piece of esbuild's output, by the name that stack traces give it. */
  private readonly origins = new Map<string, SourceMap>();
  private readonly main: LoadedModule;
  private readonly nodeModule = Object.assign(Object.create(nodeModule), {
    createRequire: (from: string | URL) => this.requireFor({ filename: String(from), exports: {} }),
  });

  constructor(
    path: string,
    private readonly options: ModuleOptions,
  ) {
    this.main = this.addModule(path);
  }

  /** Compiles the script. The result runs it, and settles when its top level has finished. */
  async prepare(): Promise<() => Promise<void>> {
    const { filename } = this.main;
    const source = this.read(filename);
    const compiled =
      asCommonJs(filename, source) ??
      // In a bundle, the script would not be the main module.
      (/\brequire\.main\b/.test(source) ? transformFile(filename, source) : undefined) ??
      (await bundleScript(filename, (specifier, importer) => this.redirect(specifier, importer)));
    return async () => void (await this.evaluate(compiled, this.main));
  }

  /** Loads a file as the script's own `require` would. */
  require(path: string): unknown {
    return this.requireFor(this.main)(path);
  }

  /** The frames of a stack trace that lie in the script or its packages, with esbuild's output traced to its source. */
  framesOf(stack: string): ScriptFrame[] {
    return [...stack.matchAll(STACK_FRAME)].flatMap(([text, caller, file, line, column]) => {
      if (file in this.loaded) return { text, file, line: Number(line) };
      const entry = this.origins.get(file)?.findEntry(Number(line) - 1, Number(column) - 1);
      // esbuild's own helper functions have no place in the user's files.
      if (!entry || !('originalLine' in entry) || entry.generatedLine !== Number(line) - 1) return [];
      const place = { file: resolve(entry.originalSource), line: entry.originalLine + 1 };
      const where = `${place.file}:${place.line}:${entry.originalColumn + 1}`;
      return existsSync(place.file) ? { ...place, text: `    at ${caller ? `${caller} (${where})` : where}` } : [];
    });
  }

  private redirect(specifier: string, importer: string): string | undefined {
    if (this.options.substitute(specifier, this.main) !== undefined) return specifier;
    try {
      createRequire(importer).resolve(specifier);
      return undefined;
    } catch {
      return lend(specifier);
    }
  }

  private read(file: string): string {
    const source = readSource(file);
    this.sources.push(source);
    return source;
  }

  private addModule(filename: string, parent?: LoadedModule): LoadedModule {
    const module = { id: filename, filename, path: dirname(filename), parent, exports: {} };
    this.loaded[filename] = module;
    return module;
  }

  private requireFor(parent: LoadedModule): (specifier: string) => unknown {
    const require = (specifier: string): unknown => {
      const name = specifier.replace(/^node:/, '');
      const substitute = name === 'module' ? this.nodeModule : this.options.substitute(name, parent);
      if (substitute !== undefined) return substitute;
      if (isBuiltin(specifier)) return ours(specifier);
      const file = findFile(specifier, parent.filename);
      return (this.loaded[file] ?? this.load(file, parent)).exports;
    };
    const resolveFile = (specifier: string): string => findFile(specifier, parent.filename);
    return Object.assign(require, { main: this.main, cache: this.loaded, resolve: resolveFile, extensions: {} });
  }

  private load(file: string, parent: LoadedModule): LoadedModule {
    const module = this.addModule(file, parent);
    try {
      if (extname(file) === '.node') module.exports = ours(file);
      else if (extname(file) === '.json') module.exports = JSON.parse(readSource(file));
      else {
        const source = this.read(file);
        this.evaluate(asCommonJs(file, source) ?? transformFile(file, source), module);
      }
    } catch (error) {
      delete this.loaded[file];
      throw error;
    }
    this.options.onLoaded(module);
    return module;
  }

  private evaluate({ script, origin }: Compiled, module: LoadedModule): unknown {
    if (origin) {
      this.origins.set(origin.name, origin.map);
      this.sources.push(...origin.map.payload.sourcesContent);
    }
    const { context } = this.options;
    const { exports, filename } = module;
    const require = this.requireFor(module);
    Object.assign(module, { require });
    const run = context ? script.runInContext(context) : script.runInThisContext();
    return run.call(exports, exports, require, module, filename, dirname(filename));
  }
}
