import type { Game } from '../game/game.js';
import { ROOM_OPTIONS, SERVER_OPTIONS } from '../known-options.js';
import { MAX_STADIUM_BYTES } from '../match/commands.js';
import { type MatchGameTypes, matchGame } from '../match/match-game.js';
import { cleanText, MAX_CHAT_LENGTH, MAX_ROOM_NAME_LENGTH } from '../match/text.js';
import { Allowance } from '../server/limits.js';
import { NetServer, type NetServerOptions } from '../server/net-server.js';
import { isRecord, isWhole } from '../values.js';
import { type Clock, realClock, type Transport } from '../wire/transport.js';
import type { RoomDescription } from './lobby.js';
import { ReplayDesk } from './replay-desk.js';
import type { RoomNotice } from './room-messages.js';

const PING_LIST_INTERVAL = 2000;
const CHATS_PER_SECOND = 1;
const CHAT_BURST = 5;
/** A match is too heavy after this many updates in a row over the budget, and this long. A busy machine slows only some. */
const HEAVY_UPDATES = 4;
const HEAVY_MILLISECONDS = 100;
const HEAVY_MATCHES_BEFORE_CLOSING = 3;

export interface RoomOptions extends NetServerOptions {
  name?: string;
  /** Default: `matchGame()`. */
  game?: Game<MatchGameTypes>;
  /** A match whose steps keep taking longer than this many milliseconds is stopped, and the third closes the room. Default: no limit. */
  stepBudget?: number;
}

/** A match with a host, teams, chat, pings and replays. It runs anywhere: in a server, a worker or a page. */
export class Room {
  readonly name: string;
  /** For bots, room scripts and listeners. */
  readonly server: NetServer<MatchGameTypes>;
  readonly #clock: Clock;
  readonly #stepBudget: number;
  readonly #replays: ReplayDesk;
  readonly #chatAllowances = new Map<number, Allowance>();
  #pingsSentAt = Number.NEGATIVE_INFINITY;
  #emptySince: number;
  #slowUpdates = 0;
  #slowMilliseconds = 0;
  #heavyMatches = 0;
  #closed = false;

  constructor(options: RoomOptions = {}) {
    const { name, game = matchGame(), stepBudget = Number.POSITIVE_INFINITY } = ROOM_OPTIONS.check(options);
    this.name = cleanText(name, MAX_ROOM_NAME_LENGTH) || 'A room';
    this.#clock = options.clock ?? realClock;
    this.#stepBudget = stepBudget;
    this.#emptySince = this.#clock();
    // In JSON, a quote, tab or line break of a stadium file takes two bytes.
    const limits = { maxPlayers: 16, maxMessageBytes: MAX_STADIUM_BYTES * 2 + 64, ...options.limits };
    this.server = new NetServer(game, { ...SERVER_OPTIONS.pick(options), limits });
    this.#replays = new ReplayDesk(this.server, this.name);
    this.server.on('join', ({ player }) => this.#greet(player));
    this.server.on('rejoin', ({ player }) => this.#greet(player));
    this.server.on('leave', ({ player }) => {
      this.#chatAllowances.delete(player);
      this.#emptySince = this.#clock();
    });
    this.server.on('message', ({ player, data }) => this.#hear(player, data));
  }

  /** What a room list shows. */
  get description(): RoomDescription {
    const { session, limits } = this.server;
    const stadium = cleanText(session.sim.stadium.name, MAX_ROOM_NAME_LENGTH);
    const playing = session.sim.phase !== 'stopped';
    return { name: this.name, players: session.players.length, maxPlayers: limits.maxPlayers, stadium, playing };
  }

  /** Milliseconds since the last client's player left, or since the room was made; 0 while there is one. */
  get emptyFor(): number {
    return this.#chatAllowances.size > 0 ? 0 : this.#clock() - this.#emptySince;
  }

  get closed(): boolean {
    return this.#closed;
  }

  /** Takes a RoomClient's connection. */
  accept(transport: Transport): void {
    this.server.accept(transport);
  }

  /** Call it about 60 times a second. */
  update(): void {
    const { session } = this.server;
    const [now, tick] = [this.#clock(), session.tick];
    this.#replays.update();
    if (now - this.#pingsSentAt >= PING_LIST_INTERVAL) this.#sendPings(now);
    this.server.update();
    if (session.tick > tick) this.#mindBudget(this.#clock() - now, session.tick - tick);
  }

  /** A line of chat from the room itself, as player 0. */
  announce(text: string): void {
    this.#broadcast({ type: 'chat', player: 0, name: '', text: cleanText(text, MAX_CHAT_LENGTH) });
  }

  /** Ends every connection and frees the match. */
  close(message = 'the room has closed'): void {
    this.#closed = true;
    this.server.close(message);
  }

  #broadcast(notice: RoomNotice): void {
    this.server.broadcast(notice);
  }

  #greet(player: number): void {
    if (!this.#chatAllowances.has(player))
      this.#chatAllowances.set(player, new Allowance(CHATS_PER_SECOND, CHAT_BURST));
    this.server.send(player, { type: 'room', name: this.name } satisfies RoomNotice);
  }

  #hear(player: number, request: unknown): void {
    if (!this.server.session.players.includes(player)) return;
    const { type, text, player: target } = isRecord(request) ? request : ({} as Record<string, unknown>);
    if (type === 'chat') this.#chat(player, cleanText(text, MAX_CHAT_LENGTH));
    else if (type === 'replay') this.#replays.request(player, this.#clock());
    else if (type === 'kick') this.#kick(player, target);
  }

  #chat(player: number, text: string): void {
    const name = this.server.session.state.members.find((member) => member.player === player)?.name ?? '';
    if (!this.#chatAllowances.get(player)?.take(this.#clock())) this.server.refuse(player, 'you are chatting too fast');
    else if (text) this.#broadcast({ type: 'chat', player, name, text });
  }

  #kick(player: number, target: unknown): void {
    const { state, players } = this.server.session;
    if (player !== state.host) {
      this.server.refuse(player, 'only the host can do that');
    } else if (isWhole(target) && this.#chatAllowances.has(target) && players.includes(target)) {
      this.server.kick(target, 'the host removed you from the room');
    } else {
      this.server.refuse(player, 'there is no such player');
    }
  }

  #sendPings(now: number): void {
    this.#pingsSentAt = now;
    const pings: [number, number][] = [];
    for (const player of this.server.session.players) {
      const connection = this.server.connection(player);
      if (connection) pings.push([player, connection.ping]);
    }
    this.#broadcast({ type: 'pings', pings });
  }

  #mindBudget(milliseconds: number, steps: number): void {
    const { session } = this.server;
    const slow = milliseconds > steps * this.#stepBudget && !this.#closed && session.sim.phase !== 'stopped';
    this.#slowUpdates = slow ? this.#slowUpdates + 1 : 0;
    this.#slowMilliseconds = slow ? this.#slowMilliseconds + milliseconds : 0;
    if (this.#slowUpdates < HEAVY_UPDATES || this.#slowMilliseconds < HEAVY_MILLISECONDS) return;
    this.#slowUpdates = this.#slowMilliseconds = 0;
    session.command({ type: 'stop' });
    this.announce('The match was stopped: this stadium is too heavy for the server.');
    if (++this.#heavyMatches === HEAVY_MATCHES_BEFORE_CLOSING) this.close('its matches are too heavy for the server');
  }
}
