import { describe, refuse } from '../../runtime/check.js';
import { CaromError } from '../../runtime/errors.js';
import { NEW_ROOM_OPTIONS } from '../known-options.js';
import { isRecord, messageOf } from '../values.js';
import { malformed } from '../wire/bytes.js';
import { type CloseReason, withReason } from '../wire/messages.js';
import type { Games, Lobby, NewRoom, RoomListing, RoomTransport } from './lobby.js';

const ANSWER_TIMEOUT = 10_000;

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
  readonly http: { get(path: '/rooms' | `/rooms/${string}`): Promise<{ data: unknown }> };
  create(roomName: string, options: object): Promise<ColyseusRoom>;
  joinById(roomId: string): Promise<ColyseusRoom>;
}

/**
 * The rooms of carom's game server. It is handed the Colyseus client, so that `carom/net` depends on nothing. The type
 * argument is that of the server's `games`.
 */
export class ServerLobby<G extends Games = Games> implements Lobby<keyof G & string> {
  readonly #client: ColyseusClient;

  /** Pass `new Client(url)` from `@colyseus/sdk`. */
  constructor(client: ColyseusClient) {
    if (typeof client?.joinById !== 'function') refuse('client', 'a Client from @colyseus/sdk', client);
    this.#client = client;
  }

  async list(): Promise<Required<RoomListing<keyof G & string>>[]> {
    const { data } = await answerTo(this.#client.http.get('/rooms'));
    if (!Array.isArray(data) || !data.every(isRecord)) throw malformed('that address does not list carom rooms');
    return data as Required<RoomListing<keyof G & string>>[];
  }

  async find(roomId: string): Promise<Required<RoomListing<keyof G & string>>> {
    const { data } = await answerTo(this.#client.http.get(`/rooms/${checkRoomId(roomId)}`));
    if (!isRecord(data)) throw malformed('that address does not list carom rooms');
    return data as Required<RoomListing<keyof G & string>>;
  }

  async create(room: NewRoom<keyof G & string> = {}): Promise<RoomTransport> {
    const wanted = NEW_ROOM_OPTIONS.pick(NEW_ROOM_OPTIONS.check(room));
    return transportOver(await answerTo(this.#client.create('match', wanted), hangUp));
  }

  async connect(roomId: string): Promise<RoomTransport> {
    return transportOver(await answerTo(this.#client.joinById(checkRoomId(roomId)), hangUp));
  }
}

/** An id often comes from a link, and goes into a URL. */
function checkRoomId(roomId: string): string {
  if (typeof roomId === 'string' && /^[\w-]{1,32}$/.test(roomId)) return roomId;
  throw withReason(new CaromError('bad-argument', `roomId must be a room's id, not ${describe(roomId)}`), 'gone');
}

/** Gives up on a server that hangs, and says on each error what kind it is. */
function answerTo<Answer>(call: Promise<Answer>, discard?: (late: Answer) => void): Promise<Answer> {
  return new Promise((resolve, reject) => {
    const timer = setTimeout(() => {
      reject(new Error(`the server did not answer in ${ANSWER_TIMEOUT / 1000} s`));
      call.then(discard, () => {});
    }, ANSWER_TIMEOUT);
    const fail = (error: unknown) => reject(error instanceof Error ? withReason(error, ...classify(error)) : error);
    void call.then(resolve, fail).then(() => clearTimeout(timer));
  });
}

/** By the server's words too, since a proxy in front of a dead server has statuses of its own. */
function classify(error: Error & { code?: unknown }): [CloseReason['code'], string] {
  const message = messageOf(error);
  if (error.code === 404 && message === 'there is no such room') return ['gone', message];
  if (error.code === 503 && message.endsWith(' is full')) return ['full', message];
  if ([400, 403, 413, 429, 500].includes(Number(error.code))) return ['refused', message];
  return ['lost', `the server cannot be reached: ${message}`];
}

function hangUp(room: ColyseusRoom): void {
  room.reconnection.enabled = false;
  room.connection.close();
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
