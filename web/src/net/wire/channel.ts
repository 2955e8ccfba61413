import { CaromError } from '../../runtime/errors.js';
import { messageOf } from '../values.js';
import { malformed, Reader, Writer } from './bytes.js';
import { Inbox } from './inbox.js';
import { CLOSE_CODES, type CloseReason, type Message } from './messages.js';
import { Outbox, type Piece, RELIABLE_PIECE_BYTES } from './outbox.js';
import type { Clock, Transport } from './transport.js';

/** The largest packet that `carom/net` sends or accepts. A lossy transport gets none over 1,200 bytes. */
export const MAX_PACKET_BYTES = RELIABLE_PIECE_BYTES + 64;

const Flag = { data: 1, ping: 2, pong: 4, close: 8 } as const;
const LOSSY_ACK_DELAY = 100;
const RELIABLE_ACK_DELAY = 500;
/** This much unacknowledged means a large transfer, which prompt acknowledgements keep moving. */
const PROMPT_ACK_BYTES = 4096;
/** The first few round trips are measured in quick succession. */
const EARLY_SAMPLES = 4;
const EARLY_PING_INTERVAL = 100;
/** A slower answer tells of a stall more than of the route. It counts as a round trip, but sets no clock or timer. */
const MAX_STEADY_ROUND_TRIP = 5000;
const MAX_REASON_LENGTH = 300;
const FAREWELL_COPIES = 4;

/** What one end has sent and received, without the transport's own headers. */
export interface Traffic {
  bytesSent: number;
  bytesReceived: number;
  packetsSent: number;
  packetsReceived: number;
}

export interface ChannelOptions {
  clock: Clock;
  traffic: Traffic;
  maxMessageBytes: number;
  pingInterval: number;
  /** The least time before a packet that only repeats. */
  repeatInterval: number;
  /** Milliseconds of silence after which the connection counts as lost. */
  timeout: number;
  /** The time on the game's own clock, which answers a ping. */
  gameTime?(now: number): number;
  /** A ping sent at `sentAt` on our clock arrived at `gameTime` on theirs. */
  onPong?(sentAt: number, gameTime: number): void;
  /** Sees each packet first, and throws to refuse it. */
  admit?(bytes: number, now: number): void;
  /** After each packet, and when the transport closes. */
  afterNews?(): void;
}

export function noTraffic(): Traffic {
  return { bytesSent: 0, bytesReceived: 0, packetsSent: 0, packetsReceived: 0 };
}

const scratch = new Writer();

/** Messages in order and once each, over packets that may be lost, repeated or reordered. */
export class Channel {
  /** Smoothed, in milliseconds. */
  roundTrip = 0;
  closed: CloseReason | undefined;
  // A server looks at every channel in every step, and mostly finds nothing. These two say so without a cache miss.
  #idleUntil = 0;
  #mayHaveMessages = false;
  readonly #transport: Transport;
  readonly #options: ChannelOptions;
  readonly #inbox: Inbox;
  readonly #outbox: Outbox;
  readonly #ackDelay: number;
  #samples = 0;
  #heardAt: number;
  #sentAt = Number.NEGATIVE_INFINITY;
  #pingedAt = Number.NEGATIVE_INFINITY;
  #answerBy = Number.POSITIVE_INFINITY;
  #acknowledged = 0;
  #ping: { stamp: number; receivedAt: number; gameTime: number } | undefined;

  constructor(transport: Transport, options: ChannelOptions) {
    this.#transport = transport;
    this.#options = options;
    this.#inbox = new Inbox(options.maxMessageBytes);
    this.#outbox = new Outbox(transport.reliable === true);
    this.#ackDelay = transport.reliable ? RELIABLE_ACK_DELAY : LOSSY_ACK_DELAY;
    this.#heardAt = options.clock();
    transport.listen(
      (packet) => this.#onPacket(packet),
      () => {
        if (this.closed) return;
        this.#end({ code: 'lost', message: 'the connection closed' });
        options.afterNews?.();
      },
    );
  }

  get backlog(): number {
    return this.#outbox.backlog;
  }

  get heardAt(): number {
    return this.#heardAt;
  }

  write(kind: number, body: Uint8Array): void {
    if (this.closed) return;
    this.#outbox.write(kind, body);
    this.#idleUntil = 0;
  }

  /** Throws if the stream is malformed or a message is too long. */
  read(): Message | undefined {
    const message = this.#mayHaveMessages ? this.#inbox.next() : undefined;
    this.#mayHaveMessages = message !== undefined;
    return message;
  }

  /** Whether `flush` is sure to have nothing to do. */
  isIdle(now: number): boolean {
    return this.#idleUntil > 0 && now < this.#idleUntil;
  }

  /** Sends whatever is due, which is often nothing. */
  flush(now: number): void {
    if (this.closed) return;
    if (now - this.#heardAt > this.#options.timeout) {
      this.close({ code: 'lost', message: `nothing arrived for ${this.#options.timeout} ms` });
      return;
    }
    const expected = this.#samples > 0 ? Math.min(this.roundTrip, MAX_STEADY_ROUND_TRIP) * 1.25 : 300;
    this.#outbox.expire(now, expected + this.#ackDelay + 50);
    let piece = this.#outbox.take(now, now - this.#sentAt >= this.#options.repeatInterval);
    const pingInterval = this.#samples < EARLY_SAMPLES ? EARLY_PING_INTERVAL : this.#options.pingInterval;
    const sincePing = now - this.#pingedAt;
    // A ping that is due waits a little for a packet to ride in.
    const longestWait = pingInterval * 1.25;
    if (piece || now >= this.#answerBy || sincePing >= longestWait) {
      this.#sendPacket(now, piece, sincePing >= pingInterval);
      for (piece = this.#outbox.take(now, false); piece; piece = this.#outbox.take(now, false)) {
        this.#sendPacket(now, piece, false);
      }
    }
    const nextDue = Math.min(this.#answerBy, this.#pingedAt + longestWait, this.#heardAt + this.#options.timeout);
    this.#idleUntil = this.#outbox.isWaiting ? 0 : Math.floor(nextDue);
  }

  /** Tells the other end why, as well as a lossy link allows. */
  close(reason: CloseReason): void {
    if (this.closed) return;
    scratch.clear().byte(Flag.close).byte(CLOSE_CODES.indexOf(reason.code));
    const packet = scratch.text(reason.message.slice(0, MAX_REASON_LENGTH)).copy();
    this.#end(reason, packet);
  }

  /** Closes because the other end broke a limit or the protocol. */
  reject(error: unknown): void {
    const overLimit = error instanceof CaromError && error.code === 'limit';
    this.close({ code: overLimit ? 'limit' : 'protocol', message: messageOf(error) });
  }

  #end(reason: CloseReason, farewell?: Uint8Array): void {
    if (this.closed) return;
    this.closed = reason;
    try {
      const copies = this.#transport.reliable ? 1 : FAREWELL_COPIES;
      for (let sent = 0; farewell && sent < copies; sent++) this.#transport.send(farewell.slice());
      this.#transport.close?.();
    } catch {
      // A transport that fails to close is broken already, which is all that was asked of it.
    }
  }

  #sendPacket(now: number, piece: Piece | undefined, ping: boolean): void {
    const pong = this.#ping;
    this.#ping = undefined;
    this.#acknowledged = this.#inbox.received;
    this.#answerBy = Number.POSITIVE_INFINITY;
    this.#sentAt = now;
    scratch.clear().byte((piece ? Flag.data : 0) | (ping ? Flag.ping : 0) | (pong ? Flag.pong : 0));
    scratch.uint(this.#acknowledged);
    if (ping) {
      this.#pingedAt = now;
      scratch.u16(stampOf(now));
    }
    if (pong)
      scratch
        .u16(pong.stamp)
        .uint(wholeMs(now - pong.receivedAt))
        .uint(wholeMs(pong.gameTime));
    if (piece) scratch.uint(piece.offset).raw(piece.bytes);
    this.#send(scratch.copy());
  }

  #send(packet: Uint8Array<ArrayBuffer>): void {
    if (this.closed) return;
    this.#options.traffic.bytesSent += packet.length;
    this.#options.traffic.packetsSent++;
    try {
      this.#transport.send(packet);
    } catch (error) {
      this.#end({ code: 'lost', message: `the transport failed: ${messageOf(error)}` });
    }
  }

  #onPacket(packet: Uint8Array): void {
    if (this.closed) return;
    const now = this.#options.clock();
    try {
      if (!(packet instanceof Uint8Array)) throw malformed('the transport must deliver each packet as a Uint8Array');
      if (packet.length > MAX_PACKET_BYTES) {
        throw new CaromError('limit', `a packet has ${packet.length} bytes; the limit is ${MAX_PACKET_BYTES}`);
      }
      this.#options.admit?.(packet.length, now);
      this.#options.traffic.bytesReceived += packet.length;
      this.#options.traffic.packetsReceived++;
      this.#heardAt = now;
      this.#idleUntil = 0;
      this.#mayHaveMessages = true;
      this.#readPacket(new Reader(packet), now);
    } catch (error) {
      this.reject(error);
    }
    this.#options.afterNews?.();
  }

  #readPacket(reader: Reader, now: number): void {
    const flags = reader.byte();
    if (flags > Flag.close) throw malformed('a packet has unknown flags');
    if (flags === Flag.close) {
      const code = CLOSE_CODES[reader.byte()] ?? 'protocol';
      this.#end({ code, message: reader.text().slice(0, MAX_REASON_LENGTH) });
      return;
    }
    this.#outbox.acknowledge(reader.uint());
    if (flags & Flag.ping) {
      this.#ping = { stamp: reader.u16(), receivedAt: now, gameTime: this.#options.gameTime?.(now) ?? 0 };
    }
    if (flags & Flag.pong) this.#readPong(reader, now);
    if (flags & Flag.data) this.#inbox.add(reader.uint(), reader.raw());
    if (flags & (Flag.data | Flag.ping)) {
      const prompt = this.#inbox.received - this.#acknowledged >= PROMPT_ACK_BYTES;
      this.#answerBy = Math.min(this.#answerBy, prompt ? now : now + this.#ackDelay);
    }
  }

  #readPong(reader: Reader, now: number): void {
    const elapsed = (stampOf(now) - reader.u16()) & 0xffff;
    const sample = Math.max(0, elapsed - reader.uint());
    const gameTime = reader.uint();
    this.#samples++;
    this.roundTrip += (sample - this.roundTrip) / Math.min(this.#samples, 6);
    if (sample <= MAX_STEADY_ROUND_TRIP) this.#options.onPong?.(now - elapsed, gameTime);
  }
}

function stampOf(time: number): number {
  return Math.round(time) & 0xffff;
}

function wholeMs(time: number): number {
  return Math.max(0, Math.round(time));
}
