// Bundles the bench page, the game loop and the games into one script for a browser.
import { readdirSync, readFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { basename, join } from 'node:path';
import { type BuildFailure, build, type Metafile, type Plugin } from 'esbuild';
import { InputError } from '../core/errors.ts';
import { quote } from '../core/text.ts';
import { packagePath } from '../files/package-path.ts';
import { bundleError, gamePlugins } from '../user-games/bundle.ts';
import type { PageRig } from './in-page/page-board.ts';

/** One of our games by its id, or a user's by its file. */
export type GameSource = { readonly id: string; readonly path?: string };

const IN_PAGE = packagePath('src/share/in-page');
const HOST_MODULE = 'pixelrig-host';

const forBrowser: Plugin = {
  name: 'for-browser',
  setup(bundler) {
    bundler.onResolve({ filter: /^[^.]/ }, ({ path }) => {
      if (path === 'pixelrig') return { path: packagePath('src/index.ts') };
      if (!isBuiltin(path) && !/^(pixelrig\/|johnny-five$)/.test(path)) return undefined;
      const detail = new InputError(
        `The import of ${quote(path)} needs Node, and a shared game runs in a browser.`,
        'Remove it. A JSON or PNG file that the game imports is put in the page.',
      );
      return { errors: [{ text: detail.message, detail }] };
    });
    bundler.onResolve({ filter: /\/server\.ts$/ }, ({ path, resolveDir }) =>
      join(resolveDir, path) === packagePath('src/views/web/server.ts')
        ? { path: join(IN_PAGE, 'server.ts') }
        : undefined,
    );
  },
};

/** Imports run in order, so with the host in a module of its own, the game loop is there before the page starts. */
function hostModule(games: readonly GameSource[], rig: PageRig): Plugin {
  const text = JSON.stringify;
  const entries = games.map(({ id, path }, i) =>
    path ? `{ module: game${i}, fileName: ${text(basename(path))} }` : text(id),
  );
  const contents = [
    `import { host } from './host.ts';`,
    ...games.flatMap(({ path }, i) => (path ? `import * as game${i} from ${text(path)};` : [])),
    `host([${entries}], ${text(rig)});`,
  ].join('\n');
  return {
    name: HOST_MODULE,
    setup(bundler) {
      bundler.onResolve({ filter: new RegExp(`^${HOST_MODULE}$`) }, ({ path }) => ({ path, namespace: HOST_MODULE }));
      bundler.onLoad({ filter: /./, namespace: HOST_MODULE }, () => ({ contents, resolveDir: IN_PAGE }));
    },
  };
}

/** The licences of the packages whose code is in the script, pixelrig's first. They ask to go with every copy. */
function licencesOf({ inputs }: Metafile): string {
  const folders = Object.keys(inputs).flatMap(
    (path) => /.*node_modules\/(?!pixelrig\/)(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? [],
  );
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
  const { outputFiles, metafile } = await build({
    stdin: { contents: `import '${HOST_MODULE}'; import '../../views/bench/page/main.ts';`, resolveDir: IN_PAGE },
    absWorkingDir: process.cwd(),
    bundle: true,
    format: 'esm',
    target: 'es2022',
    minify: true,
    charset: 'utf8',
    metafile: true,
    write: false,
    logLevel: 'silent',
    // A game's `import.meta` holds its file's name alone, since the page must not tell where it was made.
    ...gamePlugins([hostModule(games, rig), forBrowser], (path) => ({ url: `file:///${basename(path)}` })),
  }).catch((failure: BuildFailure) => {
    throw bundleError(games[0].path ?? games[0].id, failure);
  });
  return { code: outputFiles[0].text, licences: licencesOf(metafile) };
}
