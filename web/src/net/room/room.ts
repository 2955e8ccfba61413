import { checkBoolean, checkFunction, checkRange, checkString } from '../../runtime/check.js';
import { CaromError } from '../../runtime/errors.js';
import type { Game, GameTypes } from '../game/game.js';
import { BOT_OPTIONS, ROOM_OPTIONS, SERVER_OPTIONS } from '../known-options.js';
import { type MatchGameTypes, matchGame } from '../match/match-game.js';
import { MAX_STADIUM_BYTES } from '../match/stadium-file.js';
import { cleanText, MAX_CHAT_LENGTH, MAX_ROOM_NAME_LENGTH } from '../match/text.js';
import { NetServer } from '../server/net-server.js';
import { realClock, type Transport } from '../wire/transport.js';
import { type Ban, BanList, type BanOptions } from './bans.js';
import { checkPassword, Door } from './door.js';
import type { RoomDescription } from './lobby.js';
import { obeyAdmin } from './requests.js';
import type { Goal } from './room-messages.js';
import type { BotOptions, ChatCommand, RoomEvents, RoomOptions } from './room-options.js';
import type { RoomMember } from './roster.js';
import { Script } from './script.js';
import { RoomSteward } from './steward.js';

/** @internal */
export const DEFAULT_MAX_PLAYERS = 16;

/**
 * A game with a host, admins, chat, bans, pings and replays, and all that a script needs to run it. It runs anywhere:
 * in a server, a worker or a page.
 */
export class Room<T extends GameTypes = MatchGameTypes, Name extends string = string> {
  readonly name: string;
  /** Its id in its lobby; empty if it has none. */
  readonly id: string;
  /** Its game's key in the lobby's `games`, or else that game's name. */
  readonly game: Name;
  /** The network and the true game: `server.session`. */
  readonly server: NetServer<T>;
  /** The room's own. */
  readonly bans = new BanList();
  readonly #door: Door;
  readonly #script: Script<RoomEvents<T>>;
  readonly #steward: RoomSteward<T>;

  constructor(options: RoomOptions<T> = {}) {
    const { name, hosting, clock = realClock, password = '', admit } = ROOM_OPTIONS.check(options);
    const game = options.game ?? (matchGame() as Game as Game<T>);
    this.name = cleanText(name, MAX_ROOM_NAME_LENGTH) || 'A room';
    this.id = hosting?.id ?? '';
    this.game = (hosting?.game ?? game.name) as Name;
    const onError = options.onError ?? ((error) => console.error(`The script of "${this.name}" failed:`, error));
    this.#script = new Script(clock, checkFunction('onError', onError), hosting?.enter);
    const banLists = options.bans ? [this.bans, options.bans] : [this.bans];
    this.#door = new Door(clock, banLists);
    this.#door.password = checkPassword(password);
    if (admit !== undefined) checkFunction('admit', admit);
    this.server = new NetServer(game, {
      ...SERVER_OPTIONS.pick({ ...options, admit: undefined }),
      // In JSON, a quote, tab or line break of a stadium file takes two bytes.
      limits: { maxPlayers: DEFAULT_MAX_PLAYERS, maxMessageBytes: MAX_STADIUM_BYTES * 2 + 64, ...options.limits },
      seed: options.seed ?? game.seed ?? crypto.getRandomValues(new Uint32Array(1))[0],
      admit: (applicant) => this.#door.admit(applicant, (known) => admit?.({ ...known, room: this })),
    });
    this.#steward = new RoomSteward(this.server, {
      ...options,
      name: this.name,
      clock,
      banLists,
      door: this.#door,
      script: this.#script,
      obeyAdmin: (member, request) => obeyAdmin(this, this.#steward.role, member, request),
    });
  }

  /** What a room list shows. */
  get description(): Required<RoomDescription> {
    const { match, roster } = this.#steward;
    const players = roster.people.length;
    return {
      name: this.name,
      game: this.game,
      locked: this.password !== '',
      players,
      maxPlayers: this.server.limits.maxPlayers,
      stadium: match?.stadium ?? '',
      playing: match ? match.running : players > 0,
    };
  }

  /** Milliseconds since the last client's player left, or since the room was made; 0 while there is one. */
  get emptyFor(): number {
    return this.#steward.emptyFor;
  }

  get closed(): boolean {
    return this.#steward.closed;
  }

  /** The true simulation, to read. Change it only by commands, or the clients will differ. */
  get sim(): T['sim'] {
    return this.server.session.sim;
  }

  /** The true state, to read. */
  get state(): T['state'] {
    return this.server.session.state;
  }

  /** From the game's `summarize`. */
  get summary(): T['summary'] {
    const { game, machine } = this.server.session;
    return game.summarize?.(machine);
  }

  /** People and bots, in the order of joining. */
  get members(): readonly RoomMember[] {
    return this.#steward.roster.all;
  }

  /** The player who runs the room, or 0. */
  get host(): number {
    return this.#steward.role.host;
  }

  /** In football, those of the running or last match. */
  get goals(): readonly Goal[] {
    return this.#steward.match?.goals ?? [];
  }

  /** What newcomers must give. Empty for none. */
  get password(): string {
    return this.#door.password;
  }

  set password(password: string) {
    this.#door.password = checkPassword(password);
    this.#steward.changed();
  }

  /** Milliseconds after which one who does nothing is reported as `idle`. Default 60,000. */
  get idleTime(): number {
    return this.#steward.idleTime;
  }

  set idleTime(milliseconds: number) {
    this.#steward.idleTime = checkRange('idleTime', milliseconds, 1, Number.POSITIVE_INFINITY);
  }

  /** Takes a RoomClient's connection. `address` is for bans, for the limit on guesses, and for `admit`. */
  accept(transport: Transport, address?: string): void {
    this.server.accept(transport, address);
  }

  /** Call it about 60 times a second. */
  update(): void {
    this.#steward.update();
  }

  /** Runs a script, as `onRoom` is run: what it throws goes to `onError`. Returns false if it threw at once. */
  run(script: (room: this) => unknown): boolean {
    return this.#script.run(() => script(this));
  }

  /** Returns the function that stops listening. What a listener throws goes to `onError`, and the room plays on. */
  on<K extends keyof RoomEvents<T>>(type: K, listener: (event: RoomEvents<T>[K]) => unknown): () => void {
    return this.#script.on(type, listener);
  }

  /** Answers `!name` in the chat. Once a room has a command, no line that begins with `!` and a word is passed on. */
  answer(name: string, command: ChatCommand): void {
    this.#steward.chat.answer(name, command);
  }

  /** A timer on the room's clock, which ends with the room. Returns the function that cancels it. */
  after(milliseconds: number, action: () => unknown): () => void {
    return this.#script.schedule(milliseconds, action, false);
  }

  /** Like `after`, again and again. */
  every(milliseconds: number, action: () => unknown): () => void {
    return this.#script.schedule(milliseconds, action, true);
  }

  /** Runs one of the game's commands, as the server. One that throws changes nothing. */
  command(command: T['command']): void {
    this.server.session.command(command);
  }

  /** A line of chat from the room itself, as player 0: to all, or to one. */
  announce(text: string, player?: number): void {
    this.#steward.chat.announce(text, player);
  }

  member(player: number): RoomMember | undefined {
    return this.#steward.roster.find(player);
  }

  /** Whether they are the host or an admin. */
  isAdmin(player: number): boolean {
    return this.#steward.isAdmin(player);
  }

  /** An admin may do all that the host may, except to name admins, take the role or remove the host. */
  setAdmin(player: number, admin = true): void {
    this.#steward.roster.get(player).admin = checkBoolean('admin', admin);
    this.#steward.changed();
  }

  setHost(player: number): void {
    this.#steward.role.checkEligible(player);
    this.#steward.role.give(player);
  }

  /** Keeps the host role for the server, until `setHost`. */
  keepHost(): void {
    this.#steward.role.give(0);
  }

  /** Starts a player's idle time again: when they are put on a team, say. */
  resetIdle(player: number): void {
    this.#steward.roster.get(player).stir();
  }

  /** Removes a person or a bot. A person may come back as a new player. */
  kick(player: number, reason = 'removed from the room'): void {
    const message = cleanText(checkString('reason', reason), MAX_CHAT_LENGTH);
    if (this.#steward.roster.get(player).bot) this.server.session.leave(player);
    else this.server.kick(player, message);
  }

  /** Removes a person, and bans their identity and address. To ban only one of those, use `bans.add`. */
  ban(player: number, options: Pick<BanOptions, 'reason' | 'until'> = {}): Ban {
    const { identity, address, name } = this.#steward.roster.get(player);
    return this.bans.add({ identity, address, name, ...options });
  }

  /** Adds a player whom the room moves. A bot is never host, and takes no place from a person. Returns its id. */
  addBot(options: BotOptions = {}): number {
    const { name, team, input } = BOT_OPTIONS.check(options);
    const { match, roster } = this.#steward;
    const { session } = this.server;
    const think =
      input ??
      (session.game.bot && ((player: number) => session.game.bot?.(session.machine, player) ?? 0)) ??
      (match && ((player: number) => match.botInput(player)));
    if (!think) throw new CaromError('bad-argument', `the game "${this.game}" has no bots`);
    checkFunction('input', think);
    const side = match?.sideFor(team);
    const player = session.join({ name: name || `Bot ${roster.all.length - roster.people.length + 1}` });
    roster.get(player).think = () => think(player);
    if (side) match?.session.command({ type: 'team', player, team: side });
    return player;
  }

  /** Ends every connection and frees the game. From a listener, it takes effect when the update is over. */
  close(message = 'the room has closed'): void {
    this.#steward.close(message);
  }
}
