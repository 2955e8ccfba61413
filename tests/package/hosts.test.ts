// The tarball, installed in an empty folder, in each place where people run it, with no configuration.
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { createServer } from 'vite';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import webpack from 'webpack';
import { emptyProject, installTarball, project, run, runTool, writeFiles } from './support/installed.js';
import { FINISH, launchChromium, pageWith, serve, visit } from './support/pages.js';
import { samplesOf } from './support/samples.js';

const folder = emptyProject();
const manifest = JSON.parse(readFileSync(join(project, 'package.json'), 'utf8'));
const entryPoints = Object.keys(manifest.exports)
  .filter((name) => manifest.exports[name].default)
  .map((name) => `carom${name.slice(1)}`);
const browserEntryPoints = entryPoints.filter((name) => name !== 'carom/server');

const FAST_FALL = `
  await carom.init();
  const world = new carom.BoxWorld();
  world.addTileLayer({ columns: 2, rows: 1, tileWidth: 16, y: 160, tiles: [1, 1] });
  const box = world.addEntity({ x: 4, y: 0, w: 8, h: 8, vy: 500 });
  world.step();
  const result = 'y ' + box.y + ', SIMD ' + carom.build().simd;`;
const LANDED = 'y 152, SIMD true';
const game = (carom: string) => `import * as carom from '${carom}';${FAST_FALL} console.log(result);`;

const readme = samplesOf('README.md');
const printedByReadme = readme.flatMap((sample) => sample.prints);

let browser: Awaited<ReturnType<typeof launchChromium>>;
let tarball: string;

beforeAll(async () => {
  [browser, tarball] = await Promise.all([launchChromium(), installTarball(folder)]);
  writeFiles(folder, {
    'game.js': game('carom'),
    ...Object.fromEntries(readme.map(({ name, code }) => [`src/${name}.js`, code])),
    'src/index.js': [
      ...browserEntryPoints.map((name) => `globalThis['${name}'] = await import('${name}');`),
      game('carom'),
      ...readme.map(({ name }) => `await import('./${name}.js');`),
      FINISH,
    ].join('\n'),
    'index.html': pageWith('/src/index.js'),
  });
});

afterAll(async () => {
  await browser?.close();
  rmSync(folder, { recursive: true });
});

async function visitFolder(path: string, page = '', headers = {}) {
  const site = await serve([join(folder, path)], headers);
  try {
    return await visit(browser, `${site.url}/${page}`);
  } finally {
    site.close();
  }
}

function expectEverythingRan({ printed }: { printed: string[] }) {
  expect(printed).toEqual(expect.arrayContaining([LANDED, ...printedByReadme]));
}

describe('the tarball', () => {
  test('has no install script, no dependencies and no C++', async () => {
    const installed = JSON.parse(readFileSync(join(folder, 'node_modules/carom/package.json'), 'utf8'));
    expect(Object.keys(installed.scripts).filter((name) => /^(pre|post)?install$/.test(name))).toEqual([]);
    expect(installed.dependencies).toBeUndefined();
    expect(await run('tar', ['-tzf', tarball], folder)).not.toMatch(/\.(cpp|h)$/m);
  });

  test('passes publint', async () => {
    expect(await runTool('publint', ['run', tarball, '--strict'], folder)).toContain('All good');
  });

  test('passes Are The Types Wrong, as an ES module', async () => {
    const args = [tarball, '--profile', 'esm-only', '--no-definitely-typed', '--entrypoints', ...entryPoints];
    expect(
      await runTool(
        'attw',
        args.map((word) => word.replace(/^carom/, '.')),
        folder,
      ),
    ).toContain('🟢');
  });

  test('has types that a strict project accepts', async () => {
    const imports = browserEntryPoints.map((name, i) => `export * as entry${i} from '${name}';`);
    writeFiles(folder, { 'typed.ts': [...imports, game('carom')].join('\n') });
    const flags = ['--noEmit', '--strict', '--module', 'nodenext', '--target', 'es2022'];
    expect(await runTool('tsc', [...flags, 'typed.ts'], folder)).toBe('');
  });
});

describe('outside a browser', () => {
  test('Node runs it', async () => {
    expect(await run(process.execPath, ['game.js'], folder)).toContain(LANDED);
  });

  test('Bun runs it', async ({ skip }) => {
    skip(!process.env.CAROM_BUN, 'Bun is missing: npm test installs it');
    expect(await run(process.env.CAROM_BUN, ['game.js'], folder)).toContain(LANDED);
  });

  test.each(['simd', 'scalar'])('a host may hand over the %s core in any form', async (core) => {
    const url = `new URL(import.meta.resolve('carom/${core}.wasm'))`;
    for (const wasm of [url, `readFileSync(${url})`, `new WebAssembly.Module(readFileSync(${url}))`]) {
      const code = `import { readFileSync } from 'node:fs';${game('carom').replace('init()', `init({ wasm: ${wasm} })`)}`;
      const printed = await run(process.execPath, ['--input-type=module', '-e', code], folder);
      expect(printed).toContain(`y 152, SIMD ${core === 'simd'}`);
    }
  });

  test('importing it on a server does nothing', async () => {
    const code = `
      const names = () => Object.getOwnPropertyNames(globalThis).join();
      const touched = [];
      for (const name of ['WebAssembly', 'fetch', 'setTimeout', 'setInterval', 'window', 'document']) {
        Object.defineProperty(globalThis, name, { get: () => void touched.push(name) });
      }
      const before = names();
      for (const entry of ${JSON.stringify(browserEntryPoints)}) await import(entry);
      process.stdout.write(JSON.stringify({ touched, sameGlobals: names() === before }));`;
    const printed = await run(process.execPath, ['--input-type=module', '-e', code], folder);
    expect(JSON.parse(printed)).toEqual({ touched: [], sameGlobals: true });
  });
});

describe("the README's examples and every entry point run", () => {
  test('in a Vite production build', async () => {
    await runTool('vite', ['build'], folder);
    expectEverythingRan(await visitFolder('dist'));
  });

  test("in Vite's development server", async () => {
    writeFiles(folder, { 'public/favicon.ico': '' });
    const server = await createServer({ root: folder, logLevel: 'silent', server: { host: '127.0.0.1', port: 0 } });
    await server.listen();
    try {
      expectEverythingRan(await visit(browser, server.resolvedUrls.local[0]));
    } finally {
      await server.close();
    }
  });

  test('with webpack', async () => {
    const stats = await new Promise<webpack.Stats>((resolve, reject) => {
      const options = { context: folder, mode: 'production', output: { path: join(folder, 'webpack') } } as const;
      // A core with both kinds of world is past the size at which webpack gives advice.
      webpack({ ...options, performance: { hints: false } }, (error, result) =>
        error ? reject(error) : resolve(result),
      );
    });
    expect(stats.toString('errors-warnings')).toMatch(/compiled successfully|^$/);
    writeFiles(folder, { 'webpack/index.html': pageWith('main.js') });
    expectEverythingRan(await visitFolder('webpack'));
  });

  test('with esbuild', async () => {
    await runTool('esbuild', ['src/index.js', '--bundle', '--format=esm', '--outdir=esbuild'], folder);
    writeFiles(folder, { 'esbuild/index.html': pageWith('index.js') });
    expectEverythingRan(await visitFolder('esbuild'));
  });
});

test.each([
  ['BoxWorld', 'new BoxWorld().addEntity({ vx: 2 })', 'core-boxes'],
  ['DiscWorld', 'new DiscWorld().addDisc({ vx: 2 })', 'core-discs'],
  ['Match', 'Object.assign(new Match({}).ball, { vx: 2 })', 'core-discs'],
])('a Vite build that uses only %s downloads only its core', async (name, body, core) => {
  const code = `import { init, ${name} } from 'carom'; await init(); console.log(${body}.vx);${FINISH}`;
  writeFiles(folder, { [`${name}/main.js`]: code, [`${name}/index.html`]: pageWith('/main.js') });
  await runTool('vite', ['build', name], folder);
  const { printed, requested } = await visitFolder(`${name}/dist`);
  expect([printed, requested.flatMap((url) => url.match(/core-[a-z]+/) ?? [])]).toEqual([['2'], [core]]);
});

describe('with no bundler, under a strict Content-Security-Policy', () => {
  const path = '/node_modules/carom/dist/index.js';
  const policy = { 'Content-Security-Policy': "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'" };

  test('a module script runs it, and downloads one core', async () => {
    writeFiles(folder, { 'plain.js': game(path) + FINISH, 'plain.html': pageWith('plain.js') });
    const { printed, requested } = await visitFolder('.', 'plain.html', policy);
    expect(printed).toEqual([LANDED]);
    expect(requested.flatMap((url) => url.match(/core-\w+/) ?? [])).toEqual(['core-simd']);
  });

  test('a Web Worker runs it', async () => {
    writeFiles(folder, {
      'worker.js': `import * as carom from '${path}';${FAST_FALL} postMessage(result);`,
      'starter.js': `new Worker('worker.js', { type: 'module' }).onmessage = ({ data }) => { console.log(data);${FINISH} };`,
      'worker.html': pageWith('starter.js'),
    });
    expect((await visitFolder('.', 'worker.html', policy)).printed).toEqual([LANDED]);
  });
});
