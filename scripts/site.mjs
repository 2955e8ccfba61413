// Builds the demos, the playground and the manual into build/site, which works under any base path.

import { writeManual } from './lib/manual/index.mjs';
import { buildPackage } from './lib/package.mjs';
import { progress, runPackage } from './lib/shell.mjs';

await buildPackage();
writeManual();
progress('Building the demos');
runPackage('vite', ['build', '-c', 'demos/vite.config.ts']);
