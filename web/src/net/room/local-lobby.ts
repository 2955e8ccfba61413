import { checkInteger, describe } from '../../runtime/check.js';
import { CaromError } from '../../runtime/errors.js';
import type { Game, GameTypes } from '../game/game.js';
import { CONDITIONS_OPTIONS, LOCAL_LOBBY_OPTIONS, NEW_ROOM_OPTIONS, ROOM_OPTIONS } from '../known-options.js';
import { type AnyMatchGame, type MatchGameTypes, matchGame } from '../match/match-game.js';
import type { Admit } from '../server/admission.js';
import { withReason } from '../wire/messages.js';
import { type LinkConditions, SimulatedLink } from '../wire/simulated-link.js';
import type { RoomAdmission, RoomApplicant } from './door.js';
import {
  findGame,
  type Games,
  type Lobby,
  type NewRoom,
  type RoomListing,
  type RoomOf,
  type RoomTransport,
} from './lobby.js';
import { DEFAULT_MAX_PLAYERS, Room } from './room.js';
import type { RoomOptions } from './room-options.js';

const EMPTY_ROOM_LIFETIME = 10_000;

/** Every room gets those of these that a Room takes. */
export interface LocalLobbyOptions<G extends Games> extends Omit<RoomOptions, 'name' | 'admit' | 'game' | 'hosting'> {
  /** The only game, listed under its own name. Default: `matchGame()`. */
  game?: G[keyof G] | AnyMatchGame;
  /** In place of `game`; the rooms then have these games' types. */
  games?: G;
  admit?: Admit<RoomApplicant<RoomOf<G>>, RoomAdmission>;
  /** Each room's script. */
  onRoom?: (room: RoomOf<G>) => unknown;
}

/** Rooms that run right here, reached over simulated links: for a page with no server, and for tests. */
export class LocalLobby<G extends Games = Record<string, Game<MatchGameTypes>>> implements Lobby<keyof G & string> {
  /** For the connections that this lobby makes. Change its fields at any time. */
  readonly conditions: LinkConditions = {};
  readonly #options: LocalLobbyOptions<G>;
  readonly #games: Games;
  readonly #rooms = new Map<string, { room: Room<GameTypes>; unlisted: boolean }>();
  /** With how many of its ends are still in use. */
  readonly #links = new Map<SimulatedLink, number>();
  #made = 0;

  constructor(options: LocalLobbyOptions<G> = {}) {
    this.#options = LOCAL_LOBBY_OPTIONS.check(options);
    const only: Game = options.game ?? matchGame();
    this.#games = options.games ?? { [only.name]: only };
  }

  async list(): Promise<Required<RoomListing<keyof G & string>>[]> {
    const listed = [...this.#rooms].filter(([, { room, unlisted }]) => !unlisted && !room.closed);
    return listed.map(([id]) => this.#listing(id));
  }

  async find(roomId: string): Promise<Required<RoomListing<keyof G & string>>> {
    return this.#listing(roomId);
  }

  async create(room: NewRoom<keyof G & string> = {}): Promise<RoomTransport> {
    return this.#link(this.#add(room), this.conditions);
  }

  async connect(roomId: string): Promise<RoomTransport> {
    return this.#link(roomId, this.conditions);
  }

  /**
   * The same rooms over a network of its own. The object is kept, so its fields can be changed later. `address` is
   * where the rooms see these connections come from; by default each has an address of its own.
   */
  via(conditions: LinkConditions, address?: string): Required<Lobby> {
    CONDITIONS_OPTIONS.check(conditions);
    return {
      list: () => this.list(),
      find: (roomId) => this.find(roomId),
      create: async (room = {}) => this.#link(this.#add(room), conditions, address),
      connect: async (roomId) => this.#link(roomId, conditions, address),
    };
  }

  room(id: string): RoomOf<G> | undefined {
    return this.#rooms.get(id)?.room as RoomOf<G> | undefined;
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

  #add(wanted: NewRoom): string {
    const { name, unlisted = false, password = this.#options.password, maxPlayers } = NEW_ROOM_OPTIONS.check(wanted);
    const key = findGame(this.#games, wanted.game);
    const id = `local-${++this.#made}`;
    const shared = ROOM_OPTIONS.pick(this.#options as RoomOptions<GameTypes>);
    const most = shared.limits?.maxPlayers ?? DEFAULT_MAX_PLAYERS;
    const limits = { ...shared.limits, maxPlayers: checkInteger('maxPlayers', maxPlayers ?? most, 1, most) };
    const room = new Room({ ...shared, name, password, limits, game: this.#games[key], hosting: { id, game: key } });
    this.#rooms.set(id, { room, unlisted });
    if (room.run(() => this.#options.onRoom?.(this.room(id) as RoomOf<G>))) return id;
    room.close();
    throw withReason(new Error("the room's script failed"), 'refused');
  }

  #open(roomId: string): Room<GameTypes> {
    const room = this.#rooms.get(roomId)?.room;
    if (room && !room.closed) return room;
    throw withReason(new CaromError('bad-argument', `there is no room ${describe(roomId)}`), 'gone');
  }

  #listing(id: string): Required<RoomListing<keyof G & string>> {
    return { id, ...this.#open(id).description };
  }

  #link(roomId: string, conditions: LinkConditions, address = `link-${this.#made + 1}`): RoomTransport {
    const room = this.#open(roomId);
    const link = new SimulatedLink({ clock: this.#options.clock, seed: ++this.#made });
    link.conditions = conditions;
    this.#links.set(link, 2);
    const close = () => void this.#links.set(link, (this.#links.get(link) ?? 1) - 1);
    room.accept({ ...link.server, close }, address);
    return { ...link.client, close, roomId };
  }
}
