// The programs that tests drive. Each one's path is left in an environment variable, which may also be set by hand.
import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { delimiter, join } from 'node:path';
import { findProgram, root, runPackage, ScriptError } from './shell.mjs';
import { fromConda, fromDebian } from './sources.mjs';
import { need } from './tools.mjs';

/**
 * @param {string} name
 * @param {string} variable
 * @param {string[]} programs
 * @param {(adopt: (folders?: string[]) => void) => import('./tools.mjs').Source[]} sourcesOf
 * @param {() => string | undefined} [findElsewhere]
 * @returns {import('./tools.mjs').Tool}
 */
function testProgram(name, variable, programs, sourcesOf, findElsewhere) {
  const find = (/** @type {string[] | undefined} */ folders) => {
    const environment = folders && { PATH: folders.join(delimiter) };
    const onPath = programs.map((program) => findProgram(program, environment)).find(Boolean);
    const path = process.env[variable] || onPath || findElsewhere?.();
    if (path) process.env[variable] = path;
    return Boolean(path);
  };
  const sources = sourcesOf((folders) => {
    if (!find(folders)) throw new ScriptError(`${name} was installed, but ${programs[0]} is not there`);
  });
  return { name: `${name} (or its path in ${variable})`, find, sources };
}

function playwrightsChromium() {
  if (!existsSync(join(root, 'node_modules', '@playwright', 'test'))) return undefined;
  const path = createRequire(import.meta.url)('@playwright/test').chromium.executablePath();
  return existsSync(path) ? path : undefined;
}

export const CHROMIUM = testProgram(
  'Chromium',
  'CAROM_CHROMIUM',
  ['chromium', 'chromium-browser', 'google-chrome'],
  (adopt) => [
    ...fromDebian('chromium', adopt),
    {
      label: "Playwright's build",
      lacks: () => undefined,
      use() {
        runPackage('playwright', ['install', 'chromium']);
        adopt();
      },
    },
  ],
  playwrightsChromium,
);

const REDIS = testProgram('Redis', 'CAROM_REDIS', ['redis-server'], (adopt) => [
  fromConda('redis-server', adopt),
  ...fromDebian('redis-server', adopt),
]);

/** @type {import('./tools.mjs').Tool} */
const SERVER_NODE = {
  name: 'Node 22, for the game server (or its path in CAROM_SERVER_NODE)',
  find() {
    if (Number.parseInt(process.versions.node, 10) >= 22) process.env.CAROM_SERVER_NODE ||= process.execPath;
    return Boolean(process.env.CAROM_SERVER_NODE);
  },
  sources: [
    fromConda('nodejs=22', (folders) => {
      process.env.CAROM_SERVER_NODE = findProgram('node', { PATH: folders.join(delimiter) });
    }),
  ],
};

/** Without one of these its tests skip, saying so. CI must have them all. */
export const OTHER_PROGRAMS = [
  testProgram('Firefox', 'CAROM_FIREFOX', ['firefox', 'firefox-esr'], (adopt) => [
    ...fromDebian('firefox-esr', adopt),
    fromConda('firefox', adopt),
  ]),
  testProgram('Bun', 'CAROM_BUN', ['bun'], (adopt) => [fromConda('bun', adopt)]),
  REDIS,
  SERVER_NODE,
].map((tool) => ({ ...tool, optional: !process.env.CI }));

/** For the game server's long tests and benchmarks. */
export function needServerPrograms() {
  for (const tool of [REDIS, SERVER_NODE]) need(tool);
}

/** Needs the packages. */
export async function needChromium() {
  need(CHROMIUM);
}
