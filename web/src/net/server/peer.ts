import { checkInteger } from '../../runtime/check.js';
import { CaromError } from '../../runtime/errors.js';
import { countDue, type TimedInput } from '../game/input-queue.js';
import { toJson, UINT32_MAX } from '../values.js';
import { type Reader, Writer } from '../wire/bytes.js';
import { Channel, type ChannelOptions } from '../wire/channel.js';
import { ToClient } from '../wire/messages.js';
import type { Transport } from '../wire/transport.js';
import type { Application } from './admission.js';
import { Allowance, type ServerLimits } from './limits.js';
import type { Seat } from './seats.js';

/** A client speaks at least twice a second. After this long, its page is frozen or its network is gone. */
const SILENCE = 2000;

const scratch = new Writer();

/** The server's end of one connection. */
export class Peer {
  readonly channel: Channel;
  readonly connectedAt: number;
  readonly address: string | undefined;
  /** From its hello until it has a seat. */
  application: Application | undefined;
  seat: Seat | undefined;
  /** As of the last `flush`. */
  isSilent = false;
  /** Set while it waits for a snapshot: it has the confirmed events up to this tick. */
  wantsSnapshotSince: number | undefined;
  readonly #limits: ServerLimits;
  readonly #inputs: TimedInput[] = [];
  /** What it held when it fell silent. */
  #released = 0;
  #waiting: { resume?: () => void } | undefined;
  #lastInputTick = 0;
  #unreportedInputs = 0;
  #snapshotBytes = 0;

  constructor(
    transport: Transport,
    address: string | undefined,
    limits: ServerLimits,
    shared: Pick<ChannelOptions, 'clock' | 'traffic' | 'gameTime'>,
  ) {
    this.#limits = limits;
    this.address = address;
    this.connectedAt = shared.clock();
    const packets = new Allowance(limits.packetsPerSecond);
    const bytes = new Allowance(limits.bytesPerSecond, limits.bytesPerSecond * 4 + limits.maxMessageBytes * 2);
    this.channel = new Channel(transport, {
      ...shared,
      maxMessageBytes: limits.maxMessageBytes,
      timeout: limits.timeout,
      pingInterval: 1000,
      repeatInterval: 30,
      admit(length, now) {
        if (!packets.take(now)) throw new CaromError('limit', `more than ${limits.packetsPerSecond} packets a second`);
        if (!bytes.take(now, length))
          throw new CaromError('limit', `more than ${limits.bytesPerSecond} bytes a second`);
      },
    });
  }

  /** No more of its messages are read until the promise settles. The outcome is then handled in an update. */
  waitFor<Value>(promise: PromiseLike<Value>, done: (value: Value) => void, failed: (error: unknown) => void): void {
    const waiting: { resume?: () => void } = {};
    this.#waiting = waiting;
    promise.then(
      (value) => Object.assign(waiting, { resume: () => done(value) }),
      (error) => Object.assign(waiting, { resume: () => failed(error) }),
    );
  }

  /** Handles what it was waiting for, if that has come. Returns whether its messages may be read. */
  resume(): boolean {
    const resume = this.#waiting?.resume;
    if (resume) {
      this.#waiting = undefined;
      resume();
    }
    return this.#waiting === undefined && !this.channel.closed;
  }

  /** An input message names no player: it can only ever move the sender. */
  queueInput(body: Reader, serverTick: number): void {
    const tick = this.#lastInputTick + body.uint();
    const input = checkInteger('an input', body.uint(), 0, UINT32_MAX);
    const { maxInputLead } = this.#limits;
    if (tick - serverTick > maxInputLead) {
      throw new CaromError('limit', `an input is ${tick - serverTick} steps ahead; the limit is ${maxInputLead}`);
    }
    // An honest client sends one input a step at most, and stops when it is this far ahead of what it has heard.
    if (this.#inputs.length > maxInputLead * 2) {
      throw new CaromError('limit', `more than ${maxInputLead * 2} inputs are waiting`);
    }
    this.#lastInputTick = tick;
    this.#inputs.push({ tick, input });
  }

  /** What the player holds in the step that leaves `tick`, if they have news. A silent one's keys are let go. */
  takeInput(tick: number, held: number): number | undefined {
    if (this.isSilent) {
      this.#released ||= held;
      return 0;
    }
    const before = this.#released || held;
    if (this.#inputs.length === 0 && this.#released === 0) return undefined;
    this.#released = 0;
    const due = countDue(this.#inputs, 0, tick, before);
    this.#unreportedInputs += due;
    return this.#inputs.splice(0, due).at(-1)?.input ?? before;
  }

  sendFrames(journal: Uint8Array): void {
    if (this.#unreportedInputs > 0) {
      this.channel.write(ToClient.consumed, scratch.clear().uint(this.#unreportedInputs).view());
      this.#unreportedInputs = 0;
    }
    this.channel.write(ToClient.frames, journal);
  }

  sendSnapshot(snapshot: Uint8Array, missedEvents: readonly unknown[]): void {
    const body = new Writer().text(toJson(missedEvents)).raw(snapshot).view();
    this.#snapshotBytes = body.length;
    this.wantsSnapshotSince = undefined;
    this.channel.write(ToClient.snapshot, body);
  }

  sendJson(kind: number, value: unknown): void {
    this.channel.write(kind, new Writer().text(toJson(value)).view());
  }

  flush(now: number): void {
    this.isSilent = now - this.channel.heardAt > SILENCE;
    if (this.channel.isIdle(now)) return;
    const { maxBacklogBytes, timeout } = this.#limits;
    if (this.channel.backlog > maxBacklogBytes + this.#snapshotBytes) {
      this.channel.close({ code: 'lost', message: `the client fell more than ${maxBacklogBytes} bytes behind` });
    } else if (!this.seat && now - this.connectedAt > timeout) {
      const delay = this.application ? 'the player was not admitted' : 'no hello arrived';
      this.channel.close({ code: 'lost', message: `${delay} in ${timeout} ms` });
    }
    this.channel.flush(now);
  }
}
