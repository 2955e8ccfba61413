// Where TypeScript finds the fields of the core's records, as the compiler lays them out for WebAssembly.
// The results are committed, so that `tsc` and an editor need no compiler; a test holds them current.
import { mkdirSync, readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { output, root, run } from './shell.mjs';
import { needEmscripten } from './toolchain.mjs';

const SOURCES = 'cpp/bindings/offsets';

/** @returns {string[]} the folders of web/src/worlds that have offsets */
export const offsetNames = () =>
  readdirSync(join(root, SOURCES))
    .filter((file) => file.endsWith('.cpp'))
    .map((file) => basename(file, '.cpp'));

/** @param {string} name */
export const offsetsPath = (name) => join(root, 'web/src/worlds', name, 'offsets.ts');

/**
 * @param {string} name
 * @returns {string} what its file should hold
 */
export function generateOffsets(name) {
  const source = `${SOURCES}/${name}.cpp`;
  const program = join(root, 'build/offsets', `${name}.cjs`);
  mkdirSync(join(root, 'build/offsets'), { recursive: true });
  const flags = ['-std=c++20', '-Icpp', '-Icpp/include', '-Wno-invalid-offsetof', '-Wno-version-check'];
  run('em++', [...flags, '-sEXIT_RUNTIME', source, '-o', program], { env: needEmscripten() });
  return `// Written by \`npm run offsets\` from ${source}. Do not edit.\n${output(process.execPath, [program])}`;
}
