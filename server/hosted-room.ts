import { type Client, CloseCode, Room as ColyseusRoom } from '@colyseus/core';
import type { RoomDescription } from 'carom/net';
import type { Directory } from './directory.js';
import { type GuardedSocket, PACKET_TYPE } from './guarded-socket.js';
import type { AnyRoom, House } from './house.js';
import type { ServerRoom } from './options.js';

/** Long enough for the one who made a room to enter it, and for a host to reload the page. */
const EMPTY_ROOM_LIFETIME = 15_000;
const LISTING_INTERVAL = 1000;
/** An unchanged listing is written again this often, in case another process took this one for dead and cleared it away. */
const LISTING_LIFETIME = 10_000;
/** Unsent bytes at which a client that acknowledges without reading is cut off. */
const MAX_BUFFERED_BYTES = 1024 * 1024;

export interface HostedRoomOptions {
  plan: ServerRoom;
  /** These two are from the server's definition of the room type. */
  house: House;
  directory: Directory;
}

/** The Colyseus side of a room: seats, sockets and the listing. The game is all in carom's Room. */
export class HostedRoom extends ColyseusRoom<{ metadata: RoomDescription }> {
  override autoDispose = false;
  /** There is no Colyseus state to patch, but without a rate it would start a 60 Hz timer for each room. */
  override patchRate = 60_000;
  override seatReservationTimeout = 10;
  #room: AnyRoom | undefined;
  #stopTicking: (() => void) | undefined;
  #listedAt = 0;
  #listing = '';
  #writtenAt = 0;

  override async onCreate(options: HostedRoomOptions): Promise<void> {
    const { plan, house } = options;
    if (plan.id) this.roomId = plan.id;
    const room = await house.build(plan, this.roomId);
    this.#room = room;
    // The game turns away those too many. The spare seats are for players who come back before they are missed.
    this.maxClients = room.server.limits.maxPlayers * 2 + 8;
    this.metadata = room.description;
    this.#stopTicking = house.ticker.add({ room, update: (now) => this.#update(room, options, now) });
    await this.setPrivate(plan.unlisted === true);
  }

  /** Writes the listing in the next round, changed or not. */
  relist(): void {
    this.#listing = '';
    this.#listedAt = 0;
  }

  override onJoin(client: Client): void {
    const socket = client.ref as GuardedSocket;
    this.#room?.accept(
      {
        reliable: true,
        listen(receive, closed) {
          socket.onPacket = receive;
          socket.once('close', closed);
        },
        send(packet) {
          if (socket.bufferedAmount > MAX_BUFFERED_BYTES) throw new Error('the client does not read');
          client.sendBytes(PACKET_TYPE, packet);
        },
        close: () => socket.hangUp(CloseCode.NORMAL_CLOSURE),
      },
      socket.address,
    );
  }

  override onBeforeShutdown(): void {
    this.#close('the server is shutting down');
  }

  override onDispose(): void {
    this.#stopTicking?.();
    this.#room?.close();
  }

  #update(room: AnyRoom, { plan, house, directory }: HostedRoomOptions, now: number): void {
    try {
      room.update();
      if (!room.closed && now - this.#listedAt < LISTING_INTERVAL) return;
      this.#listedAt = now;
      const isAbandoned = !plan.persistent && room.emptyFor > EMPTY_ROOM_LIFETIME && this.clients.length === 0;
      if (room.closed || isAbandoned) this.#close('the room has closed');
      else if (directory.available) this.#write(room.description, now);
    } catch (error) {
      house.report(error, room);
      this.#close('the room ran into an error');
    }
    if (room.closed && plan.persistent) house.reopen(plan, room);
  }

  #write(description: RoomDescription, now: number): void {
    const listing = JSON.stringify(description);
    if (listing === this.#listing && now - this.#writtenAt < LISTING_LIFETIME) return;
    this.#listing = listing;
    this.#writtenAt = now;
    void this.setMetadata(description);
  }

  #close(reason: string): void {
    this.#stopTicking?.();
    this.#room?.close(reason);
    // Colyseus refuses to disconnect a room that it is still making.
    setImmediate(() => void this.disconnect());
  }
}
