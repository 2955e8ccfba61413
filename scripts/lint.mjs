// node scripts/lint.mjs [--fix] [--format-only] [FILES]. With no files it runs every linter on everything.

import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { CLANG_TOOLS, format, tidy } from './lib/clang-tools.mjs';
import { checkLayers } from './lib/layers.mjs';
import { output, progress, root, runPackage } from './lib/shell.mjs';
import { needPackages } from './lib/toolchain.mjs';
import { checkFirst, need } from './lib/tools.mjs';

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: { fix: { type: 'boolean', default: false }, 'format-only': { type: 'boolean' } },
});
const everything = positionals.length === 0;
const tracked = output('git', ['ls-files', '--cached', '--others', '--exclude-standard'])
  .split('\n')
  .filter((file) => file && existsSync(join(root, file)));
const isCpp = (/** @type {string} */ file) => /\.(cpp|h)$/.test(file);
const cppFiles = (everything ? tracked : positionals).filter(isCpp);
const otherFiles = positionals.filter((file) => !isCpp(file));

checkFirst(cppFiles.length > 0 ? [CLANG_TOOLS] : []);
if (everything || otherFiles.length > 0) {
  needPackages();
  progress('Biome');
  const flags = ['--error-on-warnings', '--no-errors-on-unmatched', ...(values.fix ? ['--write'] : [])];
  runPackage('biome', ['check', ...flags, ...otherFiles]);
}
if (everything) {
  progress('The direction of includes and imports');
  checkLayers(tracked);
  progress('TypeScript');
  runPackage('tsc', []);
}
if (cppFiles.length > 0) {
  need(CLANG_TOOLS);
  progress('clang-format');
  format(cppFiles, values.fix);
  if (!values['format-only']) {
    progress('clang-tidy');
    await tidy(cppFiles);
  }
}
