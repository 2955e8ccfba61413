import { version } from 'generated:version';
import { checkBoolean, checkBytes, checkObject } from './check.js';
import { type Core, requireCore, setCore } from './core.js';
import { loadOwnCore } from './cores.js';
import { CaromError } from './errors.js';
import { instantiate } from './instantiate.js';
import { KnownOptions } from './known-options.js';

/** Rises whenever a release changes the result of a step. */
const RULES_VERSION = 3;

export interface InitOptions {
  /** False forces the scalar core, which engines without SIMD get by themselves. Both give the same bits. */
  simd?: boolean;
  /** `carom/simd.wasm` or `carom/scalar.wasm`, for hosts that compile modules ahead of time. */
  wasm?: WebAssembly.Module | BufferSource | URL;
}

export interface Build {
  /** Of the package. */
  version: string;
  /** Whether the SIMD core is the one that runs. */
  simd: boolean;
  /** Two builds with the same number give the same bits. */
  rules: number;
}

const INIT_OPTIONS = /* @__PURE__ */ new KnownOptions<InitOptions>('init', { simd: 1, wasm: 1 });

let loading: Promise<void> | undefined;

/** Loads the core: once, with the first call's options. A call that failed can be tried again. */
export function init(options: InitOptions = {}): Promise<void> {
  loading ??= load(options).catch((error: unknown) => {
    loading = undefined;
    throw error;
  });
  return loading;
}

/** What is running. Call it after `init`. */
export function build(): Build {
  return { version, simd: requireCore().usesSimd(), rules: RULES_VERSION };
}

async function load(options: InitOptions): Promise<void> {
  const { simd = true, wasm } = checkObject('options', INIT_OPTIONS.check(options));
  checkBoolean('simd', simd);
  try {
    const loaded = await (wasm === undefined ? loadOwnCore(simd) : loadGiven(wasm));
    loaded.start();
    setCore(loaded);
  } catch (cause) {
    if (cause instanceof CaromError) throw cause;
    if (wasm === undefined) throw new CaromError('not-initialized', `The core did not load: ${cause}`, { cause });
    throw new CaromError('bad-argument', `wasm must be a core of carom ${version}: ${cause}`, { cause });
  }
}

async function loadGiven(wasm: NonNullable<InitOptions['wasm']>): Promise<Core> {
  const [{ glue }, module] = await Promise.all([import('generated:glue'), compileGiven(wasm)]);
  return instantiate(glue, module);
}

async function compileGiven(wasm: NonNullable<InitOptions['wasm']>): Promise<WebAssembly.Module> {
  if (wasm instanceof WebAssembly.Module) return wasm;
  if (!(wasm instanceof URL)) return WebAssembly.compile(checkBytes('wasm', wasm) as BufferSource);
  return WebAssembly.compile(await readUrl(wasm));
}

async function readUrl(url: URL): Promise<BufferSource> {
  // Node's fetch refuses file: URLs, and importing its file system would trouble bundlers.
  const files = url.protocol === 'file:' ? globalThis.process?.getBuiltinModule?.('fs') : undefined;
  if (files) return files.readFileSync(url);
  const response = await fetch(url);
  if (!response.ok) throw new Error(`${url} answered ${response.status}`);
  return response.arrayBuffer();
}
