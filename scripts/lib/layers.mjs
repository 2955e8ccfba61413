// Checks the direction of includes and imports against the diagram in docs/architecture.md.
import { readFileSync } from 'node:fs';
import { join, posix } from 'node:path';
import { root, ScriptError } from './shell.mjs';

/** What knows nothing of the core, so that any entry point may use it. */
const PLAIN = ['errors', 'check', 'hash', 'known-options', 'slips', 'warnings'].map(
  (name) => `web/src/runtime/${name}.js`,
);
const PUBLIC = ['web/src/index.js', ...PLAIN];

/** @type {(...parts: string[]) => string[]} */
const inWorld = (...parts) => [
  'cpp/core/',
  'cpp/include/',
  ...['geometry.h', ...parts].map((part) => `cpp/world/${part}`),
];
const STATE = ['shapes/', 'broadphase/', 'tiles/', 'state/', 'world.h'];
const STAGES = [...STATE, 'contacts/contacts.h', 'motion/motion.h'];

/**
 * Each folder of cpp/discs offers one header, which has its name.
 * @type {(...folders: string[]) => string[]}
 */
const inDiscs = (...folders) => ['cpp/core/', 'cpp/include/', ...folders.map((name) => `cpp/discs/${name}/${name}.h`)];

/** What each folder may use besides itself: paths by their start, and `npm:` packages. The first match applies. */
const ALLOWED = {
  'cpp/include/': [],
  'cpp/core/': ['cpp/include/carom/status.h'],
  'cpp/discs/state/': inDiscs(),
  'cpp/discs/geometry/': inDiscs('state'),
  'cpp/discs/tiles/': inDiscs('state'),
  'cpp/discs/motion/': inDiscs('state'),
  'cpp/discs/contacts/': inDiscs('state'),
  'cpp/discs/pairs/': inDiscs('state', 'geometry'),
  'cpp/discs/walls/': inDiscs('state', 'geometry', 'tiles'),
  'cpp/discs/continuous/': inDiscs('state', 'geometry', 'walls'),
  'cpp/discs/queries/': inDiscs('state', 'geometry', 'walls'),
  'cpp/discs/save/': [...inDiscs('state', 'tiles'), 'cpp/discs/simulation.h'],
  'cpp/discs/api/': [...inDiscs(), 'cpp/discs/simulation.h'],
  'cpp/discs/': inDiscs(),
  'cpp/match/': [...inDiscs('state', 'save', 'api'), 'cpp/discs/simulation.h'],
  'cpp/world/shapes/': inWorld(),
  'cpp/world/broadphase/': inWorld(),
  'cpp/world/tiles/': inWorld('shapes/', 'state/state.h'),
  'cpp/world/state/': inWorld('shapes/', 'broadphase/', 'tiles/', 'world.h', 'balls/ball_state.h'),
  'cpp/world/contacts/': inWorld(...STATE),
  'cpp/world/motion/': inWorld(...STATE, 'contacts/contacts.h'),
  'cpp/world/batch/': inWorld(...STAGES, 'motion/climb.h', 'motion/solver/'),
  'cpp/world/balls/': inWorld(...STAGES),
  'cpp/world/queries/': inWorld(...STAGES),
  'cpp/world/save/': inWorld(...STATE),
  'cpp/world/api/': inWorld(...STATE, 'queries/', 'save/'),
  'cpp/world/': ['cpp/core/', 'cpp/include/'],
  'cpp/bindings/discs.cpp': ['cpp/bindings/', 'cpp/include/'],
  'cpp/bindings/match.cpp': ['cpp/bindings/', 'cpp/include/'],
  'cpp/bindings/boxes.cpp': ['cpp/bindings/', 'cpp/include/', 'cpp/core/memory.h'],
  'cpp/bindings/': ['cpp/', 'emscripten'],
  'web/src/runtime/': ['npm:generated:'],
  'web/src/worlds/': ['npm:generated:core-', 'web/src/runtime/', 'web/src/loaders/hbs/', 'web/src/loaders/flag-names'],
  'web/src/loaders/': [...PLAIN, 'npm:json5', 'npm:fflate', 'npm:fzstd', 'npm:@rgrove/parse-xml'],
  'web/src/math/': [],
  'web/src/loop/': PUBLIC,
  'web/src/phaser/': [...PUBLIC, 'npm:phaser', 'web/src/loaders/level/'],
  'web/src/draw/': PUBLIC,
  'web/src/bots/': PUBLIC,
  'web/src/net/': [...PUBLIC, 'web/src/loaders/files/text.js', 'web/src/bots/', 'npm:idb-keyval'],
  'web/src/element/': [
    ...PUBLIC,
    'web/src/net/match/',
    'web/src/bots/',
    'web/src/loop/index.js',
    'web/src/draw/index.js',
  ],
  'web/src/room/': [
    ...PUBLIC,
    'web/src/element/',
    'web/src/loop/index.js',
    'web/src/net/index.js',
    'web/src/net/values.js',
    'npm:@colyseus/sdk',
  ],
  'web/src/index.ts': ['web/src/runtime/', 'web/src/worlds/', 'web/src/loaders/hbs/', 'web/src/loaders/flag-names'],
  'server/': ['npm:'],
  'demos/': ['npm:', 'tests/scenes/', 'docs/images/', 'package.json'],
};

/**
 * @param {string} file
 * @param {string} text
 * @returns {string[]} what it uses when it runs; types from a public entry point cost nothing and are left out
 */
function dependencies(file, text) {
  if (file.startsWith('cpp/')) {
    const includes = [...text.matchAll(/^#include (?:"(.+)"|<(emscripten).*>)/gm)];
    return includes.map(([, own, outside]) => outside ?? `cpp/${own.replace(/^carom\//, 'include/$&')}`);
  }
  const imports = [...text.matchAll(/(?:^(?:import|export)( type)?\s[^;'=]*?from |^import |\bimport\()'([^']+)'/gm)];
  return imports.flatMap(([, typeOnly, name]) => {
    const target = name.startsWith('.') ? posix.join(posix.dirname(file), name) : `npm:${name}`;
    return typeOnly && target === 'web/src/index.js' && file.startsWith('web/') ? [] : [target];
  });
}

/**
 * @param {string} file from the project's root
 * @param {string} text
 * @returns {string[]} a message for each thing that it uses and may not
 */
export function wrongDirections(file, text) {
  if (!/^(cpp|web\/src|server|demos)\/.*\.(cpp|h|ts)$/.test(file)) return [];
  const layer = Object.keys(ALLOWED).find((folder) => file.startsWith(folder));
  if (!layer) return [`${file} is in no layer`];
  const allowed = [layer, ...ALLOWED[layer]];
  return dependencies(file, text)
    .filter((target) => !allowed.some((start) => target.startsWith(start)))
    .map((target) => `${file} may not use ${target}`);
}

/** @param {string[]} files */
export function checkLayers(files) {
  const faults = files.flatMap((file) => wrongDirections(file, readFileSync(join(root, file), 'utf8')));
  if (faults.length > 0) throw new ScriptError([...faults, 'The rules are in scripts/lib/layers.mjs.'].join('\n'));
}
