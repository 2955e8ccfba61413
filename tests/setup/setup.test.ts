import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { writeFolder } from '../../scripts/lib/write-folder.mjs';
import { writeFiles } from '../package/support/installed.js';
import { machine } from './machine.js';

const MAKE_LAST_ARGUMENT = 'for last; do :; done; /bin/mkdir -p "$last"';
const CONFIGURE = 'while [ "$1" != -B ]; do shift; done; /bin/mkdir -p "$2"';
const BUILD_TOOLS = { cmake: 'echo cmake version 3.30.0', ninja: '', emcc: 'echo emcc 4.0.9', emcmake: CONFIGURE };
const BUILD = `(await import('./scripts/lib/cmake.mjs')).buildCores({ quick: true, names: false });`;
const python = (version: string) => `case "$1 $3" in
  --version*) echo Python ${version};;
  "-m --version") echo pip 24.0;;
  "-m install") while [ "$1" != --target ]; do shift; done; /bin/mkdir -p "$2";;
esac`;

describe('before it installs anything, a command', () => {
  test('names all that is missing', async () => {
    const { node, folder } = machine({ git: '', python3: python('3.6.9'), 'c++': 'exit 1' });
    const { failed, printed } = await node(['scripts/test.mjs']);
    expect(failed).toBe(true);
    for (const name of ['CMake 3.21', 'Ninja', 'Emscripten 4', 'a C++20 compiler'])
      expect(printed).toContain(`- ${name}`);
    expect(printed).toContain('micromamba or conda; or Python 3.8 or later');
    expect(['cache', 'build'].filter((name) => existsSync(join(folder, name)))).toEqual([]);
  });

  const NEED_CHROMIUM = `
    const { CHROMIUM } = await import('./scripts/lib/test-programs.mjs');
    const { checkFirst, need } = await import('./scripts/lib/tools.mjs');
    checkFirst([CHROMIUM]);
    need(CHROMIUM);`;
  const APT = {
    'apt-get': 'echo apt ran; if [ "$1" = install ]; then /bin/cp "$0" "$(/usr/bin/dirname "$0")/chromium"; fi',
  };

  test('declares the system packages', async () => {
    const { failed, printed } = await machine(APT, { root: true }).evaluate(NEED_CHROMIUM);
    expect(failed).toBe(false);
    expect(printed).toMatch(/^▸ This will install:\n.*the system package chromium[\s\S]*apt ran/);
  });

  test.each([
    [false, {}],
    [true, { CAROM_APT: '0' }],
  ])('leaves them alone (root: %s, %o)', async (root, variables) => {
    const { evaluate, calls } = machine(APT, { root });
    expect((await evaluate(NEED_CHROMIUM, variables)).printed).toContain("Playwright's build");
    expect(calls()).toEqual([]);
  });
});

test("a Mac's Python 3.9 gets CMake and Ninja from pip, and a pinned emsdk, once", async () => {
  const { evaluate, calls } = machine({ python3: python('3.9.6'), git: MAKE_LAST_ARGUMENT });
  const code = `
    const { PACKAGE_TOOLS } = await import('./scripts/lib/toolchain.mjs');
    PACKAGE_TOOLS.forEach((await import('./scripts/lib/tools.mjs')).need);`;
  for (let round = 0; round < 2; round++) expect((await evaluate(code)).failed).toBe(false);
  expect(calls().filter((call) => !call.includes('--version'))).toEqual(
    [
      /pip install .* cmake==/,
      /pip install .* ninja==/,
      /^git clone .*--branch 4\.0\.9 /,
      /emsdk.py install 4\.0\.9/,
      /emsdk.py activate 4\.0\.9/,
    ].map((pattern) => expect.stringMatching(pattern)),
  );
});

test("an installer's own complaint is shown, and the next source is tried", async () => {
  const { evaluate, calls } = machine({ conda: 'echo no network >&2; exit 1', python3: python('3.12.0') });
  const { failed, printed } = await evaluate(`
    (await import('./scripts/lib/tools.mjs')).need((await import('./scripts/lib/toolchain.mjs')).NINJA);`);
  expect([failed, printed]).toEqual([false, expect.stringContaining('no network')]);
  expect(calls().at(-1)).toContain('ninja==');
});

test('on Windows, a build finds its programs in Path, and leaves that as it was', async () => {
  const programs = Object.fromEntries(Object.entries(BUILD_TOOLS).map(([name, body]) => [`${name}.exe`, body]));
  const { evaluate, calls, folder } = machine(programs, { windows: true });
  const { failed, printed } = await evaluate(`${BUILD} console.log('Path is ' + process.env.Path);`);
  expect([failed, printed]).toEqual([false, expect.stringContaining(`Path is ${join(folder, 'bin')}\n`)]);
  expect(calls().at(-1)).toMatch(/^ninja.exe -C/);
});

describe('two commands at once', () => {
  const ALONE = '/bin/mkdir "$0.busy" || exit 1; /bin/sleep 0.4; /bin/rmdir "$0.busy"';

  test('take turns with a build folder', async () => {
    const { evaluate, calls } = machine({ ...BUILD_TOOLS, ninja: ALONE });
    const results = await Promise.all([evaluate(BUILD), evaluate(BUILD)]);
    expect(results.map(({ failed }) => failed)).toEqual([false, false]);
    expect(calls().filter((call) => call.startsWith('emcmake'))).toHaveLength(1);
  });

  test('install a tool once', async () => {
    const { evaluate, calls } = machine({ micromamba: `${ALONE}; /bin/mkdir -p "$5"` });
    const code = `(await import('./scripts/lib/sources.mjs')).condaPackage('ninja');`;
    const results = await Promise.all([evaluate(code), evaluate(code)]);
    expect([...results.map(({ failed }) => failed), calls().length]).toEqual([false, false, 1]);
  });

  test('do not wait for one that died', async () => {
    const { evaluate, folder } = machine(BUILD_TOOLS);
    await evaluate(`(await import('./scripts/lib/lock.mjs')).lock('build/simd');`);
    expect(existsSync(join(folder, 'build/simd.lock'))).toBe(true);
    expect((await evaluate(BUILD)).failed).toBe(false);
  });

  test('keep the files that a build leaves unchanged', () => {
    const dist = join(machine({}).folder, 'dist');
    writeFiles(dist, { 'same.js': 'same', 'changed.js': 'old', 'stale.js': '', 'types/index.d.ts': '' });
    const before = statSync(join(dist, 'same.js')).ino;
    writeFolder(dist, new Map(Object.entries({ 'same.js': 'same', 'changed.js': 'new' })), ['types']);
    expect(readdirSync(dist, { recursive: true }).sort()).toEqual([
      'changed.js',
      'same.js',
      'types',
      'types/index.d.ts',
    ]);
    expect([statSync(join(dist, 'same.js')).ino, readFileSync(join(dist, 'changed.js'), 'utf8')]).toEqual([
      before,
      'new',
    ]);
  });
});
