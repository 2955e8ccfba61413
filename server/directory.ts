import { type IRoomCache, matchMaker } from '@colyseus/core';
import type { RoomDescription, RoomListing } from 'carom/net';
import { Refusal } from './gate.js';
import type { RedisLink } from './redis.js';

export const ROOM_TYPE = 'match';
const MAX_LISTED_ROOMS = 200;
/** How long one reading of a Redis directory serves all who ask. */
const SHARED_LIST_LIFETIME = 1000;

/** The rooms of every process that shares this one's presence and driver. */
export class Directory {
  readonly #redis: RedisLink | undefined;
  #cached: { at: number; list: Promise<RoomListing[]> } | undefined;

  constructor(redis: RedisLink | undefined) {
    this.#redis = redis;
  }

  /** False while Redis is away. */
  get available(): boolean {
    return this.#redis?.up ?? true;
  }

  checkAvailable(): void {
    if (!this.available) throw new Refusal(503, 'the room list is away; try again in a moment');
  }

  /** Rooms with space first, and the fullest of those at the top. */
  list(): Promise<RoomListing[]> {
    this.checkAvailable();
    const now = performance.now();
    if (!this.#redis || !this.#cached || now - this.#cached.at > SHARED_LIST_LIFETIME) {
      this.#cached = { at: now, list: this.#read() };
    }
    return this.#cached.list;
  }

  /** A room of a living process, or undefined if there is surely none. One of this process's needs no Redis. */
  async find(roomId: string): Promise<IRoomCache | undefined> {
    const own = Object.hasOwn(Object.prototype, roomId) ? undefined : matchMaker.getLocalRoomById(roomId);
    if (own) {
      const { processId, publicAddress } = matchMaker;
      const { maxClients, metadata } = own;
      return { roomId, name: ROOM_TYPE, processId, publicAddress, clients: own.clients.length, maxClients, metadata };
    }
    if (!this.#redis) return undefined;
    this.checkAvailable();
    const [room, isAlive] = await Promise.all([matchMaker.getRoomById(roomId), this.#liveness()]);
    if (room && room.processId !== matchMaker.processId && isAlive(room.processId)) return room;
    if (this.#redis.settled) return undefined;
    throw new Refusal(503, 'the room list is filling again; try again in a moment');
  }

  /** The living process with the fewest rooms. This one wins a tie. */
  async leastLoaded(): Promise<string> {
    const [all, isAlive] = await Promise.all([matchMaker.stats.fetchAll(), this.#liveness()]);
    let best = { processId: matchMaker.processId, roomCount: matchMaker.stats.local.roomCount };
    for (const other of all) if (other.roomCount < best.roomCount && isAlive(other.processId)) best = other;
    return best.processId;
  }

  async #read(): Promise<RoomListing[]> {
    const [rooms, isAlive] = await Promise.all([matchMaker.query({ name: ROOM_TYPE }), this.#liveness()]);
    const listings: RoomListing[] = [];
    for (const room of rooms) {
      if (isAlive(room.processId)) {
        if (!room.private && room.metadata) listings.push(listingOf(room));
      } else if (this.#redis?.settled) {
        // A killed process leaves its rooms in Redis. A health check that it fails clears them away.
        void matchMaker.healthCheckProcessId(room.processId);
      }
    }
    const appeal = ({ players, maxPlayers }: RoomListing) => (players < maxPlayers ? players : -1);
    return listings.sort((a, b) => appeal(b) - appeal(a)).slice(0, MAX_LISTED_ROOMS);
  }

  /** Each process listens on a channel of its own, which Redis drops the moment its connection closes. */
  async #liveness(): Promise<(processId: string) => boolean> {
    const channels = new Set(await this.#redis?.channels('p:*'));
    return (processId) => processId === matchMaker.processId || channels.has(`p:${processId}`);
  }
}

export function listingOf(room: IRoomCache): RoomListing {
  return { id: room.roomId, ...(room.metadata as RoomDescription) };
}
