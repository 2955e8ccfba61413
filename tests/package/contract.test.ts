import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { apiReport, reportPath } from '../../scripts/lib/api-report.mjs';
import { wrongDirections } from '../../scripts/lib/layers.mjs';

test('the public API is the one on record (after adding to it: npm run api-report)', () => {
  expect(apiReport()).toBe(readFileSync(reportPath, 'utf8'));
});

test.each([
  ['cpp/core/a.h', '#include "world/b.h"', 'cpp/world/b.h'],
  ['cpp/discs/a.cpp', '#include <emscripten/bind.h>', 'emscripten'],
  ['web/src/loaders/a.ts', "import {\n  init,\n} from '../index.js';", 'web/src/index.js'],
  ['web/src/draw/a.ts', "export * from '../worlds/boxes/entity.js';", 'web/src/worlds/boxes/entity.js'],
  ['demos/mine/a.ts', "await import('../../web/src/index.js');", 'web/src/index.js'],
])('the linter refuses a dependency of %s that points the wrong way', (file, text, target) => {
  expect(wrongDirections(file, text)).toEqual([`${file} may not use ${target}`]);
});
