import type { IncomingMessage } from 'node:http';
import { isLoopback, type Settings } from './settings.js';

/** A request that is turned down, with the status and the words that the client gets. */
export class Refusal extends Error {
  readonly status: number;

  constructor(status: number, message: string) {
    super(message);
    this.status = status;
  }
}

/** Counts by address, and forgets each minute. */
class Tally {
  readonly #counts = new Map<string, number>();
  #since = Number.NEGATIVE_INFINITY;

  add(address: string): number {
    const now = performance.now();
    if (now - this.#since > 60_000) {
      this.#counts.clear();
      this.#since = now;
    }
    const count = (this.#counts.get(address) ?? 0) + 1;
    this.#counts.set(address, count);
    return count;
  }
}

/** Decides, from its origin and address alone, whether a request is looked at. Each check throws a Refusal. */
export class Gate {
  readonly #settings: Settings;
  readonly #requests = new Tally();
  readonly #rooms = new Tally();
  readonly #connections = new Map<string, number>();

  constructor(settings: Settings) {
    this.#settings = settings;
  }

  checkOrigin({ headers: { origin } }: IncomingMessage): void {
    if (origin !== undefined && !this.#allows(origin)) throw new Refusal(403, 'pages of this origin are not allowed');
  }

  countRequest(request: IncomingMessage): void {
    if (this.#requests.add(this.addressOf(request)) > this.#settings.requestsPerMinute) {
      throw new Refusal(429, 'too many requests; wait a minute');
    }
  }

  countRoom(request: IncomingMessage): void {
    if (this.#rooms.add(this.addressOf(request)) > this.#settings.roomsPerMinute) {
      throw new Refusal(429, 'too many new rooms; wait a minute');
    }
  }

  /** Counts the request's socket for as long as it is open. */
  countConnection(request: IncomingMessage): void {
    const address = this.addressOf(request);
    const open = this.#connections.get(address) ?? 0;
    if (open >= this.#settings.maxConnections) throw new Refusal(429, 'too many connections from this address');
    this.#connections.set(address, open + 1);
    request.socket.once('close', () => {
      const left = (this.#connections.get(address) ?? 1) - 1;
      if (left > 0) this.#connections.set(address, left);
      else this.#connections.delete(address);
    });
  }

  #allows(origin: string): boolean {
    const { origins, host } = this.#settings;
    if (origins) return origins.includes(origin) || origins.includes('*');
    // Otherwise any site that a developer visits could use the server on their machine.
    return !isLoopback(host) || (URL.canParse(origin) && isLoopback(new URL(origin).hostname));
  }

  addressOf({ headers, socket }: IncomingMessage): string {
    // Each proxy appends the address that it saw; what stands before those is the client's own claim.
    const { proxies } = this.#settings;
    const forwarded =
      proxies > 0
        ? String(headers['x-forwarded-for'] ?? '')
            .split(',')
            .at(-proxies)
        : undefined;
    // On a socket of both families, an IPv4 address comes wrapped in an IPv6 one.
    return (forwarded?.trim() || socket.remoteAddress || '').replace(/^::ffff:(?=\d+\.)/, '');
  }
}
