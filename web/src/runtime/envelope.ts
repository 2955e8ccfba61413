// What surrounds every snapshot. The layout is in docs/limits.md.
import { checkBytes, checkLimit } from './check.js';
import { CaromError } from './errors.js';
import { hashBytes } from './hash.js';

const MAGIC = 0x534d5243;
const CLASS_NAMES = ['DiscWorld', 'Match', 'World'] as const;
const HEADER_BYTES = 16;
const HASH_BYTES = 4;
const MOST_TEXT_BYTES = 64 << 20;

export type ClassName = (typeof CLASS_NAMES)[number];

export interface SnapshotContent {
  /** Of this class's format, from 1. */
  version: number;
  /** What JavaScript keeps, as JSON. Read from a snapshot, it may be anything. */
  extra: unknown;
  /** What the core keeps. */
  state: Uint8Array;
}

export function refuseSnapshot(reason: string): never {
  throw new CaromError('bad-snapshot', `Cannot restore this snapshot: ${reason}`);
}

export function sealSnapshot(className: ClassName, { version, extra, state }: SnapshotContent): Uint8Array {
  const text = new TextEncoder().encode(JSON.stringify(extra ?? null));
  checkLimit('bytes of names in a snapshot', text.length, MOST_TEXT_BYTES);
  const end = HEADER_BYTES + text.length + state.length;
  const bytes = new Uint8Array(end + HASH_BYTES);
  const view = new DataView(bytes.buffer);
  view.setUint32(0, MAGIC, true);
  view.setUint16(4, CLASS_NAMES.indexOf(className), true);
  view.setUint16(6, version, true);
  view.setUint32(8, text.length, true);
  view.setUint32(12, state.length, true);
  bytes.set(text, HEADER_BYTES);
  bytes.set(state, HEADER_BYTES + text.length);
  view.setUint32(end, hashBytes(bytes.subarray(0, end)), true);
  return bytes;
}

export function openSnapshot(className: ClassName, newest: number, snapshot: Uint8Array): SnapshotContent {
  const bytes = checkBytes('snapshot', snapshot);
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  if (bytes.length < HEADER_BYTES + HASH_BYTES) refuseSnapshot(`it has only ${bytes.length} bytes`);
  if (view.getUint32(0, true) !== MAGIC) refuseSnapshot('it does not start as a carom snapshot does');

  const stateStart = HEADER_BYTES + view.getUint32(8, true);
  const end = stateStart + view.getUint32(12, true);
  if (bytes.length !== end + HASH_BYTES) refuseSnapshot(`it has ${bytes.length} bytes, not ${end + HASH_BYTES}`);
  if (view.getUint32(end, true) !== hashBytes(bytes.subarray(0, end))) refuseSnapshot('it is damaged (wrong hash)');

  const holds = CLASS_NAMES[view.getUint16(4, true)] ?? 'class that is unknown';
  if (holds !== className) refuseSnapshot(`it holds a ${holds}, not a ${className}`);
  const version = view.getUint16(6, true);
  if (version < 1 || version > newest) refuseSnapshot(`its format is ${version}, and this carom reads 1 to ${newest}`);
  if (stateStart - HEADER_BYTES > MOST_TEXT_BYTES) refuseSnapshot(`its description is over ${MOST_TEXT_BYTES} bytes`);

  try {
    const extra: unknown = JSON.parse(new TextDecoder().decode(bytes.subarray(HEADER_BYTES, stateStart)));
    return { version, extra, state: bytes.subarray(stateStart, end) };
  } catch {
    return refuseSnapshot('its description is not JSON');
  }
}
