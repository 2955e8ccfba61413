import type { RequestListener } from 'node:http';
import type { Admit, BanList, Games, NewRoom, RoomAdmission, RoomApplicant, RoomOf, ServerLimits } from 'carom/net';
import type { ServerSettings } from './settings.js';

/** A room that the server itself opens. */
export interface ServerRoom<Name extends string = string> extends NewRoom<Name> {
  /** It stays open while empty. If it closes for any reason, it opens again a second later, with its id and its bans. */
  persistent?: boolean;
  /** For a link that lasts: up to 32 letters, digits, `_` and `-`. Default: a random one. */
  id?: string;
}

export interface ServeOptions<G extends Games> extends ServerSettings {
  /** Each from `defineGame` or `matchGame`. The first is the default. Default: `matchGame()` alone. */
  games?: G;
  /** Opened in this process before `serve` resolves. */
  rooms?: readonly ServerRoom<NoInfer<keyof G & string>>[];
  /** Whether players may make rooms. Default true. */
  playerRooms?: boolean;
  /** Decides who gets a seat, after the bans and the password. Throw to refuse: the player is shown the message. */
  admit?: Admit<RoomApplicant<RoomOf<NoInfer<G>>>, RoomAdmission>;
  /** Each room's script. Nobody enters until it has returned or, within 5 s, resolved; if it fails, the room closes. */
  onRoom?: (room: RoomOf<NoInfer<G>>) => unknown;
  /** Gets what a room's script or rules throw. Default: `console.error`. */
  onError?: (error: unknown, room: RoomOf<NoInfer<G>>) => void;
  /** For every room. */
  limits?: Partial<Omit<ServerLimits, 'maxPlayers'>>;
  /** Milliseconds that a room's step may keep taking. Default: 2 for football, whose stadiums players choose; else none. */
  stepBudget?: number;
  /** Answers the requests that are not the server's own: an Express app with the game's pages, say. */
  pages?: RequestListener;
  /** Whether SIGINT and SIGTERM stop the server and end the process. Default true. */
  signals?: boolean;
}

/** Totals since the server began, of rooms that have closed too. */
export interface Load {
  rooms: number;
  /** People, without bots. */
  players: number;
  /** Times that the timer has fired. Well under the send rate means that the process is short of CPU. */
  rounds: number;
  steps: number;
  packetsSent: number;
  packetsReceived: number;
  bytesSent: number;
  bytesReceived: number;
}

/** One running process of the game server. */
export interface GameServer<G extends Games = Games> {
  readonly url: string;
  /** Those in this process. */
  readonly rooms: readonly RoomOf<G>[];
  /** They hold in every room of this process. */
  readonly bans: BanList;
  readonly load: Load;
  /** Opens a room in this process. */
  open(room?: ServerRoom<keyof G & string>): Promise<RoomOf<G>>;
  /** Tells every client why, takes this process's rooms off the list, and lets go of its port. */
  stop(): Promise<void>;
}
