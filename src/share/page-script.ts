// Bundles the bench page, the game loop and the games into one script for a browser.
import { readdirSync, readFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { basename, join } from 'node:path';
import { type BuildFailure, type BuildOptions, build, type Metafile, type Plugin } from 'esbuild';
import { InputError } from '../core/errors.ts';
import { quote } from '../core/text.ts';
import { packagePath } from '../files/package-path.ts';
import { bundleError, gamePlugins } from '../user-games/bundle.ts';
import type { PageRig } from './in-page/page-board.ts';

/** One of our games by its id, or a user's by its file. */
export type GameSource = { readonly id: string; readonly path?: string };

const IN_PAGE = packagePath('src/share/in-page');
const HOST_MODULE = 'pixelrig-host';

const FOR_BROWSER = {
  bundle: true,
  target: 'es2022',
  charset: 'utf8',
  metafile: true,
  write: false,
  logLevel: 'silent',
} satisfies BuildOptions;

const refuseNode: Plugin = {
  name: 'refuse-node',
  setup(bundler) {
    bundler.onResolve({ filter: /^[^.]/ }, ({ path }) => {
      if (!isBuiltin(path) && !/^(pixelrig\/|johnny-five$)/.test(path)) return undefined;
      const detail = new InputError(
        `The import of ${quote(path)} needs Node, and a shared game runs in a browser.`,
        'Remove it. A JSON or PNG file that the game imports is put in the page.',
      );
      return { errors: [{ text: detail.message, detail }] };
    });
  },
};

const serverInPage: Plugin = {
  name: 'server-in-page',
  setup(bundler) {
    bundler.onResolve({ filter: /\/server\.ts$/ }, ({ path, resolveDir }) =>
      join(resolveDir, path) === packagePath('src/views/web/server.ts')
        ? { path: join(IN_PAGE, 'server.ts') }
        : undefined,
    );
  },
};

/** A game as an entry of the host's list. A user's file becomes a function, so that each round can run it afresh. */
async function entryOf({ id, path }: GameSource): Promise<{ code: string; metafile?: Metafile }> {
  if (!path) return { code: JSON.stringify(id) };
  const { outputFiles, metafile } = await build({
    ...FOR_BROWSER,
    entryPoints: [path],
    absWorkingDir: process.cwd(),
    format: 'cjs',
    external: ['pixelrig'],
    // `import.meta` holds the file's name alone, since the page must not tell where it was made.
    ...gamePlugins([refuseNode], (file) => ({ url: `file:///${basename(file)}` })),
  }).catch((failure: BuildFailure) => {
    throw bundleError(path, failure);
  });
  const fileName = JSON.stringify(basename(path));
  return { code: `{ fileName: ${fileName}, run(module, exports, require) {\n${outputFiles[0].text}\n} }`, metafile };
}

/** Imports run in order, so with the host in a module of its own, the game loop is there before the page starts. */
function hostModule(entries: readonly string[], rig: PageRig): Plugin {
  const contents = `import { host } from './host.ts'; host([${entries}], ${JSON.stringify(rig)});`;
  return {
    name: HOST_MODULE,
    setup(bundler) {
      bundler.onResolve({ filter: new RegExp(`^${HOST_MODULE}$`) }, ({ path }) => ({ path, namespace: HOST_MODULE }));
      bundler.onLoad({ filter: /./, namespace: HOST_MODULE }, () => ({ contents, resolveDir: IN_PAGE }));
    },
  };
}

/** The licences of the packages whose code is in the script, pixelrig's first. They ask to go with every copy. */
function licencesOf(metafiles: readonly Metafile[]): string {
  const folders = metafiles
    .flatMap(({ inputs }) => Object.keys(inputs))
    .flatMap((path) => /.*node_modules\/(?!pixelrig\/)(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []);
  return [packagePath('.'), ...new Set(folders)]
    .flatMap((folder) => {
      const { name } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
      const files = readdirSync(folder).filter((file) => /^licen[cs]e(\.\w+)?$/i.test(file));
      return files.map((file) => `${name}\n\n${readFileSync(join(folder, file), 'utf8').trim()}`);
    })
    .join('\n\n\n');
}

export async function pageScript(
  games: readonly GameSource[],
  rig: PageRig,
): Promise<{ code: string; licences: string }> {
  const entries = await Promise.all(games.map(entryOf));
  const { outputFiles, metafile } = await build({
    ...FOR_BROWSER,
    stdin: { contents: `import '${HOST_MODULE}'; import '../../views/bench/page/main.ts';`, resolveDir: IN_PAGE },
    absWorkingDir: process.cwd(),
    format: 'esm',
    minify: true,
    plugins: [
      hostModule(
        entries.map(({ code }) => code),
        rig,
      ),
      serverInPage,
    ],
  });
  const licences = licencesOf([metafile, ...entries.flatMap((entry) => entry.metafile ?? [])]);
  return { code: outputFiles[0].text, licences };
}
