// Chooses which core to download. There is a SIMD one for each kind of world, one for both, and a scalar one for both.
import type { Core } from './core.js';
import { type Glue, instantiate } from './instantiate.js';
import { type PackedModule, unpack } from './unpack.js';

type ImportCore = () => Promise<{ glue: Glue; packed: PackedModule }>;

/** The smallest module with a SIMD type: one function signature that returns a v128. */
const SIMD_PROBE = [0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123];

const offered: ImportCore[] = [];

/**
 * A world's module calls this as it loads, marked as pure, and makes its objects with what comes back. A bundler that
 * drops the world then drops the call as well, and the game downloads only the other world's core.
 */
export function offerCore<Create>(importCore: ImportCore, create: Create): Create {
  offered.push(importCore);
  return create;
}

async function load(importCore: ImportCore): Promise<Core> {
  const { glue, packed } = await importCore();
  return instantiate(glue, await WebAssembly.compile(unpack(packed)));
}

export async function loadOwnCore(simd: boolean): Promise<Core> {
  if (simd && WebAssembly.validate(new Uint8Array(SIMD_PROBE))) {
    try {
      return await load(offered.length === 1 ? offered[0] : () => import('generated:core-simd'));
    } catch (error) {
      // Some engines know the type but not every instruction.
      if (!(error instanceof WebAssembly.CompileError)) throw error;
    }
  }
  return load(() => import('generated:core-scalar'));
}
