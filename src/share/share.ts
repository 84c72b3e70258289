import { readFile } from 'node:fs/promises';
import { InputError } from '../core/errors.ts';
import type { Game } from '../core/game.ts';
import { packagePath } from '../files/package-path.ts';
import { calibrationOf } from '../parts/kinds.ts';
import type { Rig } from '../rig/rig.ts';
import { buildSite } from '../views/site.ts';
import { pageScript } from './page-script.ts';

/** A game, and its file if it is a user's. */
export interface FoundGame {
  readonly game: Game;
  readonly path?: string;
}

function asText(text: string): string {
  return text.replace(/[&<>]/g, (mark) => `&#${mark.charCodeAt(0)};`);
}

function checkIds(games: readonly FoundGame[]): void {
  const twice = games.find(({ game }, i) => games.findIndex((other) => other.game.id === game.id) < i);
  if (!twice) return;
  throw new InputError(`Two of the games have the id "${twice.game.id}".`, 'Name each once, and give each its own id.');
}

/** The bench page as one HTML file, with the games and the game loop inside it. */
export async function sharedPage(games: readonly FoundGame[], rig: Rig): Promise<string> {
  checkIds(games);
  const { width, height } = rig.matrix;
  const sources = games.map(({ game, path }) => ({ id: game.id, path }));
  const [site, { code, licences }, ownStyle] = await Promise.all([
    buildSite('bench'),
    pageScript(sources, { size: { width, height }, inputs: calibrationOf(rig).inputs }),
    readFile(packagePath('src/share/in-page/page.css'), 'utf8'),
  ]);
  const file = (path: string): string => site.get(path)?.body ?? '';
  // esbuild escapes `</script`. A `<!--` in a game's string would also keep the script's element from ending.
  const script = code.replaceAll('<!--', '\\x3C!--');
  const inlined: Record<string, string> = {
    '<title>pixelrig</title>': `<title>${asText(games.map(({ game }) => game.title).join(', '))}</title>`,
    '"/icon.svg"': `"data:image/svg+xml,${encodeURIComponent(file('/icon.svg'))}"`,
    '<link rel="stylesheet" href="/page.css">': `<style>${file('/page.css')}${ownStyle}</style>`,
    '<script type="module" src="/page.js"></script>': `<script type="module">${script}</script>`,
    '</body>': `<template id="licences">${asText(licences)}</template></body>`,
  };
  // One pass, so that nothing that is put in is taken for the next thing to replace.
  return file('/').replace(new RegExp(Object.keys(inlined).join('|'), 'g'), (part) => inlined[part]);
}
