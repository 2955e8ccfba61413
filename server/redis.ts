import type { IRoomCache, MatchMakerDriver } from '@colyseus/core';
import { RedisDriver } from '@colyseus/redis-driver';
import { RedisPresence } from '@colyseus/redis-presence';

const CONNECT_TIMEOUT = 5000;
const RETRY_INTERVAL = 500;
const HEARTBEAT_INTERVAL = 1000;
/** Unanswered heartbeats after which Redis is away though its sockets are open, and after which they are replaced. */
const BEATS_UNTIL_AWAY = 3;
const BEATS_UNTIL_REDIAL = 10;
/** After an outage, the other processes need this long to find Redis again and list their rooms. */
const RECOVERY_TIME = 5000;

/** Colyseus's Redis presence and driver, made to sit out an outage of any length. */
export class RedisLink extends RedisPresence {
  readonly driver: MatchMakerDriver;
  /** Called each time that Redis is back, perhaps with nothing in it. */
  onReturn: (() => void) | undefined;
  readonly #host: string;
  readonly #heartbeat: NodeJS.Timeout;
  #unansweredBeats = 0;
  #state: 'new' | 'up' | 'away' = 'new';
  #returnedAt = Number.NEGATIVE_INFINITY;
  #lastFault = '';

  constructor(url: string) {
    super(url);
    // Only the host is ever named: the URL may hold a password.
    this.#host = new URL(url).host;
    for (const client of [this.pub, this.sub]) {
      // Colyseus leaves many calls unwatched, so a command waits for Redis rather than fail.
      Object.assign(client.options, { maxRetriesPerRequest: null, retryStrategy: () => RETRY_INTERVAL });
      client.removeAllListeners('error').on('error', (error: Error) => {
        this.#lastFault = error.message;
      });
      for (const event of ['ready', 'close']) client.on(event, () => this.#review());
    }
    this.driver = patientDriver(this.pub, () => this.up);
    this.#heartbeat = setInterval(() => this.#beat(), HEARTBEAT_INTERVAL);
  }

  get up(): boolean {
    return this.#state === 'up';
  }

  /** Whether a room that Redis does not list can be taken to be gone. */
  get settled(): boolean {
    return this.up && performance.now() - this.#returnedAt > RECOVERY_TIME;
  }

  async connected(): Promise<void> {
    for (const end = performance.now() + CONNECT_TIMEOUT; !this.up; await new Promise((wake) => setTimeout(wake, 20))) {
      if (performance.now() < end) continue;
      throw new Error(
        `Redis at ${this.#host} did not answer in ${CONNECT_TIMEOUT / 1000} s. ${this.#lastFault}`.trim(),
      );
    }
  }

  /** Colyseus writes its counts this way, again and again. They need not pile up. */
  override async hset(key: string, field: string, value: string): Promise<boolean> {
    return this.up && super.hset(key, field, value).catch(() => false);
  }

  // Colyseus does not watch these, so an error of Redis's own, or `close`, would end the process. Each is made good
  // by a time-out, by the next write or on reconnecting.

  override hdel(key: string, field: string): Promise<boolean> {
    return super.hdel(key, field).catch(() => false);
  }

  override publish(...message: Parameters<RedisPresence['publish']>): Promise<void> {
    return super.publish(...message).catch(() => {});
  }

  override subscribe(...topic: Parameters<RedisPresence['subscribe']>): Promise<this> {
    return super.subscribe(...topic).catch(() => this);
  }

  override unsubscribe(...topic: Parameters<RedisPresence['unsubscribe']>): Promise<this> {
    return super.unsubscribe(...topic).catch(() => this);
  }

  close(): void {
    clearInterval(this.#heartbeat);
    for (const client of [this.pub, this.sub]) {
      client.removeAllListeners('close');
      client.disconnect();
    }
  }

  #beat(): void {
    if (this.pub.status !== 'ready') return;
    if (this.#unansweredBeats++ === 0) {
      const answered = () => {
        this.#unansweredBeats = 0;
        this.#review();
      };
      this.pub.ping().then(answered, answered);
    } else if (this.#unansweredBeats % BEATS_UNTIL_REDIAL === 0) {
      for (const client of [this.pub, this.sub]) client.disconnect(true);
    }
    this.#review();
  }

  #review(): void {
    const answers = this.pub.status === 'ready' && this.sub.status === 'ready';
    const up = answers && this.#unansweredBeats <= BEATS_UNTIL_AWAY;
    const before = this.#state;
    if (up === this.up) return;
    this.#state = up ? 'up' : 'away';
    if (before === 'new') return;
    console.warn(`Redis at ${this.#host} is ${up ? 'back' : 'away; the rooms play on'}.`);
    if (!up) return;
    this.#returnedAt = performance.now();
    this.onReturn?.();
  }
}

/** No write is waited for while Redis is away, so this process's rooms can still be entered and closed. */
function patientDriver(client: ConstructorParameters<typeof RedisDriver>[0], isUp: () => boolean): MatchMakerDriver {
  const orSoon = (write: Promise<unknown>) => {
    const done = write.then(Boolean, () => false);
    return isUp() ? done : Promise.resolve(true);
  };
  return new (class extends RedisDriver {
    /** A driver keeps the promise of a reading that failed, and answers with it for ever. */
    override query(...conditions: Parameters<RedisDriver['query']>) {
      return new RedisDriver(client).query(...conditions);
    }

    override cleanup(processId: string) {
      return super.cleanup(processId).catch(() => {});
    }

    override update(...change: Parameters<RedisDriver['update']>) {
      return orSoon(super.update(...change));
    }

    override persist(room: IRoomCache) {
      return orSoon(super.persist(room));
    }

    override remove(roomId: string) {
      return orSoon(super.remove(roomId));
    }
  })(client);
}
