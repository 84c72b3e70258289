// A CommonJS loader for one script. Node's own would share johnny-five, with its list of boards and its animations,
// between all the scripts of a process, and could not give them a simulated clock or lend them our packages.
import nodeModule, { createRequire, isBuiltin } from 'node:module';
import { dirname, extname, resolve, sep } from 'node:path';
import type { Context } from 'node:vm';
import { packagePath } from '../../files/package-path.ts';
import { shortPath } from '../../user-games/game-origin.ts';
import { asCommonJs, bundleScript, type Compiled, readSource, transformFile } from './compile.ts';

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
  private readonly loaded: Record<string, LoadedModule> = {};
  private readonly origins: NonNullable<Compiled['origin']>[] = [];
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
    const compiled =
      asCommonJs(filename, readSource(filename)) ??
      (await bundleScript(filename, (specifier, importer) => this.redirect(specifier, importer)));
    return async () => void (await this.evaluate(compiled, this.main));
  }

  /** Loads a file as the script's own `require` would. */
  require(path: string): unknown {
    return this.requireFor(this.main)(path);
  }

  /** A stack trace with the user's own files and lines in place of esbuild's output. */
  traceBack(stack: string): string {
    return stack.replace(/([^\s(][^(\n]*\.compiled):(\d+):(\d+)/g, (frame, text: string, line, column) => {
      const origin = this.origins.find(({ name }) => text.endsWith(name));
      const entry = origin?.map.findEntry(line - 1, column - 1);
      if (!origin || !entry || !('originalLine' in entry) || entry.generatedLine !== line - 1) return frame;
      const place = `${resolve(entry.originalSource)}:${entry.originalLine + 1}:${entry.originalColumn + 1}`;
      return text.slice(0, -origin.name.length) + place;
    });
  }

  /** `FILE, line N` for the innermost frame that is the user's own, and so in no package and none of `libraries`. */
  placeIn(stack: string, libraries: readonly string[]): string {
    const mapped = this.origins.flatMap(({ map }) => map.payload.sources.map((source) => resolve(source)));
    const isOwn = (file: string): boolean =>
      (file in this.loaded || mapped.includes(file)) &&
      !file.includes(`${sep}node_modules${sep}`) &&
      !libraries.some((folder) => file.startsWith(folder + sep));
    const frames = this.traceBack(stack).matchAll(/^\s+at (?:async )?(?:.*? \()?(.+?):(\d+):\d+\)?$/gm);
    const [, file, line] = [...frames].find((frame) => isOwn(frame[1])) ?? [];
    return file ? `${shortPath(file)}, line ${line}` : shortPath(this.main.filename);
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
        const source = readSource(file);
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
    if (origin) this.origins.push(origin);
    const { context } = this.options;
    const { exports, filename } = module;
    const require = this.requireFor(module);
    Object.assign(module, { require });
    const run = context ? script.runInContext(context) : script.runInThisContext();
    return run.call(exports, exports, require, module, filename, dirname(filename));
  }
}
