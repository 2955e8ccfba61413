import { Protocol } from '@colyseus/core';
import { WebSocket } from 'ws';

/** Colyseus's type for the messages that carry carom's packets. */
export const PACKET_TYPE = 0;
const POLICY_VIOLATION = 1008;
/** Frames that carry no packet, and so are not counted by the room's limits. */
const MAX_OTHER_FRAMES_PER_SECOND = 20;

/** Lets through only the three frames that carom's clients send, so Colyseus never decodes what a stranger made up. */
export class GuardedSocket extends WebSocket {
  /** The client's, as the last proxy saw it. */
  address: string | undefined;
  /** Takes carom's packets, which then skip Colyseus's dispatch. */
  onPacket: ((packet: Uint8Array) => void) | undefined;
  /** Until the client has answered the join, Colyseus would pile up all that is sent to it. */
  #joined = false;
  #otherFrames = 0;
  #second = 0;

  override emit(type: string | symbol, ...args: unknown[]): boolean {
    if (type === 'message') {
      const [frame] = args;
      if (this.readyState !== WebSocket.OPEN || !Buffer.isBuffer(frame)) return false;
      if (this.#joined && this.onPacket && frame[0] === Protocol.ROOM_DATA_BYTES && frame[1] === PACKET_TYPE) {
        this.onPacket(new Uint8Array(frame.buffer, frame.byteOffset + 2, frame.length - 2));
        return true;
      }
      if (frame.length !== 1 || (frame[0] !== Protocol.JOIN_ROOM && frame[0] !== Protocol.LEAVE_ROOM)) {
        this.hangUp(POLICY_VIOLATION, 'not a carom packet');
        return false;
      }
      this.#joined = true;
      this.#countOtherFrame();
    } else if (type === 'ping' || type === 'pong') {
      this.#countOtherFrame();
    }
    return super.emit(type, ...args);
  }

  /** Closes without waiting for, or reading any more from, a client that may not answer. */
  hangUp(code: number, reason?: string): void {
    if (this.readyState !== WebSocket.OPEN) return;
    this.pause();
    this.close(code, reason);
    setTimeout(() => this.terminate(), 500).unref();
  }

  #countOtherFrame(): void {
    const second = Math.floor(performance.now() / 1000);
    if (second !== this.#second) this.#otherFrames = 0;
    this.#second = second;
    if (++this.#otherFrames > MAX_OTHER_FRAMES_PER_SECOND) this.hangUp(POLICY_VIOLATION, 'too many control frames');
  }
}
