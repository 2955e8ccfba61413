import type { Match, Player, Team } from '../../index.js';
import { type FileData, readText } from '../../loaders/files/text.js';
import { NetClient, type NetClientOptions } from '../client/net-client.js';
import type { Emitter } from '../emitter.js';
import type { Game, GameTypes } from '../game/game.js';
import { CLIENT_OPTIONS, CREATE_ROOM_OPTIONS, ROOM_CLIENT_OPTIONS } from '../known-options.js';
import type { MatchCommand } from '../match/commands.js';
import { type MatchGameTypes, matchGame } from '../match/match-game.js';
import { checkStadiumFile, MAX_STADIUM_BYTES, readStadium } from '../match/stadium-file.js';
import type { MatchState } from '../match/state.js';
import { cleanText, MAX_AVATAR_LENGTH, MAX_CHAT_LENGTH, MAX_NAME_LENGTH } from '../match/text.js';
import { playerOf } from '../match/touches.js';
import { isRecord, isWhole } from '../values.js';
import type { Transport } from '../wire/transport.js';
import { checkPassword } from './door.js';
import type { Lobby, NewRoom, RoomTransport } from './lobby.js';
import { readGoal, readHostChange, readRoomView } from './read-notices.js';
import { ReplayDownload } from './replay-download.js';
import type { Goal, HostChange, MemberView, RoomRequest, RoomView } from './room-messages.js';

/** A page that has drawn no frame for this long is away. */
const AWAY_AFTER = 2000;

export interface RoomClientOptions<T extends GameTypes = MatchGameTypes> extends Omit<NetClientOptions, 'info'> {
  /** The player's name. */
  name?: string;
  /** One or two characters for their disc. */
  avatar?: string;
  /** The room's game, if it is not `matchGame()`. */
  game?: Game<T>;
  /** More for the game's `join`, beside the name. Every client and replay gets it, so it must hold no secret. */
  info?: Record<string, unknown>;
}

export interface RoomClientEvents {
  /** `player` is 0 for the room itself. `name` and `text` are as typed: show them as text. */
  chat: { player: number; name: string; text: string };
  /** The members, host, lock, bans, goals or replays have changed. */
  room: RoomView;
  host: HostChange;
  goal: Goal;
}

/** A NetClient for a Room, with chat, members, pings, an admin's powers, and replay download. */
export class RoomClient<T extends GameTypes = MatchGameTypes> extends NetClient<T, RoomClientEvents> {
  /** For a link to share. Empty if the transport did not come from a lobby. */
  readonly roomId: string;
  readonly #download = new ReplayDownload((id) => this.#ask({ type: 'replay', id }));
  #view = readRoomView({});
  #pings = new Map<number, number>();
  #avatar: string;
  #away = false;

  /** Makes a room and enters it as its host. */
  static async create<T extends GameTypes = MatchGameTypes, Name extends string = string>(
    lobby: Lobby<Name>,
    options: RoomClientOptions<T> & { room?: NewRoom<NoInfer<Name>> } = {},
  ): Promise<RoomClient<T>> {
    const { room: wanted, ...own } = CREATE_ROOM_OPTIONS.check(options);
    const room = { ...(own.game && { game: own.game.name as Name }), ...wanted };
    const known = ROOM_CLIENT_OPTIONS.pick(own) as RoomClientOptions<T>;
    return RoomClient.#over(lobby, await lobby.create(room), { password: room.password, ...known });
  }

  /** Enters a room; in football, as a spectator. If the room turns the player away, the status `closed` says why. */
  static async join<T extends GameTypes = MatchGameTypes>(
    lobby: Pick<Lobby, 'connect'>,
    roomId: string,
    options: RoomClientOptions<T> = {},
  ): Promise<RoomClient<T>> {
    return RoomClient.#over(lobby, await lobby.connect(roomId), options);
  }

  static #over<T extends GameTypes>(
    lobby: Pick<Lobby, 'connect'>,
    transport: RoomTransport,
    options: RoomClientOptions<T>,
  ) {
    try {
      return new RoomClient(transport, { reconnect: () => lobby.connect(transport.roomId), ...options });
    } catch (error) {
      transport.close?.();
      throw error;
    }
  }

  constructor(transport: Transport | RoomTransport, options: RoomClientOptions<T> = {}) {
    const { name, avatar, info, game = matchGame() as Game as Game<T> } = ROOM_CLIENT_OPTIONS.check(options);
    super(game, transport, {
      ...CLIENT_OPTIONS.pick(options),
      info: { ...info, name: cleanText(name, MAX_NAME_LENGTH) },
    });
    this.roomId = 'roomId' in transport ? transport.roomId : '';
    this.#avatar = cleanText(avatar, MAX_AVATAR_LENGTH);
    this.on('message', ({ data }) => (data instanceof Uint8Array ? this.#download.take(data) : this.#hear(data)));
    this.on('verified', ({ tick }) => this.#download.remind(tick));
    this.on('status', ({ status, reason }) => {
      this.#away = false;
      if (status !== 'playing') this.#download.fail(`the connection ended: ${reason?.message}`);
      else if (this.#avatar) this.setAvatar(this.#avatar);
    });
  }

  get roomName(): string {
    return this.#view.name;
  }

  /** From the game's `summarize`: in football the confirmed score, clock, teams and settings. Undefined until playing. */
  get summary(): T['summary'] | undefined {
    return this.confirmed?.summary;
  }

  /** People and bots, in the order of joining. */
  get members(): readonly MemberView[] {
    return this.#view.members;
  }

  /** The player who runs the room, or 0. */
  get host(): number {
    return this.#view.host;
  }

  get isHost(): boolean {
    return this.player !== 0 && this.host === this.player;
  }

  /** Whether this player is the host or an admin. */
  get isAdmin(): boolean {
    return this.isHost || this.members.some(({ player, admin }) => admin && player === this.player);
  }

  /** Whether the room has a password. */
  get locked(): boolean {
    return this.#view.locked;
  }

  /** The room's own bans. Only admins are told of them. */
  get bans(): RoomView['bans'] {
    return this.#view.bans;
  }

  /** In football, those of the running or last match. */
  get goals(): readonly Goal[] {
    return this.#view.goals;
  }

  /** In football, up to five finished matches, the latest last. */
  get replays(): RoomView['replays'] {
    return this.#view.replays;
  }

  /** Each connected player's round trip in milliseconds, renewed every two seconds. One who has dropped is missing. */
  get pings(): ReadonlyMap<number, number> {
    return this.#pings;
  }

  override update(): void {
    super.update();
    const away = this.absence > AWAY_AFTER;
    if (away === this.#away || this.status !== 'playing') return;
    this.#away = away;
    this.#ask({ type: 'away', away });
  }

  /** In football, a player's handle in the predicted match, with their disc. By default this client's own. */
  matchPlayer(this: { sim: Match; state: MatchState; player: number }, player = this.player): Player | undefined {
    const member = this.state.members.find((candidate) => candidate.player === player);
    return member && playerOf(this.sim, member);
  }

  chat(text: string): void {
    this.#ask({ type: 'chat', text: cleanText(text, MAX_CHAT_LENGTH) });
  }

  /** Up to two characters; none clears it. */
  setAvatar(text: string): void {
    this.#avatar = cleanText(text, MAX_AVATAR_LENGTH);
    this.#ask({ type: 'avatar', text: this.#avatar });
  }

  /** Removes a person or a bot from the room. For admins. */
  kick(player: number, reason?: string): void {
    this.#ask({ type: 'kick', player, reason });
  }

  /** Removes a person, and keeps their identity and address out. For admins. */
  ban(player: number, reason?: string): void {
    this.#ask({ type: 'ban', player, reason });
  }

  /** Lifts one of `bans`. For admins. */
  unban(id: number): void {
    this.#ask({ type: 'unban', id });
  }

  /** An empty one opens the room. For admins. */
  setPassword(password: string): void {
    this.#ask({ type: 'password', password: checkPassword(password) });
  }

  /** In football it joins `team`, or else the smaller one. For admins. */
  addBot({ name, team }: { name?: string; team?: Team } = {}): void {
    this.#ask({ type: 'addBot', name, team });
  }

  /** Makes another the host. For the host. */
  handOver(player: number): void {
    this.#ask({ type: 'handOver', player });
  }

  /** For the host. */
  setAdmin(player: number, admin = true): void {
    this.#ask({ type: 'admin', player, admin });
  }

  /** In football, changes to the stadium in a .hbs file. For admins. A file that the room would refuse throws here. */
  setStadium(this: { sim: Match; command(command: MatchCommand): void }, file: FileData): void {
    // Four times the limit lets in the same text as UTF-16 or with a mark in front.
    const text = checkStadiumFile(readText(file, 'stadium', MAX_STADIUM_BYTES * 4));
    readStadium(text);
    this.command({ type: 'stadium', file: text });
  }

  /** One of `replays`; with no id, the running match so far, or else the last. Keep calling `update` meanwhile. */
  downloadReplay(id?: number): Promise<Uint8Array<ArrayBuffer>> {
    if (this.status !== 'playing') return Promise.reject(new Error(`the client is ${this.status}`));
    return this.#download.begin(this.tick, id);
  }

  #ask(request: RoomRequest): void {
    this.send(request);
  }

  #tell<K extends keyof RoomClientEvents>(type: K, event: RoomClientEvents[K]): void {
    (this as Emitter<RoomClientEvents>).enqueue(type, event);
  }

  #hear(notice: unknown): void {
    if (!isRecord(notice)) return;
    const { type, player, name, text, pings, size, reason } = notice;
    if (type === 'room') {
      this.#view = readRoomView(notice);
      this.#tell('room', this.#view);
    } else if (type === 'host') {
      this.#tell('host', readHostChange(notice));
    } else if (type === 'goal') {
      this.#tell('goal', readGoal(notice));
    } else if (type === 'chat' && isWhole(player)) {
      this.#tell('chat', { player, name: cleanText(name, MAX_NAME_LENGTH), text: cleanText(text, MAX_CHAT_LENGTH) });
    } else if (type === 'pings' && Array.isArray(pings)) {
      this.#pings = new Map(pings.filter((pair) => Array.isArray(pair) && isWhole(pair[0]) && isWhole(pair[1])));
    } else if (type === 'replay' && isWhole(size)) {
      this.#download.expect(size);
    } else if (type === 'noReplay') {
      this.#download.fail(cleanText(reason, MAX_CHAT_LENGTH));
    }
  }
}
