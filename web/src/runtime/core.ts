import type { ErrorCode } from './errors.js';
import { CaromError } from './errors.js';
import { readText } from './heap.js';

/** The functions of cpp/bindings. Each world adds its own, with `declare module`. */
export interface Core {
  start(): void;
  usesSimd(): boolean;
  transferResize(bytes: number): number;
  transferClear(): void;
  memoryInUse(): number;
  limitMemory(bytes: number): void;
}

/** Unset until `init` resolves. A constructor asks `requireCore`; after that its world may use this. */
export let core: Core;

export function setCore(loaded: Core): void {
  core = loaded;
}

export function requireCore(): Core {
  if (!core) throw new CaromError('not-initialized', 'carom is not ready: await init() first');
  return core;
}

/** Throws if the core returned a Status with a reason. */
export function checkStatus(status: number, code: ErrorCode, prefix = ''): void {
  if (status !== 0) throw new CaromError(code, prefix + readText(status));
}
