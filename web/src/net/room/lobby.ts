import { describe } from '../../runtime/check.js';
import { CaromError } from '../../runtime/errors.js';
import type { Game, TypesOf } from '../game/game.js';
import { withReason } from '../wire/messages.js';
import type { Transport } from '../wire/transport.js';
import type { Room } from './room.js';

/** The games that a lobby hosts, by the names under which it lists them. */
export type Games = Record<string, Game>;

/** A room of any of these games. Test `room.game` to narrow it to one. */
export type RoomOf<G extends Games> = { [Name in keyof G & string]: Room<TypesOf<G[Name]>, Name> }[keyof G & string];

/** Names are as people typed them: show them as text. */
export interface RoomDescription<Name extends string = string> {
  readonly name: string;
  /** Its key in the lobby's `games`. A lobby of your own may leave it out. */
  readonly game?: Name;
  /** Whether it has a password. */
  readonly locked?: boolean;
  /** People, without bots. */
  readonly players: number;
  readonly maxPlayers: number;
  /** The stadium's name; empty if the game is not football. */
  readonly stadium: string;
  /** Whether a match is running; in any other game, whether someone is there. */
  readonly playing: boolean;
}

export interface RoomListing<Name extends string = string> extends RoomDescription<Name> {
  readonly id: string;
}

export interface NewRoom<Name extends string = string> {
  name?: string;
  /** Keeps the room off the list, so that only those with its id can join. */
  unlisted?: boolean;
  /** A key of the lobby's `games`, or the game's own name. Default: the first. */
  game?: Name;
  password?: string;
  /** No more than the lobby allows. */
  maxPlayers?: number;
}

/** A connection to the room with this id. */
export interface RoomTransport extends Transport {
  readonly roomId: string;
}

/** Where rooms are found and made: a ServerLobby, a LocalLobby, or one of your own. `reasonOf` reads its errors. */
export interface Lobby<Name extends string = string> {
  list(): Promise<RoomListing<Name>[]>;
  /** One room, even an unlisted one. */
  find?(roomId: string): Promise<RoomListing<Name>>;
  /** Makes a room and connects to it. */
  create(room: NewRoom<Name>): Promise<RoomTransport>;
  connect(roomId: string): Promise<RoomTransport>;
}

/** The key of the game that a new room asks for. */
export function findGame(games: Games, wanted: string | undefined): string {
  const keys = Object.keys(games);
  const key =
    wanted === undefined ? keys[0] : keys.includes(wanted) ? wanted : keys.find((each) => games[each].name === wanted);
  if (key !== undefined) return key;
  throw withReason(
    new CaromError('bad-argument', `there is no game ${describe(wanted)} here, only ${keys.join(', ')}`),
    'refused',
  );
}
