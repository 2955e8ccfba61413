import { checkInteger } from '../../runtime/check.js';
import { CaromError } from '../../runtime/errors.js';
import { MAX_PLAYERS } from '../game/machine.js';

/** What a NetServer puts up with from each client. A rate may be exceeded in a burst of four seconds' worth. */
export interface ServerLimits {
  /** Players at once, counting those who may still come back. Default 32. */
  maxPlayers: number;
  /** Bytes in one command or message. Default 65,536. */
  maxMessageBytes: number;
  /** Bytes of JSON in a player's `info`. Default 1,024. */
  maxInfoBytes: number;
  /** Default 300. */
  packetsPerSecond: number;
  /** Default 65,536. It must leave room for the longest message, sent twice. */
  bytesPerSecond: number;
  /** Commands and messages together. Those over the rate are refused, and the client stays. Default 8. */
  requestsPerSecond: number;
  /** Milliseconds that all players' commands together may take to run, with a burst of 20 s' worth. Default 25. */
  commandTimePerSecond: number;
  /** How many steps ahead of the server an input may be. Default 120. */
  maxInputLead: number;
  /** Bytes that a client may leave unacknowledged, beyond a snapshot. Default 1,048,576. */
  maxBacklogBytes: number;
  /** Milliseconds of silence after which a client has dropped, and that it has to say hello. Default 10,000. */
  timeout: number;
  /** Milliseconds for which a dropped player's place is kept. Default 30,000. */
  reconnectTime: number;
}

const DEFAULT_LIMITS: ServerLimits = {
  maxPlayers: 32,
  maxMessageBytes: 64 * 1024,
  maxInfoBytes: 1024,
  packetsPerSecond: 300,
  bytesPerSecond: 64 * 1024,
  requestsPerSecond: 8,
  commandTimePerSecond: 25,
  maxInputLead: 120,
  maxBacklogBytes: 1024 * 1024,
  timeout: 10_000,
  reconnectTime: 30_000,
};

const BURST_SECONDS = 4;

/** @internal */
export function resolveLimits(given: Partial<ServerLimits> = {}): ServerLimits {
  const limits = { ...DEFAULT_LIMITS };
  for (const [key, value] of Object.entries(given)) {
    if (!Object.hasOwn(limits, key)) throw new CaromError('bad-argument', `there is no limit called "${key}"`);
    if (value === undefined) continue;
    const [min, max] = [key === 'reconnectTime' ? 0 : 1, key === 'maxPlayers' ? MAX_PLAYERS : 2 ** 31];
    limits[key as keyof ServerLimits] = checkInteger(`limits.${key}`, value, min, max);
  }
  return limits;
}

/** @internal A token bucket. */
export class Allowance {
  readonly #perMillisecond: number;
  readonly #burst: number;
  #tokens: number;
  #countedAt: number | undefined;

  constructor(perSecond: number, burst = perSecond * BURST_SECONDS) {
    this.#perMillisecond = perSecond / 1000;
    this.#burst = burst;
    this.#tokens = burst;
  }

  has(now: number, amount = 1): boolean {
    this.#tokens = Math.min(this.#burst, this.#tokens + (now - (this.#countedAt ?? now)) * this.#perMillisecond);
    this.#countedAt = now;
    return this.#tokens >= amount;
  }

  /** Takes nothing if there is not enough. */
  take(now: number, amount = 1): boolean {
    if (!this.has(now, amount)) return false;
    this.#tokens -= amount;
    return true;
  }

  /** For a cost that is known only afterwards. It may leave a debt, and then even `take(now, 0)` fails. */
  charge(amount: number): void {
    this.#tokens -= amount;
  }
}
