import { describe } from '../../runtime/check.js';
import { CaromError } from '../../runtime/errors.js';
import { CONDITIONS_OPTIONS, NEW_ROOM_OPTIONS, ROOM_OPTIONS } from '../known-options.js';
import { type LinkConditions, SimulatedLink } from '../wire/simulated-link.js';
import type { Lobby, NewRoom, RoomListing, RoomTransport } from './lobby.js';
import { Room, type RoomOptions } from './room.js';

const EMPTY_ROOM_LIFETIME = 10_000;

/** Rooms that run right here, reached over simulated links: for a page with no server, and for tests. */
export class LocalLobby implements Lobby {
  /** For the connections that this lobby makes. Change its fields at any time. */
  readonly conditions: LinkConditions = {};
  readonly #options: RoomOptions;
  readonly #rooms = new Map<string, { room: Room; unlisted: boolean }>();
  /** With how many of its ends are still in use. */
  readonly #links = new Map<SimulatedLink, number>();
  #made = 0;

  /** Every room gets these options. */
  constructor(options: Omit<RoomOptions, 'name'> = {}) {
    this.#options = ROOM_OPTIONS.check(options);
  }

  async list(): Promise<RoomListing[]> {
    return [...this.#rooms]
      .filter(([, { room, unlisted }]) => !unlisted && !room.closed)
      .map(([id, { room }]) => ({ id, ...room.description }));
  }

  async create(room: NewRoom = {}): Promise<RoomTransport> {
    return this.#link(this.#add(NEW_ROOM_OPTIONS.check(room)), this.conditions);
  }

  async connect(roomId: string): Promise<RoomTransport> {
    return this.#link(roomId, this.conditions);
  }

  /** The same rooms over a network of its own. The object is kept, so its fields can be changed later. */
  via(conditions: LinkConditions): Lobby {
    CONDITIONS_OPTIONS.check(conditions);
    return {
      list: () => this.list(),
      create: async (room = {}) => this.#link(this.#add(NEW_ROOM_OPTIONS.check(room)), conditions),
      connect: async (roomId) => this.#link(roomId, conditions),
    };
  }

  room(id: string): Room | undefined {
    return this.#rooms.get(id)?.room;
  }

  /** Delivers packets and runs the rooms. Call it once a frame, before the clients' `update`. */
  update(): void {
    for (const link of this.#links.keys()) link.update();
    for (const [id, { room }] of this.#rooms) {
      room.update();
      if (!room.closed && room.emptyFor < EMPTY_ROOM_LIFETIME) continue;
      room.close();
      this.#rooms.delete(id);
    }
    for (const [link, ends] of this.#links) {
      link.update();
      if (ends === 0 && link.inFlight === 0) this.#links.delete(link);
    }
  }

  /** Closes every room. */
  close(): void {
    for (const { room } of this.#rooms.values()) room.close();
    this.#rooms.clear();
    this.update();
  }

  #add({ name = '', unlisted = false }: NewRoom): string {
    const id = `local-${++this.#made}`;
    this.#rooms.set(id, { room: new Room({ ...this.#options, name }), unlisted });
    return id;
  }

  #link(roomId: string, conditions: LinkConditions): RoomTransport {
    const room = this.room(roomId);
    if (!room) throw new CaromError('bad-argument', `there is no room ${describe(roomId)}`);
    const link = new SimulatedLink({ clock: this.#options.clock, seed: ++this.#made });
    link.conditions = conditions;
    this.#links.set(link, 2);
    const close = () => void this.#links.set(link, (this.#links.get(link) ?? 1) - 1);
    room.accept({ ...link.server, close });
    return { ...link.client, close, roomId };
  }
}
