// What a build needs. A tool that is installed goes on this process's PATH.
import { existsSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { whileLocked } from './lock.mjs';
import { findProgram, hasVersion, output, prependToPath, progress, root, run, ScriptError } from './shell.mjs';
import { condaPackage, fromConda, fromDebian, fromEmsdk, fromPip } from './sources.mjs';
import { need } from './tools.mjs';

/** @typedef {import('./tools.mjs').Tool} Tool */

const EMSCRIPTEN_VERSION = '4.0.9';

/** @param {string[]} path */
const readJson = (...path) => JSON.parse(readFileSync(join(root, ...path), 'utf8'));

export function needPackages() {
  const locked = readJson('package-lock.json').packages;
  const isCurrent = (/** @type {string} */ name) =>
    existsSync(join(root, 'node_modules', name, 'package.json')) &&
    readJson('node_modules', name, 'package.json').version === locked[`node_modules/${name}`]?.version;
  whileLocked(join(root, 'build', 'packages'), () => {
    if (Object.keys(readJson('package.json').devDependencies).every(isCurrent)) return;
    progress('Installing packages');
    // Scripts would run this build again, from `prepare`. A dry run of `npm pack` must still install.
    run('npm', ['ci', '--include=dev', '--ignore-scripts', '--no-audit', '--no-fund', '--no-dry-run']);
  });
}

/** @type {Tool} */
const NODE = {
  name: 'Node 20.19 or later',
  find: () => process.versions.node.localeCompare('20.19', 'en', { numeric: true }) >= 0,
  sources: [],
};

/** @type {Tool} */
export const CMAKE = {
  name: 'CMake 3.21 or later',
  find: () => hasVersion('cmake', 3, 21),
  sources: [fromConda('cmake'), fromPip('cmake', '3.31.6', 'cmake/data/bin')],
};

/** @type {Tool} */
export const NINJA = {
  name: 'Ninja',
  find: () => Boolean(findProgram('ninja')),
  sources: [fromConda('ninja'), fromPip('ninja', '1.11.1.1', 'ninja/data/bin')],
};

/** @type {Tool} */
const EMSCRIPTEN = {
  name: 'Emscripten 4 or later',
  find: () => hasVersion('emcc', 4),
  sources: [
    fromConda(`emscripten=${EMSCRIPTEN_VERSION}`, (folders) => {
      // The Binaryen inside that package is too old for its own emcc at -O3.
      process.env.EM_BINARYEN_ROOT = condaPackage('binaryen=121');
      prependToPath(...folders);
    }),
    fromEmsdk(EMSCRIPTEN_VERSION),
  ],
};

/** @returns {NodeJS.ProcessEnv} the environment in which `emcmake` and the build run */
export function needEmscripten() {
  const { PATH } = process.env;
  need(EMSCRIPTEN);
  // Those folders bring their own Node and compilers, which nothing else should pick up.
  const withEmscripten = { ...process.env };
  process.env.PATH = PATH;
  return withEmscripten;
}

/**
 * Each is tried, since it may be too old, and a Mac has a `c++` that only offers to install one.
 * @param {NodeJS.ProcessEnv} [environment]
 */
function findCompiler(environment) {
  const input = '#include <bit>\n#include <span>\nstatic_assert(std::bit_cast<int>(0.0F) == 0);\n';
  const compiles = (/** @type {string | undefined} */ path) =>
    path && output(path, ['-std=c++20', '-x', 'c++', '-S', '-o', '-', '-'], { input });
  const found = ['c++', 'g++', 'clang++'].map((name) => findProgram(name, environment)).find(compiles);
  if (found) process.env.CXX = found;
  return Boolean(found);
}

/** @param {string[]} [folders] */
function adoptCompiler(folders) {
  if (findCompiler(folders && { PATH: folders.join(delimiter) })) return;
  throw new ScriptError('The compiler that was installed cannot compile C++20');
}

/** @type {Tool} */
export const COMPILER = {
  name: 'a C++20 compiler (GCC 12 or Clang 14, or later; on a Mac, xcode-select --install)',
  find: () => Boolean(process.env.CXX) || findCompiler(),
  sources: [fromConda('cxx-compiler', adoptCompiler), ...fromDebian('g++', adoptCompiler)],
};

/** @type {Tool} */
export const GOOGLE_TEST = {
  name: 'GoogleTest',
  find: () => ['/usr', '/usr/local', '/opt/homebrew'].some((prefix) => existsSync(join(prefix, 'include', 'gtest'))),
  sources: [
    fromConda('gtest', (_, folder) => {
      process.env.GTest_ROOT = folder;
    }),
    {
      label: 'its source, which CMake fetches with git',
      lacks: () => (findProgram('git') ? undefined : 'git'),
      use() {},
    },
  ],
};

export const PACKAGE_TOOLS = [NODE, CMAKE, NINJA, EMSCRIPTEN];
export const NATIVE_TOOLS = [CMAKE, NINJA, COMPILER, GOOGLE_TEST];
