// Running programs and showing progress. Set-up runs before any package is installed, so this needs only Node.
import { spawnSync } from 'node:child_process';
import { accessSync, constants, statSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { fileURLToPath } from 'node:url';

export const root = fileURLToPath(new URL('../..', import.meta.url));
export const isWindows = process.platform === 'win32';

/** A failure that the user can act on, shown without a stack. */
export class ScriptError extends Error {}

process.on('uncaughtException', (error) => {
  console.error(error instanceof ScriptError ? `\n${error.message}` : error);
  process.exit(1);
});

/**
 * Progress goes to stderr, since `npm pack --json` builds too and owns stdout.
 * @param {string} message
 */
export function progress(message) {
  console.error(`▸ ${message}`);
}

/**
 * @param {string} name
 * @param {NodeJS.ProcessEnv} [environment]
 * @returns {string | undefined} its path, if it is on the PATH
 */
export function findProgram(name, environment = process.env) {
  const endings = isWindows ? ['.exe', '.cmd', '.bat'] : [''];
  // Windows calls it Path, and only process.env itself, not a copy, ignores the case.
  const key = Object.keys(environment).find((each) => (isWindows ? each.toUpperCase() : each) === 'PATH');
  const folders = (environment[key] ?? '').split(delimiter).filter(Boolean);
  return folders.flatMap((folder) => endings.map((ending) => join(folder, name + ending))).find(isProgram);
}

/** @param {string} path */
function isProgram(path) {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** @param {string[]} folders */
export function prependToPath(...folders) {
  process.env.PATH = [...folders, process.env.PATH].join(delimiter);
}

/**
 * @param {string} program
 * @param {string[]} args
 * @param {import('node:child_process').SpawnSyncOptions} options
 */
function spawn(program, args, options) {
  const path = findProgram(program, options.env) ?? program;
  // Windows runs batch files only through its shell.
  if (!/\.(cmd|bat)$/.test(path)) return spawnSync(path, args, { cwd: root, ...options });
  return spawnSync([path, ...args].map((word) => `"${word}"`).join(' '), { cwd: root, shell: true, ...options });
}

/**
 * Runs a program in view, and throws if it fails.
 * @param {string} program
 * @param {string[]} args
 * @param {import('node:child_process').SpawnSyncOptions} [options]
 */
export function run(program, args, options = {}) {
  const { status, signal, error } = spawn(program, args, { stdio: ['ignore', 2, 2], ...options });
  if (status === 0) return;
  throw new ScriptError(`${[program, ...args].join(' ')} failed: ${error?.message ?? signal ?? `exit code ${status}`}`);
}

/**
 * @param {string} program
 * @param {string[]} args
 * @param {import('node:child_process').SpawnSyncOptions} [options]
 * @returns {string} what it printed, or nothing if it failed
 */
export function output(program, args, options = {}) {
  const { status, stdout } = spawn(program, args, { encoding: 'utf8', maxBuffer: 1 << 26, ...options });
  return status === 0 ? String(stdout) : '';
}

/**
 * Runs a command of an installed package, such as `tsc`.
 * @param {string} name
 * @param {string[]} args
 */
export function runPackage(name, args) {
  run(join(root, 'node_modules', '.bin', isWindows ? `${name}.cmd` : name), args, { stdio: 'inherit' });
}

/**
 * @param {string} program
 * @param {number} major
 * @param {number} [minor]
 * @returns {boolean} whether it is on the PATH, in this version or a later one
 */
export function hasVersion(program, major, minor = 0) {
  const found = findProgram(program) && /(\d+)\.(\d+)/.exec(output(program, ['--version']));
  return Boolean(found) && Number(found[1]) * 1000 + Number(found[2]) >= major * 1000 + minor;
}
