import type { GameTypes } from '../game/game.js';
import type { Session } from '../game/session.js';
import { SyncError } from '../game/sync-test.js';
import { messageOf } from '../values.js';
import { type CloseReason, ToClient, type Welcome } from '../wire/messages.js';
import type { Admission, Seating } from './admission.js';
import { type Greeting, newToken } from './handshake.js';
import { Allowance, type ServerLimits } from './limits.js';
import type { Peer } from './peer.js';

/** @internal A player's place in the game, which outlives a connection. */
export interface Seat {
  readonly player: number;
  /** The secret that gets the place back. */
  readonly token: string;
  readonly admission: Admission;
  /** Of the latest connection. */
  address: string | undefined;
  peer: Peer | undefined;
  /** While there is no peer. */
  keptUntil: number;
  /** Kept here, so that connecting again does not refill them. */
  readonly requests: Allowance;
  readonly snapshots: Allowance;
}

/** @internal */
export interface SeatListener {
  /** How many count against `maxPlayers`. */
  headcount(): number;
  seated(player: number, returning: boolean): void;
  vacated(player: number, reason: CloseReason): void;
}

/** @internal Who sits where, and on which connection. */
export class Seats<T extends GameTypes> implements Seating {
  readonly byPlayer = new Map<number, Seat>();
  readonly #session: Session<T>;
  readonly #limits: ServerLimits;
  readonly #listener: SeatListener;

  constructor(session: Session<T>, limits: ServerLimits, listener: SeatListener) {
    this.#session = session;
    this.#limits = limits;
    this.#listener = listener;
  }

  /** An identity takes back only a seat that nobody is using, so a second tab is a second player. */
  reseat(peer: Peer, greeting: Greeting, identity: string | undefined): boolean {
    const isTheirs = (seat: Seat) =>
      identity === undefined
        ? seat.token === greeting.token
        : seat.admission.identity === identity && (seat.peer?.isSilent ?? true);
    const seat = [...this.byPlayer.values()].find(isTheirs);
    if (seat) this.#welcome(peer, seat, greeting, true);
    return seat !== undefined;
  }

  seat(peer: Peer, greeting: Greeting, admission: Admission): void {
    const { maxPlayers, requestsPerSecond } = this.#limits;
    if (this.#listener.headcount() >= maxPlayers) {
      peer.channel.close({ code: 'full', message: `the game is full, with ${maxPlayers} players` });
      return;
    }
    let player: number;
    try {
      player = this.#session.join(admission.info);
    } catch (error) {
      if (error instanceof SyncError) throw error;
      peer.channel.close({ code: 'refused', message: messageOf(error) });
      return;
    }
    const allowances = { requests: new Allowance(requestsPerSecond), snapshots: new Allowance(1, 2) };
    const connection = { address: undefined, peer: undefined, keptUntil: 0 };
    const seat: Seat = { player, token: newToken(), admission, ...connection, ...allowances };
    this.byPlayer.set(player, seat);
    this.#welcome(peer, seat, greeting, false);
  }

  vacate(seat: Seat, reason: CloseReason): void {
    seat.peer?.channel.close(reason);
    seat.peer = undefined;
    this.byPlayer.delete(seat.player);
    try {
      this.#session.leave(seat.player);
    } finally {
      this.#listener.vacated(seat.player, reason);
    }
  }

  #welcome(peer: Peer, seat: Seat, { since }: Greeting, returning: boolean): void {
    const { player, token } = seat;
    seat.peer?.channel.close({ code: 'replaced', message: 'the same player connected again' });
    this.#session.setInput(player, 0);
    seat.peer = peer;
    seat.address = peer.address;
    peer.seat = seat;
    peer.application = undefined;
    peer.wantsSnapshotSince = since ?? Number.POSITIVE_INFINITY;
    const { maxInputLead, maxMessageBytes, reconnectTime } = this.#limits;
    peer.sendJson(ToClient.welcome, { player, token, maxInputLead, maxMessageBytes, reconnectTime } satisfies Welcome);
    this.#listener.seated(player, returning);
  }
}
