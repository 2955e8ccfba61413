import { checkRange } from '../../runtime/check.js';
import { LINK_OPTIONS } from '../known-options.js';
import { type Clock, realClock, type Transport } from './transport.js';

/** How bad a simulated link is, in each direction. */
export interface LinkConditions {
  /** Milliseconds one way. Default 0. */
  lag?: number;
  /** Each packet takes up to this many milliseconds more or less, which reorders packets. Default 0. */
  jitter?: number;
  /** The share of packets that is lost, from 0 to 1. Default 0. */
  loss?: number;
  /** The share of packets that arrives twice. Default 0. */
  duplicates?: number;
}

export interface SimulatedLinkOptions extends LinkConditions {
  clock?: Clock;
  /** The same seed loses and delays the same packets. */
  seed?: number;
}

interface Receiver {
  receive?: (packet: Uint8Array) => void;
  closed?: () => void;
}

/** Two transports joined in memory by a network that is as bad as you ask. */
export class SimulatedLink {
  /** The end for `server.accept`. */
  readonly server: Transport;
  /** The end for a client. */
  readonly client: Transport;
  /** Read for every packet, so it may be changed or replaced at any time. */
  conditions: LinkConditions;
  readonly #clock: Clock;
  readonly #receivers: readonly [Receiver, Receiver] = [{}, {}];
  /** By time of arrival. */
  readonly #flying: { due: number; to: Receiver; packet: Uint8Array }[] = [];
  #random: number;
  #open = true;

  constructor(options: SimulatedLinkOptions = {}) {
    const { clock = realClock, seed = 1, ...conditions } = LINK_OPTIONS.check(options);
    checkRange('lag', conditions.lag ?? 0, 0, 60_000);
    checkRange('jitter', conditions.jitter ?? 0, 0, 60_000);
    checkRange('loss', conditions.loss ?? 0, 0, 1);
    checkRange('duplicates', conditions.duplicates ?? 0, 0, 1);
    this.conditions = conditions;
    this.#clock = clock;
    this.#random = Math.imul(seed, 0x9e3779b1) || 1;
    const [server, client] = this.#receivers;
    this.server = this.#end(server, client);
    this.client = this.#end(client, server);
  }

  /** How many packets are on their way. */
  get inFlight(): number {
    return this.#flying.length;
  }

  /** Delivers the packets that are due. */
  update(): void {
    const now = this.#clock();
    for (let next = this.#flying[0]; next && next.due <= now; next = this.#flying[0]) {
      this.#flying.shift();
      next.to.receive?.(next.packet);
    }
  }

  /** Breaks the connection and tells both ends. For a break that nobody is told of, set `loss` to 1. */
  cut(): void {
    if (!this.#open) return;
    this.#open = false;
    this.#flying.length = 0;
    for (const receiver of this.#receivers) receiver.closed?.();
  }

  #end(own: Receiver, other: Receiver): Transport {
    return {
      listen: (receive, closed) => void Object.assign(own, { receive, closed }),
      send: (packet) => {
        if (!this.#open || this.#next() < (this.conditions.loss ?? 0)) return;
        this.#launch(other, packet);
        if (this.#next() < (this.conditions.duplicates ?? 0)) this.#launch(other, packet);
      },
    };
  }

  #launch(to: Receiver, packet: Uint8Array): void {
    const { lag = 0, jitter = 0 } = this.conditions;
    const due = this.#clock() + Math.max(0, lag + (this.#next() * 2 - 1) * jitter);
    let place = this.#flying.length;
    while ((this.#flying[place - 1]?.due ?? due) > due) place--;
    this.#flying.splice(place, 0, { due, to, packet });
  }

  /** xorshift32, from 0 up to 1. */
  #next(): number {
    this.#random ^= this.#random << 13;
    this.#random ^= this.#random >>> 17;
    this.#random ^= this.#random << 5;
    return (this.#random >>> 0) / 2 ** 32;
  }
}
