import { refuse } from '../../runtime/check.js';
import { NEW_ROOM_OPTIONS } from '../known-options.js';
import { isRecord } from '../values.js';
import { malformed } from '../wire/bytes.js';
import type { Lobby, NewRoom, RoomListing, RoomTransport } from './lobby.js';

/** The part of `Room` from `@colyseus/sdk` that a ServerLobby uses. */
export interface ColyseusRoom {
  readonly roomId: string;
  readonly reconnection: { enabled: boolean };
  readonly connection: { readonly isOpen: boolean; close(): void };
  sendBytes(type: number, bytes: Uint8Array): void;
  onMessage(type: '*', callback: (type: string | number, payload: unknown) => void): unknown;
  onLeave(callback: () => void): unknown;
}

/** The part of `Client` from `@colyseus/sdk` that a ServerLobby uses. */
export interface ColyseusClient {
  readonly http: { get(path: '/rooms'): Promise<{ data: unknown }> };
  create(roomName: string, options: object): Promise<ColyseusRoom>;
  joinById(roomId: string): Promise<ColyseusRoom>;
}

/** The rooms of carom's game server. It is handed the Colyseus client, so that `carom/net` depends on nothing. */
export class ServerLobby implements Lobby {
  readonly #client: ColyseusClient;

  /** Pass `new Client(url)` from `@colyseus/sdk`. */
  constructor(client: ColyseusClient) {
    if (typeof client?.joinById !== 'function') refuse('client', 'a Client from @colyseus/sdk', client);
    this.#client = client;
  }

  async list(): Promise<RoomListing[]> {
    const { data } = await this.#client.http.get('/rooms');
    if (!Array.isArray(data) || !data.every(isRecord)) throw malformed('that address does not list carom rooms');
    return data as unknown as RoomListing[];
  }

  async create(room: NewRoom = {}): Promise<RoomTransport> {
    const { name, unlisted } = NEW_ROOM_OPTIONS.check(room);
    return transportOver(await this.#client.create('match', { name, unlisted }));
  }

  async connect(roomId: string): Promise<RoomTransport> {
    // An id often comes from a link, and goes into a URL.
    if (typeof roomId !== 'string' || !/^[\w-]{1,32}$/.test(roomId)) refuse('roomId', "a room's id", roomId);
    return transportOver(await this.#client.joinById(roomId));
  }
}

function transportOver(room: ColyseusRoom): RoomTransport {
  // carom's own reconnection keeps the player's place, over any transport.
  room.reconnection.enabled = false;
  const early: Uint8Array[] = [];
  let receive = (packet: Uint8Array) => void early.push(packet);
  room.onMessage('*', (_, payload) => {
    if (payload instanceof Uint8Array) receive(payload);
  });
  return {
    roomId: room.roomId,
    reliable: true,
    send(packet) {
      if (room.connection.isOpen) room.sendBytes(0, packet);
    },
    listen(onPacket, closed) {
      receive = (packet) => void onPacket(packet);
      for (const packet of early.splice(0)) onPacket(packet);
      room.onLeave(closed);
    },
    close: () => room.connection.close(),
  };
}
