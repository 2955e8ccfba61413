import type { GameTypes } from '../game/game.js';
import { Recorder } from '../replay/recorder.js';
import { Allowance } from '../server/limits.js';
import type { NetServer } from '../server/net-server.js';
import { MAX_ROOM_REPLAY_BYTES, type PastMatch, type RoomNotice } from './room-messages.js';

/** Pieces share the stream with the game's frames, so only a few are let ahead of them. */
const PIECE_BYTES = 8 * 1024;
const MAX_BACKLOG_BYTES = 32 * 1024;
const MAX_PAST_MATCHES = 5;

/** Records a room's game, keeps its last few matches, and hands them to those who ask. */
export class ReplayDesk<T extends GameTypes> {
  readonly #server: NetServer<T>;
  readonly #roomName: string;
  /** For each player, the part that is still to be sent. */
  readonly #downloads = new Map<number, Uint8Array>();
  /** Bytes of replay that the room will put together for all its players. */
  readonly #allowance = new Allowance(MAX_ROOM_REPLAY_BYTES / 4, MAX_ROOM_REPLAY_BYTES * 4);
  readonly #past: { match: PastMatch; replay: Uint8Array }[] = [];
  #lastSize = 0;
  #recorder: Recorder<T> | undefined;

  constructor(server: NetServer<T>, roomName: string) {
    this.#server = server;
    this.#roomName = roomName;
    for (const type of ['drop', 'rejoin', 'leave'] as const)
      server.on(type, ({ player }) => this.#downloads.delete(player));
  }

  get past(): PastMatch[] {
    return this.#past.map(({ match }) => match);
  }

  record(): void {
    this.#recorder?.stop();
    const meta = { room: this.#roomName };
    this.#recorder = new Recorder(this.#server.session, { maxBytes: MAX_ROOM_REPLAY_BYTES, meta });
  }

  mark(data: unknown): void {
    this.#recorder?.mark(data);
  }

  finish(match: Omit<PastMatch, 'id'>): void {
    if (!this.#recorder) return;
    const past = this.#past;
    this.#recorder.stop();
    past.push({ match: { id: (past.at(-1)?.match.id ?? 0) + 1, ...match }, replay: this.#recorder.save() });
    this.#recorder = undefined;
    this.#server.verify();
    const bytes = () => past.reduce((sum, { replay }) => sum + replay.length, 0);
    while (past.length > MAX_PAST_MATCHES || (past.length > 1 && bytes() > MAX_ROOM_REPLAY_BYTES)) past.shift();
  }

  request(player: number, id: unknown, now: number): void {
    const tell = (notice: RoomNotice) => this.#server.send(player, notice);
    if (this.#downloads.has(player)) return;
    if (!this.#allowance.take(now, this.#lastSize)) {
      tell({ type: 'noReplay', reason: 'the room is busy sending replays; try again in a moment' });
      return;
    }
    const replay = id === undefined ? this.#latest() : this.#past.find(({ match }) => match.id === id)?.replay;
    if (replay) {
      this.#lastSize = Math.min(replay.length, MAX_ROOM_REPLAY_BYTES * 2);
      tell({ type: 'replay', size: replay.length });
      this.#downloads.set(player, replay);
    } else {
      tell({ type: 'noReplay', reason: id === undefined ? 'no match has been played yet' : 'there is no such replay' });
    }
  }

  update(): void {
    for (const [player, rest] of this.#downloads) {
      if ((this.#server.connection(player)?.backlog ?? 0) > MAX_BACKLOG_BYTES) continue;
      this.#server.send(player, rest.subarray(0, PIECE_BYTES));
      if (rest.length > PIECE_BYTES) this.#downloads.set(player, rest.subarray(PIECE_BYTES));
      else this.#downloads.delete(player);
    }
  }

  #latest(): Uint8Array | undefined {
    if (!this.#recorder) return this.#past.at(-1)?.replay;
    this.#server.verify();
    return this.#recorder.save();
  }
}
