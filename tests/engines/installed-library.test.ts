import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { DiscWorld, init, World } from 'carom';
import { expect, test } from 'vitest';
import { buildNative } from '../../scripts/lib/cmake.mjs';
import { emptyProject, project, run } from '../package/support/installed.js';

/** The calls of examples/cpp/walk.cpp. */
function walk() {
  const world = new World();
  const tiles = [0, 0, 0, 0, 0, 1, 0, 0, 2, 1, 1, 1, 1, 1, 1, 1, 1, 1];
  world.addTileLayer({ tileWidth: 16, columns: 6, rows: 3, tiles, types: { 2: { floor: [0, 16] } } });
  const hero = world.addEntity({ w: 10, h: 14, maxVx: 4, maxVy: 8 });
  world.addEntity({ x: 60, y: 8, radius: 3, group: 'sensor' });
  world.gravity = { y: 0.3 };
  hero.on('overlap', ({ other }) => other.remove());
  for (let step = 0; step < 120; step++) {
    hero.vx = 1.1;
    world.step();
  }
  return world.checksum();
}

test('the C++ examples find the installed library, and end on the checksums of JavaScript', async ({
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
  expect((await run(join(folder, 'out/walk'), [], folder)).trim()).toBe(`70 2 1 ${walk()}`);
});
