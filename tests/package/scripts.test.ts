import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { emptyProject, project, run, writeFiles } from './support/installed.js';

// An install from git needs `prepare`. npm warns of one in a tarball, although it never runs it.
test('npm pack builds, leaves `prepare` out of the tarball, and leaves package.json as it was', async () => {
  const folder = emptyProject();
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const manifest = readFileSync(join(project, 'package.json'), 'utf8');
  writeFiles(folder, {
    'package.json': manifest,
    'scripts/build.mjs': `import { cpSync } from 'node:fs'; cpSync('scripts/build.mjs', 'dist/built');`,
  });
  const [{ filename, files }] = JSON.parse(await run('npm', ['pack', '--json'], folder));
  expect(files.map(({ path }) => path)).toContain('dist/built');
  const { prepare, ...others } = JSON.parse(manifest).scripts;
  expect(JSON.parse(await run('tar', ['-xzOf', filename, 'package/package.json'], folder)).scripts).toEqual(others);
  expect(readFileSync(join(folder, 'package.json'), 'utf8')).toBe(manifest);
});
