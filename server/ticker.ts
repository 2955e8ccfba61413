import type { GameTypes, Room } from 'carom/net';
import type { Load } from './options.js';

export interface Ticking {
  room: Room<GameTypes>;
  /** Must not throw. */
  update(now: number): void;
}

/** One timer for all the rooms of a process, which is far cheaper than one each. */
export class Ticker {
  readonly #rooms = new Set<Ticking>();
  readonly #past: Load = {
    rooms: 0,
    players: 0,
    rounds: 0,
    steps: 0,
    packetsSent: 0,
    packetsReceived: 0,
    bytesSent: 0,
    bytesReceived: 0,
  };
  readonly #interval: number;
  #timer: NodeJS.Timeout | undefined;

  /** Inputs carry their tick, so a room may take several steps in a round, and need only wake as often as it sends. */
  constructor(roundsPerSecond: number) {
    this.#interval = 1000 / roundsPerSecond;
  }

  get size(): number {
    return this.#rooms.size;
  }

  get rooms(): Room<GameTypes>[] {
    return [...this.#rooms].map(({ room }) => room);
  }

  get load(): Load {
    const load = { ...this.#past, rooms: this.#rooms.size };
    for (const { room } of this.#rooms) {
      load.players += room.members.filter(({ bot }) => !bot).length;
      addTotals(load, room);
    }
    return load;
  }

  /** Returns the function that takes the room off again. */
  add(ticking: Ticking): () => void {
    this.#rooms.add(ticking);
    // Each room keeps its own time, so a timer that fires early or late costs no steps.
    this.#timer ??= setInterval(() => this.#tick(), this.#interval);
    return () => {
      if (this.#rooms.delete(ticking)) addTotals(this.#past, ticking.room);
      if (this.#rooms.size === 0) this.stop();
    };
  }

  stop(): void {
    clearInterval(this.#timer);
    this.#timer = undefined;
  }

  #tick(): void {
    const now = performance.now();
    this.#past.rounds++;
    for (const ticking of this.#rooms) ticking.update(now);
  }
}

function addTotals(load: Load, { server }: Room<GameTypes>): void {
  load.steps += server.session.tick;
  for (const key of ['packetsSent', 'packetsReceived', 'bytesSent', 'bytesReceived'] as const)
    load[key] += server.traffic[key];
}
