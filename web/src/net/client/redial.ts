import { type CloseReason, reasonOf } from '../wire/messages.js';
import type { Transport } from '../wire/transport.js';

const FIRST_WAIT = 250;
const LONGEST_WAIT = 3000;
/** A phone cuts a hidden page off the network, or freezes it. Once it is back, it gets this long to try. */
const GRACE = 10_000;
const LONGEST_ABSENCE = 600_000;

/** Asks for a new transport, again and again, until one comes, the room is gone or the time is up. */
export class Redial {
  /** Set when it has given up. */
  failure: CloseReason | undefined;
  readonly #open: () => Transport | Promise<Transport>;
  readonly #onAnswer: () => void;
  readonly #firstDeadline: number;
  #deadline: number;
  #polledAt: number | undefined;
  #transport: Transport | undefined;
  #busy = false;
  #cancelled = false;
  #nextTry = Number.NEGATIVE_INFINITY;
  #wait = FIRST_WAIT;

  /** `onAnswer` is called when a try that had to wait has something for `poll`. */
  constructor(open: () => Transport | Promise<Transport>, deadline: number, onAnswer: () => void) {
    this.#open = open;
    this.#deadline = this.#firstDeadline = deadline;
    this.#onAnswer = onAnswer;
  }

  /** A transport, once one has opened. If that one fails too, polling goes on where it left off. */
  poll(now: number, isHidden: boolean): Transport | undefined {
    const wasFrozen = now - (this.#polledAt ?? now) > GRACE;
    this.#polledAt = now;
    if (wasFrozen || (isHidden && now < this.#firstDeadline + LONGEST_ABSENCE)) {
      this.#deadline = Math.max(this.#deadline, now + GRACE);
    }
    if (now > this.#deadline) this.failure ??= { code: 'lost', message: 'the server could not be reached again' };
    if (this.failure) return undefined;
    if (!this.#transport && !this.#busy && now >= this.#nextTry) {
      this.#nextTry = now + this.#wait;
      this.#wait = Math.min(this.#wait * 2, LONGEST_WAIT);
      void this.#try();
    }
    const transport = this.#transport;
    this.#transport = undefined;
    return transport;
  }

  cancel(): void {
    this.#cancelled = true;
    this.#transport?.close?.();
  }

  async #try(): Promise<void> {
    this.#busy = true;
    try {
      const opening = this.#open();
      this.#transport = 'then' in opening ? await opening : opening;
    } catch (error) {
      // With any other reason the server may yet answer. The deadline decides when to stop asking.
      const reason = reasonOf(error);
      if (reason.code === 'gone') this.failure = reason;
    }
    this.#busy = false;
    if (this.#cancelled) this.cancel();
    else if (this.#transport || this.failure) this.#onAnswer();
  }
}
