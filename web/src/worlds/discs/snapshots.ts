// What a DiscWorld and a Match do alike with the core's part of a snapshot.
import { checkStatus } from '../../runtime/core.js';
import type { SnapshotContent } from '../../runtime/envelope.js';
import { bytesFrom, withBytes } from '../../runtime/transfer.js';
import type { DiscStore } from './store.js';

/** Running out of memory skips the core's own clearing up, so `release` follows whatever happens. */
export function takeState(store: DiscStore, snapshot: () => number, release: () => void): Uint8Array<ArrayBuffer> {
  store.compact(true);
  return bytesFrom(snapshot, release);
}

export function restoreState(
  store: DiscStore,
  { state, version }: SnapshotContent,
  restore: (simulation: number, version: number) => number,
  release: () => void,
): void {
  try {
    const status = withBytes(state, () => store.grow(() => restore(store.owner.memory.address, version)));
    checkStatus(status, 'bad-snapshot', 'Cannot restore this snapshot: ');
  } finally {
    release();
  }
}
