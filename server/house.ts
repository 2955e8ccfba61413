import { matchMaker } from '@colyseus/core';
import { Match } from 'carom';
import { type Ban, BanList, findGame, type Games, type GameTypes, Room } from 'carom/net';
import { Containment } from './containment.js';
import { type Directory, ROOM_TYPE } from './directory.js';
import type { ServeOptions, ServerRoom } from './options.js';
import { checkWhole, type Settings } from './settings.js';
import { StadiumBuilder } from './stadium-builder.js';
import { Ticker } from './ticker.js';

/** Milliseconds that a match's step may keep taking. An ordinary one takes a hundredth of it. */
const MATCH_STEP_BUDGET = 2;
const SCRIPT_TIMEOUT = 5000;
const REOPEN_DELAY = 1000;
const ROOM_FIELDS = ['name', 'unlisted', 'game', 'password', 'maxPlayers', 'persistent', 'id'];

export type HouseOptions = ServeOptions<Games> & Settings & { games: Games };
export type AnyRoom = Room<GameTypes>;

function cpuTime(): number {
  const { user, system } = process.cpuUsage();
  return (user + system) / 1000;
}

/** This process's rooms: it makes them, runs their scripts, and opens the persistent ones again. */
export class House {
  readonly ticker: Ticker;
  readonly bans = new BanList();
  readonly #options: HouseOptions;
  readonly #directory: Directory;
  readonly #stadiums = new StadiumBuilder();
  readonly #containment: Containment | undefined;
  readonly #reopenings = new Set<NodeJS.Timeout>();
  /** Those of a persistent room, between its closing and its opening. */
  readonly #keptBans = new Map<string, readonly Ban[]>();
  readonly #football = new Set<string>();
  #stopped = false;

  constructor(options: HouseOptions, directory: Directory) {
    this.#options = options;
    this.#directory = directory;
    this.ticker = new Ticker(options.sendRate);
    this.#containment = options.onRoom && new Containment();
    for (const [key, game] of Object.entries(options.games)) {
      const sim = game.create();
      if (sim instanceof Match) this.#football.add(key);
      sim.dispose?.();
    }
  }

  /** Throws if no room can be made to this plan. */
  check(plan: ServerRoom): void {
    const { games, maxPlayers } = this.#options;
    const unknown = Object.keys(plan).find((name) => !ROOM_FIELDS.includes(name));
    if (unknown) throw new Error(`a room has no option "${unknown}"; it takes ${ROOM_FIELDS.join(', ')}`);
    findGame(games, plan.game);
    checkWhole('maxPlayers', plan.maxPlayers ?? maxPlayers, 1, maxPlayers);
    const { password = '', id = 'any' } = plan;
    if (typeof password !== 'string' || password.length > 64)
      throw new Error('a password is text of up to 64 characters');
    if (typeof id !== 'string' || !/^[\w-]{1,32}$/.test(id) || id in Object.prototype) {
      throw new Error(`a room's id is up to 32 letters, digits, _ and -, not ${JSON.stringify(id)}`);
    }
  }

  async open(plan: ServerRoom = {}): Promise<AnyRoom> {
    this.check(plan);
    if (this.#stopped) throw new Error('the server has stopped');
    if (plan.id && (await this.#directory.find(plan.id))) throw new Error(`there is a room "${plan.id}" already`);
    const { roomId } = await matchMaker.handleCreateRoom(ROOM_TYPE, { plan });
    const room = this.ticker.rooms.find(({ id }) => id === roomId);
    if (!room) throw new Error('the room closed at once');
    return room;
  }

  /** A room whose script has started. */
  async build(plan: ServerRoom, id: string): Promise<AnyRoom> {
    const { games, limits, maxRooms, maxPlayers, admit, stepBudget } = this.#options;
    if (this.ticker.size >= maxRooms || this.#stopped) throw new Error('the server is full');
    const key = findGame(games, plan.game);
    const containment = this.#containment;
    // Through the room, which keeps a script that fails without end from flooding the log.
    const escaped = (error: unknown) =>
      room.run(() => {
        throw error;
      });
    const enter = <Result>(action: () => Result) => (containment ? containment.run(escaped, action) : action());
    const room: AnyRoom = new Room<GameTypes>({
      game: games[key],
      name: plan.name,
      password: plan.password,
      // The ticker sets the pace of sending, so the rooms hold nothing back.
      sendRate: games[key].tickRate,
      limits: { ...limits, maxPlayers: Math.min(plan.maxPlayers ?? maxPlayers, maxPlayers) },
      stepBudget: stepBudget ?? (this.#football.has(key) ? MATCH_STEP_BUDGET : undefined),
      bans: this.bans,
      admit,
      onError: (error) => this.report(error, room),
      hosting: { id, game: key, enter, cpuTime, buildStadium: (stadium) => this.#stadiums.build(stadium) },
    });
    for (const ban of this.#keptBans.get(id) ?? []) room.bans.add(ban);
    await this.#runScript(room, enter);
    this.#keptBans.delete(id);
    if (this.#stopped) room.close('the server is shutting down');
    return room;
  }

  report(error: unknown, room: AnyRoom): void {
    try {
      if (this.#options.onError) this.#options.onError(error, room);
      else console.error(`Room ${room.id} failed:`, error);
    } catch (second) {
      console.error(`Room ${room.id} failed, and so did onError:`, error, second);
    }
  }

  /** A persistent room has closed. */
  reopen(plan: ServerRoom, { id, bans }: AnyRoom): void {
    if (this.#stopped) return;
    this.#keptBans.set(id, bans.all);
    const attempt = (wait: number) => {
      const timer = setTimeout(() => {
        this.#reopenings.delete(timer);
        this.open({ ...plan, id }).catch(() => this.#stopped || attempt(Math.min(wait * 2, 60_000)));
      }, wait);
      this.#reopenings.add(timer);
    };
    attempt(REOPEN_DELAY);
  }

  /** Tells every client at once, which takes no Redis. */
  closeAll(): void {
    this.#stopped = true;
    for (const timer of this.#reopenings) clearTimeout(timer);
    for (const room of this.ticker.rooms) room.close('the server is shutting down');
    this.ticker.stop();
  }

  async release(): Promise<void> {
    this.#containment?.stop();
    await this.#stadiums.stop();
  }

  async #runScript(room: AnyRoom, enter: (action: () => unknown) => unknown): Promise<void> {
    const { onRoom } = this.#options;
    if (!onRoom) return;
    let timer: NodeJS.Timeout | undefined;
    const timeout = new Promise((_, reject) => {
      timer = setTimeout(() => reject(new Error(`onRoom took over ${SCRIPT_TIMEOUT / 1000} s`)), SCRIPT_TIMEOUT);
    });
    try {
      await Promise.race([enter(() => onRoom(room)), timeout]);
    } catch (error) {
      this.report(error, room);
      room.close();
      throw new Error("the room's script failed");
    } finally {
      clearTimeout(timer);
    }
  }
}
