// The programs that tests drive. Each one's path is left in an environment variable, which may also be set by hand.
import { existsSync } from 'node:fs';
import { condaPackage, programFolders } from './conda.mjs';
import { findProgram, progress, run, runPackage, ScriptError } from './shell.mjs';
import { firstThatWorks } from './toolchain.mjs';

/** @typedef {() => string | undefined} Source gives a program's path, if it can */

/** @type {(...names: string[]) => Source} */
const fromPath =
  (...names) =>
  () =>
    names.map((name) => findProgram(name)).find(Boolean);

/** @type {(name: string, program?: string) => Source} */
const fromConda =
  (name, program = name) =>
  () => {
    const folder = condaPackage(name);
    return (
      folder &&
      programFolders(folder)
        .map((PATH) => findProgram(program, { PATH }))
        .find(Boolean)
    );
  };

/** @type {(major: number) => Source} */
const ownNodeFrom = (major) => () =>
  Number.parseInt(process.versions.node, 10) >= major ? process.execPath : undefined;

/**
 * Only as root, as in a container: a script should not ask for a password.
 * @type {(name: string) => Source}
 */
const fromDebian = (name) => () => {
  if (process.getuid?.() !== 0 || !findProgram('apt-get')) return undefined;
  progress(`Installing ${name} with apt-get`);
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
  run('apt-get', ['update', '-qq'], { env });
  run('apt-get', ['install', '-y', '-qq', '--no-install-recommends', name], { env });
  return findProgram(name);
};

/**
 * @param {string} variable
 * @param {string} name
 * @param {Source[]} sources
 */
function locate(variable, name, sources) {
  const ways = [() => process.env[variable], ...sources].map((source) => () => {
    const path = source();
    if (path) process.env[variable] = path;
    return Boolean(path);
  });
  firstThatWorks(`${name}, or set ${variable} to its path`, ways);
}

/** Needs the packages. */
export async function needChromium() {
  const { chromium } = await import('@playwright/test');
  const own = () => (existsSync(chromium.executablePath()) ? chromium.executablePath() : undefined);
  locate('CAROM_CHROMIUM', 'Chromium', [
    fromPath('chromium', 'chromium-browser', 'google-chrome'),
    own,
    fromDebian('chromium'),
    () => {
      runPackage('playwright', ['install', 'chromium']);
      return own();
    },
  ]);
}

/** Without one of these its tests skip, saying so. CI must have them all. */
export function wantOtherPrograms() {
  /** @type {[string, string, Source[]][]} */
  const programs = [
    ['CAROM_FIREFOX', 'Firefox', [fromPath('firefox', 'firefox-esr'), fromDebian('firefox-esr'), fromConda('firefox')]],
    ['CAROM_BUN', 'Bun', [fromPath('bun'), fromConda('bun')]],
    ['CAROM_REDIS', 'Redis', [fromPath('redis-server'), fromConda('redis-server'), fromDebian('redis-server')]],
    ['CAROM_SERVER_NODE', 'Node 22', [ownNodeFrom(22), fromConda('nodejs=22', 'node')]],
  ];
  for (const program of programs) {
    try {
      locate(...program);
    } catch (error) {
      if (process.env.CI || !(error instanceof ScriptError)) throw error;
      progress(`Skipping the tests that need ${program[1]}. ${error.message}`);
    }
  }
}
