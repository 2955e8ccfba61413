// Makes dist/. Libraries are bundled in, so that a plain module script needs no import map.

import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'rolldown';
import { generatedModules } from './generated.mjs';
import { root } from './shell.mjs';
import { filesOf, writeFolder } from './write-folder.mjs';

const dist = join(root, 'dist');

const ENTRIES = {
  index: 'web/src/index.ts',
  tiled: 'web/src/loaders/tiled/index.ts',
  ldtk: 'web/src/loaders/ldtk/index.ts',
  math: 'web/src/math/index.ts',
  loop: 'web/src/loop/index.ts',
  draw: 'web/src/draw/index.ts',
  net: 'web/src/net/index.ts',
  phaser: 'web/src/phaser/index.ts',
  element: 'web/src/element/index.ts',
  'carom-match': 'web/src/element/register.ts',
  room: 'web/src/room/index.ts',
  'carom-room': 'web/src/room/register.ts',
};

/**
 * @param {string[]} moduleIds
 * @returns {string} the licence of each package that they came from
 */
function licences(moduleIds) {
  const folders = new Set(
    moduleIds.flatMap((id) => /^[^\0]*node_modules[\\/](@[^\\/]+[\\/])?[^\\/]+/.exec(id)?.[0] ?? []),
  );
  const licenceOf = (/** @type {string} */ folder) => {
    const { name, version, license } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
    const file = readdirSync(folder).find((entry) => /^licen[sc]e/i.test(entry));
    return `## ${name} ${version}\n\n${file ? readFileSync(join(folder, file), 'utf8') : license}\n`;
  };
  const emscripten = '## Emscripten\n\nThe core holds parts of Emscripten and musl, both under the MIT licence.\n';
  return ['# Bundled libraries\n', emscripten, ...[...folders].sort().map(licenceOf)].join('\n');
}

/**
 * @param {import('./cmake.mjs').Cores} cores
 * @param {boolean} minify
 */
export async function bundle(cores, minify) {
  const { output } = await build({
    cwd: root,
    write: false,
    input: ENTRIES,
    platform: 'browser',
    plugins: [generatedModules(cores)],
    optimization: { inlineConst: { mode: 'all' } },
    preserveEntrySignatures: 'allow-extension',
    transform: { target: 'es2022' },
    // Compressing saves under 1 KB, and pastes rare paths into the getters, which V8 then finds too large to inline.
    output: {
      dir: dist,
      format: 'es',
      minify: minify && { compress: false, mangle: true },
      chunkFileNames: 'chunks/[name].js',
    },
  });
  const files = filesOf(output);
  for (const core of ['simd', 'scalar']) files.set(`${core}.wasm`, readFileSync(`${cores[core]}.wasm`));
  const moduleIds = output.flatMap((file) => (file.type === 'chunk' ? file.moduleIds : []));
  files.set('LICENSES.md', licences(moduleIds));
  writeFolder(dist, files, ['types', 'server']);
}
