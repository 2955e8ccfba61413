// Where tools come from.
import { join } from 'node:path';
import { cached, isCached } from './cache.mjs';
import { findProgram, hasVersion, isWindows, output, prependToPath, progress, run } from './shell.mjs';

/** @typedef {import('./tools.mjs').Source} Source */

const EMSDK = 'https://github.com/emscripten-core/emsdk.git';
const PYTHON = 'Python 3.8 or later';

const findConda = () => ['micromamba', 'mamba', 'conda'].find((name) => findProgram(name));

/** Windows has a `python3` that only opens its store, so each name is run. */
function findPython() {
  const name = ['python3', 'python', 'py'].find((each) => hasVersion(each, 3, 8));
  return name && findProgram(name);
}

/**
 * @param {string} spec such as `emscripten=4.0.9`
 * @returns {string} the folder that holds it
 */
export function condaPackage(spec) {
  return cached(spec.replace('=', '-'), (folder) => {
    progress(`Installing ${spec} from conda-forge into ${folder}`);
    const args = ['create', '--yes', '--quiet', '--prefix', folder, '--override-channels', '-c', 'conda-forge', spec];
    run(findConda() ?? 'micromamba', args);
  });
}

/**
 * @param {string} spec
 * @param {(programFolders: string[], folder: string) => void} [adopt]
 * @returns {Source}
 */
export function fromConda(spec, adopt = (folders) => prependToPath(...folders)) {
  return {
    label: `${spec} from conda-forge`,
    isCached: () => isCached(spec.replace('=', '-')),
    lacks: () => (findConda() ? undefined : 'micromamba or conda'),
    use() {
      const folder = condaPackage(spec);
      const names = isWindows ? ['.', 'Scripts', 'Library/bin', 'bin'] : ['bin'];
      adopt(
        names.map((name) => join(folder, name)),
        folder,
      );
    },
  };
}

/**
 * @param {string} name
 * @param {string} version
 * @param {string} programs where in the package they are
 * @returns {Source}
 */
export function fromPip(name, version, programs) {
  const key = `pip-${name}-${version}`;
  return {
    label: `${name} ${version} with pip`,
    isCached: () => isCached(key),
    lacks() {
      const python = findPython();
      return python && output(python, ['-m', 'pip', '--version']) ? undefined : `${PYTHON}, with pip`;
    },
    use() {
      const folder = cached(key, (target) => {
        progress(`Installing ${name} with pip into ${target}`);
        const flags = ['--quiet', '--disable-pip-version-check', '--only-binary', ':all:', '--target', target];
        run(findPython(), ['-m', 'pip', 'install', ...flags, `${name}==${version}`]);
      });
      prependToPath(join(folder, programs));
    },
  };
}

/**
 * Emscripten's own installer, at the tag of that version: later ones refuse the Python that comes with a Mac.
 * @param {string} version
 * @returns {Source}
 */
export function fromEmsdk(version) {
  const key = `emsdk-${version}`;
  return {
    label: `emsdk ${version} with git`,
    isCached: () => isCached(key),
    lacks: () => (findPython() && findProgram('git') ? undefined : `${PYTHON}, and git`),
    use() {
      const python = findPython();
      const folder = cached(key, (target) => {
        progress(`Installing Emscripten ${version} with emsdk into ${target}`);
        run('git', ['clone', '--quiet', '--depth', '1', '--branch', version, EMSDK, target]);
        for (const verb of ['install', 'activate']) run(python, [join(target, 'emsdk.py'), verb, version]);
      });
      process.env.EM_CONFIG = join(folder, '.emscripten');
      if (python) process.env.EMSDK_PYTHON = python;
      prependToPath(join(folder, 'upstream', 'emscripten'));
    },
  };
}

/**
 * Only as root, as in a container: a script should not ask for a password.
 * @param {string} name
 * @param {() => void} [adopt]
 * @returns {Source[]} none where that cannot be done, or CAROM_APT=0 forbids it
 */
export function fromDebian(name, adopt) {
  if (process.getuid?.() !== 0 || process.env.CAROM_APT === '0' || !findProgram('apt-get')) return [];
  const use = () => {
    progress(`Installing the system package ${name} with apt-get`);
    const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
    run('apt-get', ['update', '-qq'], { env });
    run('apt-get', ['install', '-y', '-qq', '--no-install-recommends', name], { env });
    adopt?.();
  };
  return [{ label: `the system package ${name} with apt-get (CAROM_APT=0 forbids that)`, lacks: () => undefined, use }];
}
