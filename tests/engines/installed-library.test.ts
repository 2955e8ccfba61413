import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { DiscWorld, init } from 'carom';
import { expect, test } from 'vitest';
import { buildNative } from '../../scripts/lib/cmake.mjs';
import { emptyProject, project, run } from '../package/support/installed.js';

test('the C++ example finds the installed library, and ends on the checksum of JavaScript', async ({
  onTestFinished,
}) => {
  const folder = emptyProject();
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const prefix = join(folder, 'prefix');
  await run('cmake', ['--install', buildNative({ targets: ['carom'] }), '--prefix', prefix], folder);
  const options = ['-G', 'Ninja', `-DCMAKE_PREFIX_PATH=${prefix}`, '-DCMAKE_EXPORT_COMPILE_COMMANDS=ON'];
  await run('cmake', ['-S', join(project, 'examples/cpp'), '-B', 'out', ...options], folder);
  await run('cmake', ['--build', 'out'], folder);
  expect(readFileSync(join(folder, 'out/compile_commands.json'), 'utf8')).toContain('-ffp-contract=off');

  await init();
  const world = new DiscWorld();
  world.addDisc({ gravityY: 0.2 });
  world.addPlane({ normal: [0, -1], dist: -100 });
  world.step(600);
  expect((await run(join(folder, 'out/bounce'), [], folder)).trim()).toBe(`90 ${world.checksum()}`);
});
