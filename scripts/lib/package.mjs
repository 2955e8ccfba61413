import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { buildCores } from './cmake.mjs';
import { lock } from './lock.mjs';
import { progress, root, runPackage } from './shell.mjs';
import { needPackages, PACKAGE_TOOLS } from './toolchain.mjs';
import { checkFirst } from './tools.mjs';
import { unlessCurrent } from './unless-current.mjs';

/**
 * Installs what is missing and builds dist/.
 * @param {{ quick?: boolean, names?: boolean }} [options]
 * @param {import('./tools.mjs').Tool[]} [laterTools] what the command needs afterwards, to be checked with the rest
 */
export async function buildPackage({ quick = false, names = false } = {}, laterTools = []) {
  checkFirst([...new Set([...PACKAGE_TOOLS, ...laterTools])]);
  const release = lock(join(root, 'build', 'dist'));
  try {
    await buildDist(quick, names);
  } finally {
    release();
  }
}

/**
 * @param {boolean} quick
 * @param {boolean} names
 */
async function buildDist(quick, names) {
  needPackages();
  const cores = buildCores({ quick, names });
  progress('Bundling the package');
  // Imported late, as it needs the packages.
  const { bundle } = await import('./bundle.mjs');
  await bundle(cores, !quick && !names);
  const { bundleServer } = await import('./server.mjs');
  await bundleServer();
  if (quick) return;
  unlessCurrent('dist/types', () => {
    progress('Writing its types');
    runPackage('tsc', ['-p', 'web']);
    runPackage('tsc', ['-p', 'server/tsconfig.types.json']);
    // The others describe its insides, in terms of packages that a user may not have.
    const folder = join(root, 'dist', 'types', 'server');
    for (const file of readdirSync(folder)) if (!/^(index|options|settings)\./.test(file)) rmSync(join(folder, file));
  });
}
