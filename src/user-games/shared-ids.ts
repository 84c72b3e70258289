// Files that share an id, as a class's copies of one game do, can all be in one menu. Their titles then name their
// files. So does the id of each but the first, since scores and settings are filed under it.
import type { Game } from '../core/game.ts';

/** No game's own id may hold this. */
const SEPARATOR = '@';

/** The id that the game's file gives. */
export function declaredId({ id }: Game): string {
  return id.split(SEPARATOR)[0];
}

/** The end of a path: the file's name, with as many of its folders as it takes to differ from the `others`. */
function distinctEnd(path: string, others: readonly string[]): string {
  const end = (of: string, length: number): string => of.split(/[\\/]/).slice(-length).join('/');
  let length = 1;
  while (length < path.length && others.some((other) => other !== path && end(other, length) === end(path, length)))
    length++;
  return end(path, length);
}

const renamed = new WeakSet<Game>();

/** Renames, in place, the games that share an id. It may be called again when the list has grown. */
export function tellApart(files: readonly { readonly game: Game; readonly source: { readonly path: string } }[]): void {
  for (const { game, source } of files) {
    const paths = files.flatMap((other) => (declaredId(other.game) === game.id ? other.source.path : []));
    if (paths.length < 2 || renamed.has(game)) continue;
    renamed.add(game);
    const end = distinctEnd(source.path, paths);
    const id = paths[0] === source.path ? game.id : game.id + SEPARATOR + end;
    Object.assign(game, { id, title: `${end}: ${game.title}` });
  }
}
