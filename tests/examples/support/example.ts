import { cpSync, mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { build } from 'esbuild';
import { afterAll, expect } from 'vitest';
import { emptyProject, installTarball, project, run, runTool, writeFiles } from '../../package/support/installed.js';
import { startServer } from '../../server/support/processes.mjs';

/** A copy of an example outside the checkout, with the tarball installed, its page built and its server running. */
export function launchExample(name: string, variables = {}) {
  const source = join(project, 'examples', name);
  const { carom, ...others } = JSON.parse(readFileSync(join(source, 'package.json'), 'utf8')).dependencies;
  const filter = (path) => !/node_modules|bundle/.test(path.slice(source.length));
  return launch(Object.keys(others), 'server.ts', variables, (folder) => {
    cpSync(source, folder, { recursive: true, filter });
    return run('npm', ['run', 'build'], folder);
  });
}

/** The packages besides carom are taken from the checkout, so that no test needs a registry. */
export async function launch(packages: string[], main: string, variables, fill: (folder: string) => Promise<unknown>) {
  const folder = emptyProject();
  await installTarball(folder);
  for (const link of [...packages, '@types/node', '@types/express', '.bin/esbuild']) {
    mkdirSync(dirname(join(folder, 'node_modules', link)), { recursive: true });
    symlinkSync(join(project, 'node_modules', link), join(folder, 'node_modules', link));
  }
  await fill(folder);
  const server = await startServer([], { main: join(folder, main), variables: { PORT: '0', ...variables } });
  afterAll(async () => {
    await server.stop();
    rmSync(folder, { recursive: true });
  });
  return { folder, server };
}

/** The example's rules, on the checkout's own carom, for a test's clients. */
export async function importRules(name: string) {
  const outfile = join(project, 'build', 'examples', `${name}.mjs`);
  const entryPoints = [join(project, 'examples', name, 'game.ts')];
  await build({ entryPoints, outfile, bundle: true, format: 'esm', packages: 'external', tsconfigRaw: {} });
  return import(pathToFileURL(outfile).href);
}

/** It passes strict TypeScript against the package's own types, with no cast or other way round them. */
export async function expectHonestTypes(folder: string, more = {}) {
  for (const file of readdirSync(folder).filter((entry) => entry.endsWith('.ts'))) {
    const code = readFileSync(join(folder, file), 'utf8');
    expect(code).not.toMatch(/@ts-|\.prototype\b/);
    expect(code.replace(/\/\/.*|\/\*[\s\S]*?\*\/|'.*?'|`.*?`/g, '')).not.toMatch(/\bas\b|\bany\b|[\w)\]]![^=]/);
  }
  const strict = { strict: true, noEmit: true, skipLibCheck: true, allowImportingTsExtensions: true };
  const compilerOptions = { ...strict, module: 'nodenext', target: 'es2023', types: ['node'] };
  writeFiles(folder, { ...more, 'tsconfig.json': JSON.stringify({ compilerOptions, include: ['*.ts'] }) });
  await runTool('tsc', [], folder);
}
