import { readFile } from 'node:fs/promises';
import { fileURLToPath, pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import { packagePath } from '../files/package-path.ts';

/** Pages ship as source. */
const VIEWS = pathToFileURL(packagePath('src/views/'));

export interface Resource {
  readonly type: string;
  readonly body: string;
}

async function bundle(file: string, folder: URL): Promise<string> {
  const { outputFiles } = await build({
    entryPoints: [fileURLToPath(new URL(file, folder))],
    absWorkingDir: fileURLToPath(folder),
    bundle: true,
    format: 'esm',
    target: 'es2022',
    tsconfigRaw: {},
    logLevel: 'silent',
    write: false,
  });
  return outputFiles[0].text;
}

/**
 * Builds the page in `src/views/VIEW/page`, and returns its files by path. They are served from memory, so no request
 * can reach the disk.
 */
export async function buildSite(view: string): Promise<ReadonlyMap<string, Resource>> {
  const folder = new URL(`${view}/page/`, VIEWS);
  const [html, icon, script, style] = await Promise.all([
    readFile(new URL('index.html', folder), 'utf8'),
    readFile(new URL('web/icon.svg', VIEWS), 'utf8'),
    bundle('main.ts', folder),
    bundle('style/page.css', folder),
  ]);
  return new Map([
    ['/', { type: 'text/html', body: html }],
    ['/icon.svg', { type: 'image/svg+xml', body: icon }],
    ['/page.js', { type: 'text/javascript', body: script }],
    ['/page.css', { type: 'text/css', body: style }],
  ]);
}
