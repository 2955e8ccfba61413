// npm test [-- PART...], where a part is cpp, web or browser. `npm run test:long` names two more: sanitized and soak.
import { buildPackage } from './lib/package.mjs';
import { progress, run, runPackage, ScriptError } from './lib/shell.mjs';
import { CHROMIUM, OTHER_PROGRAMS } from './lib/test-programs.mjs';
import { NATIVE_TOOLS } from './lib/toolchain.mjs';
import { need } from './lib/tools.mjs';

/** @type {Record<string, () => void>} */
const PARTS = {
  cpp: () => run(process.execPath, ['scripts/native.mjs'], { stdio: 'inherit' }),
  web: () => runPackage('vitest', ['run']),
  browser: () => runPackage('playwright', ['test']),
  sanitized: () => run(process.execPath, ['scripts/native.mjs', '--sanitize'], { stdio: 'inherit' }),
  soak: () => runPackage('vitest', ['run', '--mode', 'long']),
};

const chosen = process.argv.length > 2 ? process.argv.slice(2) : ['cpp', 'web', 'browser'];
const unknown = chosen.find((name) => !Object.hasOwn(PARTS, name));
if (unknown) throw new ScriptError(`There is no part "${unknown}": choose from ${Object.keys(PARTS).join(', ')}`);

// The web tests compare the native build's bits, and drive other programs.
const webTools = [...NATIVE_TOOLS, CHROMIUM, ...OTHER_PROGRAMS];
const toolsOf = { cpp: NATIVE_TOOLS, web: webTools, browser: [CHROMIUM], sanitized: NATIVE_TOOLS, soak: webTools };
const tools = chosen.flatMap((name) => toolsOf[name]);
await buildPackage({}, tools);
new Set(tools).forEach(need);
for (const name of chosen) {
  progress(`Testing: ${name}`);
  const start = Date.now();
  PARTS[name]();
  progress(`${name} passed in ${Math.round((Date.now() - start) / 1000)} s`);
}
