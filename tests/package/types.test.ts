import { expect, test } from 'vitest';
import { project, runTool } from './support/installed';

test('the published types say what tests/package/typed expects', async () => {
  const flags = ['--noEmit', '--strict', '--skipLibCheck', '--module', 'nodenext', '--target', 'es2022'];
  const files = ['today.ts', 'first-release.ts'].map((name) => `tests/package/typed/${name}`);
  expect(await runTool('tsc', [...flags, ...files], project)).toBe('');
});
