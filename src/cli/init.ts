import { resolve } from 'node:path';
import type { Command } from 'commander';
import { createProject } from '../new-project/create-project.ts';
import { defineCommand } from './flags.ts';
import { type JsonFlag, print, warn } from './output.ts';

interface Flags extends JsonFlag {
  readonly js?: boolean;
}

export function command(): Command {
  return defineCommand('init', 'make a project for a game of your own', ['init my-game', 'init my-game --js'])
    .argument('<folder>', 'where to make it; the game is named after it')
    .option('--js', 'write it in plain JavaScript, and not in TypeScript')
    .action(async (folder: string, flags: Flags) => {
      const files = await createProject(folder, flags.js ? 'js' : 'ts', warn);
      print(flags, { folder: resolve(folder), files }, () =>
        [
          `Made a project in ${folder}. The game is ${files[0]}. To install what it needs and play:`,
          `  cd ${/^[\w./-]+$/.test(folder) ? folder : `"${folder}"`}`,
          '  npm start',
        ].join('\n'),
      );
    });
}
