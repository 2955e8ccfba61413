import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { whileLocked } from './lock.mjs';
import { findProgram, progress, root, run } from './shell.mjs';
import { CMAKE, NATIVE_TOOLS, NINJA, needEmscripten } from './toolchain.mjs';
import { checkFirst, need } from './tools.mjs';

/**
 * Configures build/NAME if its command changed, then builds it.
 * @param {string} name
 * @param {string[]} command
 * @param {{ env?: NodeJS.ProcessEnv, targets?: string[] }} options
 * @returns {string} the folder
 */
function build(name, command, { env = process.env, targets = [] }) {
  const folder = join(root, 'build', name);
  const stamp = join(folder, 'configured-with');
  const wanted = JSON.stringify([root, findProgram(command[0], env), ...command]);
  whileLocked(folder, () => {
    if (!existsSync(stamp) || readFileSync(stamp, 'utf8') !== wanted) {
      rmSync(folder, { recursive: true, force: true });
      run(command[0], [...command.slice(1), '-G', 'Ninja', '-S', root, '-B', folder, '--log-level=WARNING'], { env });
      writeFileSync(stamp, wanted);
    }
    run('ninja', ['-C', folder, '-j', String(availableParallelism()), ...targets], { env });
  });
  return folder;
}

/**
 * The modules of web/src/runtime/cores.ts and unpack.ts, each as the path of its .js and .wasm files without the ending.
 * @typedef {Record<'simd' | 'scalar' | 'discs' | 'boxes' | 'unpacker', string>} Cores
 */

/**
 * @param {{ quick: boolean, names: boolean }} options a quick build has one module, which stands in for all
 * @returns {Cores}
 */
export function buildCores({ quick, names }) {
  need(CMAKE);
  need(NINJA);
  const env = needEmscripten();
  if (findProgram('ccache')) env.EM_COMPILER_WRAPPER ??= 'ccache';
  env.CCACHE_BASEDIR ??= root;
  const buildCore = (/** @type {string} */ core) => {
    progress(`Building the ${core} core`);
    const command = ['emcmake', 'cmake', `-DCAROM_SIMD=${core === 'simd'}`, `-DCAROM_NAMES=${names}`];
    return build(names ? `${core}-named` : core, command, { env, targets: quick ? ['core', 'unpacker'] : [] });
  };
  const folder = buildCore('simd');
  const simd = join(folder, 'core');
  const unpacker = join(folder, 'unpacker');
  if (quick) return { unpacker, simd, scalar: simd, discs: simd, boxes: simd };
  return {
    unpacker,
    simd,
    scalar: join(buildCore('scalar'), 'core'),
    discs: join(folder, 'discs'),
    boxes: join(folder, 'boxes'),
  };
}

/**
 * @param {{ sanitize?: boolean, targets?: string[] }} options
 * @returns {string} the folder
 */
export function buildNative({ sanitize = false, targets }) {
  checkFirst(NATIVE_TOOLS);
  NATIVE_TOOLS.forEach(need);
  progress(`Building natively${sanitize ? ', with AddressSanitizer and UBSan' : ''}`);
  const command = ['cmake', '-DCAROM_TESTS=ON', '-DCAROM_CHECKED=ON', `-DCAROM_SANITIZE=${sanitize}`];
  return build(sanitize ? 'sanitized' : 'native', command, { targets });
}
