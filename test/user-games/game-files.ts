import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { scratchFolder } from '../support/cli.ts';

/** A game that does nothing, with `prelude` on line 1, and on line 4 `members` that add to its own or replace them. */
export function gameText(members = '', prelude = '') {
  return `${prelude}
const idle = { id: 'idle', title: 'Idle', start: () => ({ outcome: 'playing', score: 0 }), step() {}, draw() {} };
export default { ...idle,
  ${members}
};`;
}

export function saveGame(members = '', prelude = '') {
  const path = join(scratchFolder(), 'game.ts');
  writeFileSync(path, gameText(members, prelude));
  return path;
}
