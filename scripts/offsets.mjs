// node scripts/offsets.mjs [NAME...] writes web/src/worlds/NAME/offsets.ts anew.
import { writeFileSync } from 'node:fs';
import { generateOffsets, offsetNames, offsetsPath } from './lib/offsets.mjs';

for (const name of process.argv.length > 2 ? process.argv.slice(2) : offsetNames()) {
  writeFileSync(offsetsPath(name), generateOffsets(name));
}
