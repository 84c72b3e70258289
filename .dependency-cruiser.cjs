/**
 * The folders of src, from the bottom layer up. A folder may import only from layers below its own, types included, so
 * no two import each other. docs/architecture.md gives each folder's job.
 */
const LAYERS = [
  ['core'],
  ['files', 'games', 'controls'],
  ['engine', 'protocol', 'rig', 'traces', 'views'],
  ['parts'],
  ['board', 'virtual', 'rig-file', 'images'],
  ['user-games', 'store', 'playback'],
  ['attach', 'script-parts'],
  ['recordings', 'setup', 'new-project'],
  ['play'],
  ['scripts', 'share'],
  ['testing'],
  ['cli'],
];

/** The folders that a browser can run, and what each may import of ours. */
const PURE = { core: [], games: ['core'], controls: ['core'], engine: ['core', 'controls'] };

/** The development dependency that scripts/build.js copies into the package. */
const CARRIED = 'node_modules/node-pixel/';

const forbid = (name, from, to) => ({ name, severity: 'error', from, to });

const onlyFrom = (folder, allowed) =>
  forbid(
    `${folder}-layer`,
    { path: `^src/${folder}/` },
    { path: '^src/[^/]+/', pathNot: `^src/(${[folder, ...allowed].join('|')})/` },
  );

module.exports = {
  forbidden: [
    ...LAYERS.flatMap((layer, level) => layer.map((folder) => onlyFrom(folder, LAYERS.slice(0, level).flat()))),
    ...Object.entries(PURE).map(([folder, allowed]) => onlyFrom(folder, allowed)),
    forbid('every-folder-has-a-layer', { path: '^src/[^/]+/', pathNot: `^src/(${LAYERS.flat().join('|')})/` }, {}),
    forbid(
      'games-layer',
      { path: '^src/games/([^/]+)/' },
      { path: '^src/', pathNot: '^src/(core/|games/$1/|games/[^/]+$)' },
    ),
    forbid('shared-by-games', { path: '^src/games/[^/]+$' }, { path: '^src/', pathNot: '^src/(core/|games/[^/]+$)' }),
    // Only the table knows which kinds there are. Accessories are no kinds: they are twins of parts that only scripts use.
    forbid(
      'kinds-go-through-the-table',
      { path: '^src/', pathNot: '^src/parts/([^/]+/|kinds\\.ts)' },
      { path: '^src/parts/[^/]+/', pathNot: '^src/parts/accessories/' },
    ),
    forbid(
      'kinds-do-not-import-the-table',
      { path: '^src/parts/[^/]+/' },
      { path: '^src/parts/(kinds|leds|fit)\\.ts$' },
    ),
    forbid('pure-folders', { path: `^src/(${Object.keys(PURE).join('|')})/` }, { dependencyTypes: ['core'] }),
    forbid(
      'hardware-libraries-stay-in-board',
      { path: '^src/', pathNot: '^src/board/' },
      { path: 'node_modules/(johnny-five|node-pixel|firmata-io|serialport)/', dependencyTypesNot: ['type-only'] },
    ),
    forbid('no-dev-dependencies', { path: '^src/' }, { dependencyTypes: ['npm-dev', 'npm-no-pkg'], pathNot: CARRIED }),
    forbid('no-cycles', {}, { circular: true, viaOnly: { dependencyTypesNot: ['type-only', 'dynamic-import'] } }),
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: { exportsFields: ['exports'], conditionNames: ['import', 'require', 'node', 'default'] },
  },
};
