import { refuse } from '../../runtime/check.js';

/** Milliseconds from any fixed moment. `carom/net` reads the time in no other way, and sets no timer on a clock of yours. */
export type Clock = () => number;

export const realClock: Clock = () => performance.now();

/** One end of one connection. It may lose, repeat and reorder packets, but must not change them. */
export interface Transport {
  /** The packet is the transport's to keep. */
  send(packet: Uint8Array<ArrayBuffer>): void;
  /** Called once. A transport that can tell when the connection has ended may call `closed`. */
  listen(receive: (packet: Uint8Array) => void, closed: () => void): void;
  /** True if nothing is lost or reordered, as on a WebSocket; then nothing is sent twice. Both ends must agree. */
  readonly reliable?: boolean;
  /** Called when `carom/net` has finished with the connection. */
  close?(): void;
}

/** @internal */
export function checkTransport(transport: Transport): void {
  if (typeof transport?.send !== 'function' || typeof transport.listen !== 'function') {
    refuse('transport', 'an object with the methods send and listen', transport);
  }
}
