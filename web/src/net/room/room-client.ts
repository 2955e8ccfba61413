import type { Player } from '../../index.js';
import { type FileData, readText } from '../../loaders/files/text.js';
import { NetClient, type NetClientOptions } from '../client/net-client.js';
import type { Game } from '../game/game.js';
import { CLIENT_OPTIONS, CREATE_ROOM_OPTIONS, ROOM_CLIENT_OPTIONS } from '../known-options.js';
import { checkStadiumFile, MAX_STADIUM_BYTES, readStadium } from '../match/commands.js';
import { type MatchGameTypes, matchGame, playerOf } from '../match/match-game.js';
import type { MatchSummary } from '../match/state.js';
import { cleanText, MAX_CHAT_LENGTH, MAX_NAME_LENGTH, MAX_ROOM_NAME_LENGTH } from '../match/text.js';
import { isRecord, isWhole } from '../values.js';
import { Writer } from '../wire/bytes.js';
import type { Transport } from '../wire/transport.js';
import type { Lobby, NewRoom, RoomTransport } from './lobby.js';
import type { RoomRequest } from './room-messages.js';

/** A request for a replay is made again this often until it is answered, since a busy room may turn it down. */
const ASK_AGAIN_STEPS = 180;

export interface RoomClientOptions extends Omit<NetClientOptions, 'info'> {
  /** The player's name. */
  name?: string;
  /** The room's game, if it is not `matchGame()`. */
  game?: Game<MatchGameTypes>;
}

export interface RoomClientEvents {
  /** `player` is 0 for the room itself. `name` and `text` are as typed: show them as text. */
  chat: { player: number; name: string; text: string };
}

interface Download {
  promise: Promise<Uint8Array<ArrayBuffer>>;
  resolve(replay: Uint8Array<ArrayBuffer>): void;
  reject(error: Error): void;
  askedAt: number;
  size: number | undefined;
  received: Writer;
}

/** A NetClient for a Room, with chat, pings, stadium upload and replay download. */
export class RoomClient extends NetClient<MatchGameTypes, RoomClientEvents> {
  /** For a link to share. Empty if the transport did not come from a lobby. */
  readonly roomId: string;
  #roomName = '';
  #pings = new Map<number, number>();
  #download: Download | undefined;

  /** Makes a room and enters it as its host. */
  static async create(lobby: Lobby, options: RoomClientOptions & { room?: NewRoom } = {}): Promise<RoomClient> {
    const { room } = CREATE_ROOM_OPTIONS.check(options);
    return RoomClient.#over(lobby, await lobby.create(room ?? {}), ROOM_CLIENT_OPTIONS.pick(options));
  }

  /** Enters a room, as a spectator. */
  static async join(lobby: Lobby, roomId: string, options: RoomClientOptions = {}): Promise<RoomClient> {
    return RoomClient.#over(lobby, await lobby.connect(roomId), options);
  }

  static #over(lobby: Lobby, transport: RoomTransport, options: RoomClientOptions): RoomClient {
    try {
      return new RoomClient(transport, { reconnect: () => lobby.connect(transport.roomId), ...options });
    } catch (error) {
      transport.close?.();
      throw error;
    }
  }

  constructor(transport: Transport | RoomTransport, options: RoomClientOptions = {}) {
    const { name, game = matchGame() } = ROOM_CLIENT_OPTIONS.check(options);
    super(game, transport, { ...CLIENT_OPTIONS.pick(options), info: { name: cleanText(name, MAX_NAME_LENGTH) } });
    this.roomId = 'roomId' in transport ? transport.roomId : '';
    this.on('message', ({ data }) => (data instanceof Uint8Array ? this.#takePiece(data) : this.#hear(data)));
    this.on('status', ({ reason }) => {
      if (reason) this.#endDownload(`the connection ended: ${reason.message}`);
    });
    this.on('verified', ({ tick }) => {
      const download = this.#download;
      if (download && download.size === undefined && tick - download.askedAt > ASK_AGAIN_STEPS)
        this.#askForReplay(download);
    });
  }

  get roomName(): string {
    return this.#roomName;
  }

  /** The confirmed score, clock, teams and settings. Undefined until the client is playing. */
  get summary(): MatchSummary | undefined {
    return this.confirmed?.summary;
  }

  get isHost(): boolean {
    return this.summary?.host === this.player;
  }

  /** Each connected player's round trip in milliseconds, renewed every two seconds. One who has dropped is missing. */
  get pings(): ReadonlyMap<number, number> {
    return this.#pings;
  }

  /** A player's handle in the predicted match, with their disc. By default this client's own. */
  matchPlayer(player = this.player): Player | undefined {
    const member = this.state.members.find((candidate) => candidate.player === player);
    return member && playerOf(this.sim, member);
  }

  chat(text: string): void {
    this.#ask({ type: 'chat', text: cleanText(text, MAX_CHAT_LENGTH) });
  }

  /** Removes a player from the room. For the host. */
  kick(player: number): void {
    this.#ask({ type: 'kick', player });
  }

  /** Changes to the stadium in a .hbs file. For the host. A file that the room would refuse throws here. */
  setStadium(file: FileData): void {
    // Four times the limit lets in the same text as UTF-16 or with a mark in front.
    const text = checkStadiumFile(readText(file, 'stadium', MAX_STADIUM_BYTES * 4));
    readStadium(text);
    this.command({ type: 'stadium', file: text });
  }

  /** The running match so far, or else the last one. The game goes on meanwhile, so keep calling `update`. */
  downloadReplay(): Promise<Uint8Array<ArrayBuffer>> {
    if (this.status !== 'playing') return Promise.reject(new Error(`the client is ${this.status}`));
    if (this.#download) return this.#download.promise;
    const download = { askedAt: 0, size: undefined, received: new Writer() } as Download;
    download.promise = new Promise((resolve, reject) => void Object.assign(download, { resolve, reject }));
    this.#download = download;
    this.#askForReplay(download);
    return download.promise;
  }

  #ask(request: RoomRequest): void {
    this.send(request);
  }

  #askForReplay(download: Download): void {
    download.askedAt = this.tick;
    this.#ask({ type: 'replay' });
  }

  #hear(notice: unknown): void {
    if (!isRecord(notice)) return;
    const { type, player, name, text, pings, size, reason } = notice;
    if (type === 'room') {
      this.#roomName = cleanText(name, MAX_ROOM_NAME_LENGTH);
    } else if (type === 'chat' && isWhole(player)) {
      this.enqueue('chat', { player, name: cleanText(name, MAX_NAME_LENGTH), text: cleanText(text, MAX_CHAT_LENGTH) });
    } else if (type === 'pings' && Array.isArray(pings)) {
      this.#pings = new Map(pings.filter((pair) => Array.isArray(pair) && isWhole(pair[0]) && isWhole(pair[1])));
    } else if (type === 'replay' && this.#download && isWhole(size)) {
      this.#download.size = size;
      this.#download.received.clear();
    } else if (type === 'noReplay') {
      this.#endDownload(cleanText(reason, MAX_CHAT_LENGTH));
    }
  }

  #takePiece(piece: Uint8Array): void {
    const download = this.#download;
    if (download?.size === undefined || download.received.raw(piece).length < download.size) return;
    this.#download = undefined;
    download.resolve(download.received.copy());
  }

  #endDownload(reason: string): void {
    this.#download?.reject(new Error(reason));
    this.#download = undefined;
  }
}
