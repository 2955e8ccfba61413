import { buildCores } from './cmake.mjs';
import { progress, runPackage } from './shell.mjs';
import { needPackages } from './toolchain.mjs';
import { unlessCurrent } from './unless-current.mjs';

/**
 * Installs what is missing and builds dist/.
 * @param {{ quick?: boolean, names?: boolean }} [options]
 */
export async function buildPackage({ quick = false, names = false } = {}) {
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
  });
}
