// Bulk data enters the core through one buffer, `transfer_bytes()`, and leaves it as a span.
import { core } from './core.js';
import { heap } from './heap.js';

/** Runs `call` while the core's buffer holds a copy of `data`, which must not be a view of the core's memory. */
export function withBytes<T>(data: ArrayBufferView, call: () => T): T {
  try {
    const address = core.transferResize(data.byteLength);
    heap.u8.set(new Uint8Array(data.buffer, data.byteOffset, data.byteLength), address);
    return call();
  } finally {
    core.transferClear();
  }
}

/** A copy of the span of bytes that `lend` returns, which `release` then frees. */
export function bytesFrom(lend: () => number, release: () => void): Uint8Array<ArrayBuffer> {
  try {
    const span = lend() >> 2;
    return heap.u8.slice(heap.i32[span], heap.i32[span] + heap.i32[span + 1]);
  } finally {
    release();
  }
}
