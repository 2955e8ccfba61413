// The modules that web/src/runtime/generated.d.ts declares.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { minifySync } from 'rolldown/utils';
import { pack } from './pack.mjs';
import { root, ScriptError } from './shell.mjs';

/**
 * Its `WebAssembly` becomes an argument: see web/src/runtime/instantiate.ts.
 * @param {string} core
 */
function glueOf(core) {
  const glue = readFileSync(`${core}.js`, 'utf8').replace(/export default (\w+)/, 'return $1');
  // Compressed here, as the bundle is not: webpack 5.114's minifier makes a syntax error of embind's nested ifs.
  return `${minifySync('glue.js', `export const glue = (WebAssembly) => { ${glue} };`, { module: true }).code};`;
}

/**
 * @param {import('./cmake.mjs').Cores} cores
 * @returns {import('rolldown').Plugin}
 */
export function generatedModules({ unpacker, ...cores }) {
  if (glueOf(cores.simd) !== glueOf(cores.scalar)) {
    throw new ScriptError('The two cores must have the same glue, since `init({ wasm })` takes either');
  }
  const { version } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8'));
  /** @type {Record<string, () => string>} */
  const modules = {
    glue: () => glueOf(cores.simd),
    version: () => `export const version = ${JSON.stringify(version)};`,
  };
  for (const [name, core] of Object.entries(cores)) {
    modules[`core-${name}`] = () => {
      const bytes = readFileSync(`${core}.wasm`);
      const packed = { size: bytes.length, text: pack(bytes), unpacker: readFileSync(`${unpacker}.wasm`, 'base64') };
      return `export const packed = ${JSON.stringify(packed)}; ${glueOf(core)}`;
    };
  }
  return {
    name: 'generated',
    resolveId: (id) => (id.startsWith('generated:') ? `\0${id.replace(':', '/')}` : null),
    load: (id) => (id.startsWith('\0generated/') ? modules[id.split('/')[1]]() : null),
  };
}
