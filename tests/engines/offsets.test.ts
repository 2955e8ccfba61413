import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { generateOffsets, offsetNames, offsetsPath } from '../../scripts/lib/offsets.mjs';

test.each(offsetNames())('the offsets of %s are those of the C++ records (if not, npm run offsets)', (name) => {
  expect(readFileSync(offsetsPath(name), 'utf8')).toBe(generateOffsets(name));
});
