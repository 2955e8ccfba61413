import { checkFunction, checkInteger, checkRange } from '../../runtime/check.js';
import { CaromError } from '../../runtime/errors.js';
import { Emitter } from '../emitter.js';
import type { Game, GameTypes } from '../game/game.js';
import { Session, type SessionOptions } from '../game/session.js';
import { SyncError } from '../game/sync-test.js';
import { SERVER_OPTIONS, SESSION_OPTIONS } from '../known-options.js';
import { messageOf } from '../values.js';
import { malformed } from '../wire/bytes.js';
import { noTraffic, type Traffic } from '../wire/channel.js';
import { type CloseReason, type Message, ToClient, ToServer } from '../wire/messages.js';
import { type Clock, checkTransport, realClock, type Transport } from '../wire/transport.js';
import { type Admission, type Admit, type Applicant, Application } from './admission.js';
import { Broadcast } from './broadcast.js';
import { readHello } from './handshake.js';
import { Allowance, resolveLimits, type ServerLimits } from './limits.js';
import { Peer } from './peer.js';
import { type Seat, Seats } from './seats.js';

/** After a longer stall the game loses the time, rather than racing through it. */
const MAX_CATCH_UP_SECONDS = 0.5;
/** With nothing to report but time passing, frames go out this often. */
const IDLE_SENDS_PER_SECOND = 10;
/** Connections that have not said hello yet. */
const MAX_STRANGERS = 32;

export interface NetServerOptions extends SessionOptions {
  clock?: Clock;
  /** The most packets of frames that a client gets in a second. Default 30. */
  sendRate?: number;
  /** Steps between checksums. Default 30. */
  checksumInterval?: number;
  limits?: Partial<ServerLimits>;
  /** Decides who gets a seat. One who comes back to a seat of their own is not asked again. */
  admit?: Admit<Applicant, Admission>;
}

/** @internal What a Room adds to its server. */
export interface Steward<Command> {
  /** After what has arrived is read and reported, and before the steps. */
  settle(): void;
  beforeStep(): void;
  isAdmin(player: number): boolean;
  /** At once, ahead of the event. */
  seated(player: number): void;
  /** Milliseconds for which the seat of a player who has just dropped is kept. */
  patience(player: number): number;
  /** Sees a player's command once the game allows it. It may throw to refuse it, or have it wait for a promise. */
  vet(command: Command, player: number): Promise<void> | undefined;
}

export interface NetServerEvents<T extends GameTypes> {
  join: { player: number };
  /** The connection is lost. The player's input is 0, and their place is kept for `reconnectTime`. */
  drop: { player: number };
  rejoin: { player: number };
  leave: { player: number; reason: CloseReason };
  /** From `client.send`: unchecked JSON data. */
  message: { player: number; data: unknown };
  /** A client reported a checksum that differs. It is sent a snapshot. */
  desync: { player: number; tick: number };
  event: T['event'] & { tick: number };
}

/** Runs the true game, and tells every client what happened in which order. It trusts none of them. */
export class NetServer<T extends GameTypes> extends Emitter<NetServerEvents<T>> {
  /** The true game. Change it only by its methods; do not step it. A player joined here is yours to move, as a bot. */
  readonly session: Session<T>;
  readonly limits: Readonly<ServerLimits>;
  /** The total of all connections. */
  readonly traffic: Readonly<Traffic> = noTraffic();
  /** @internal */
  steward: Steward<T['command']> | undefined;
  readonly #clock: Clock;
  readonly #admit: NetServerOptions['admit'];
  readonly #stepsPerSend: number;
  readonly #checksumInterval: number;
  readonly #commandTime: Allowance;
  readonly #broadcast = new Broadcast();
  readonly #peers = new Set<Peer>();
  readonly #seating: Seats<T>;
  readonly #seats: Map<number, Seat>;
  /** The time at which the game was at tick 0. */
  #origin: number;
  #closed = false;

  constructor(game: Game<T>, options: NetServerOptions = {}) {
    super();
    SERVER_OPTIONS.check(options);
    this.limits = resolveLimits(options.limits);
    this.#commandTime = new Allowance(this.limits.commandTimePerSecond, this.limits.commandTimePerSecond * 20);
    this.#checksumInterval = checkInteger('checksumInterval', options.checksumInterval ?? 30, 1, 3600);
    const sendRate = checkRange('sendRate', options.sendRate ?? 30, 1, 240);
    this.#clock = options.clock ?? realClock;
    this.#admit = options.admit && checkFunction('admit', options.admit);
    this.session = new Session(game, SESSION_OPTIONS.pick(options));
    this.#seating = new Seats(this.session, this.limits, {
      // A room's bots take no place from a person.
      headcount: () => (this.steward ? this.#seats.size : this.session.players.length),
      seated: (player, returning) => {
        this.steward?.seated(player);
        this.enqueue(returning ? 'rejoin' : 'join', { player });
      },
      vacated: (player, reason) => this.enqueue('leave', { player, reason }),
    });
    this.#seats = this.#seating.byPlayer;
    this.#stepsPerSend = Math.max(1, Math.round(game.tickRate / sendRate));
    this.session.observers.add(this.#broadcast);
    this.session.on('event', (event) => this.enqueue('event', event));
    this.#origin = this.#clock();
  }

  /** Takes a new connection. It becomes a player once its client has said hello. `address` is for `admit`. */
  accept(transport: Transport, address?: string): void {
    checkTransport(transport);
    const gameTime = (now: number) => now - this.#origin;
    const peer = new Peer(transport, address, this.limits, { clock: this.#clock, traffic: this.traffic, gameTime });
    if (this.#closed) peer.channel.close({ code: 'shutdown', message: 'the game is over' });
    else if ([...this.#peers].filter((other) => !other.seat).length < MAX_STRANGERS) this.#peers.add(peer);
    else peer.channel.close({ code: 'lost', message: 'too many clients are connecting at once' });
  }

  /** Reads what has arrived, takes the steps that are due, sends, and calls listeners. Call it about once a step. */
  update(): void {
    if (this.#closed) return;
    const now = this.#clock();
    for (const peer of this.#peers) while (!this.#closed && this.#listenTo(peer, now)) this.deliver();
    for (const seat of this.#seats.values()) {
      if (seat.peer || now < seat.keptUntil) continue;
      this.#seating.vacate(seat, { code: 'lost', message: 'the player did not come back' });
    }
    if (this.steward) {
      this.deliver();
      if (this.#closed) return;
      this.steward.settle();
    }
    this.#catchUp(now);
    const { steps, eventful } = this.#broadcast;
    if (steps >= this.#stepsPerSend && (eventful || steps * IDLE_SENDS_PER_SECOND >= this.session.game.tickRate)) {
      this.#sendFrames();
    }
    for (const peer of this.#peers) {
      if (peer.wantsSnapshotSince !== undefined && peer.seat?.snapshots.take(now)) this.#sendSnapshot(peer);
      peer.flush(now);
    }
    this.deliver();
  }

  /** Sends JSON data, or bytes, to one player. It is no part of the game or its replay. */
  send(player: number, data: unknown): void {
    const peer = this.#seats.get(player)?.peer;
    if (data instanceof Uint8Array) peer?.channel.write(ToClient.bytes, data);
    else peer?.sendJson(ToClient.message, data);
  }

  /** Like `send`, to every player. */
  broadcast(data: unknown): void {
    for (const player of this.#seats.keys()) this.send(player, data);
  }

  /** Gives a player's client a `refused` event. */
  refuse(player: number, message: string): void {
    this.#seats.get(player)?.peer?.sendJson(ToClient.refused, message);
  }

  /** A player's round trip in milliseconds and unacknowledged bytes, or undefined if they are not connected. */
  connection(player: number): { ping: number; backlog: number } | undefined {
    const channel = this.#seats.get(player)?.peer?.channel;
    return channel && { ping: Math.round(channel.roundTrip), backlog: channel.backlog };
  }

  /** Who a player is, by their key pair or by `admit`. No client is told. */
  identity(player: number): string | undefined {
    return this.#seats.get(player)?.admission.identity;
  }

  /** @internal */
  seat(player: number): Seat | undefined {
    return this.#seats.get(player);
  }

  /** Has every client compare its checksum at this very point, ahead of anything sent later. */
  verify(): void {
    this.#broadcast.checksum(this.session.checksum());
    this.#sendFrames();
  }

  /** Removes a player for good. */
  kick(player: number, message = 'removed from the game'): void {
    this.expel(player, { code: 'kicked', message });
  }

  /** @internal */
  expel(player: number, reason: CloseReason): void {
    const seat = this.#seats.get(player);
    if (!seat) throw new CaromError('bad-argument', `there is no client with player ${player}`);
    this.#seating.vacate(seat, reason);
  }

  /** Ends every connection and frees the simulation. */
  close(message = 'the game is over'): void {
    if (this.#closed) return;
    this.#closed = true;
    for (const peer of this.#peers) peer.channel.close({ code: 'shutdown', message });
    this.#peers.clear();
    this.#seats.clear();
    this.session.dispose();
  }

  #catchUp(now: number): void {
    const { session } = this;
    const { tickRate } = session.game;
    // The small term keeps a clock that advances by exactly one step from rounding to none and then two.
    let due = Math.floor(((now - this.#origin) * tickRate) / 1000 + 1e-6) - session.tick;
    const lost = due - Math.ceil(tickRate * MAX_CATCH_UP_SECONDS);
    if (lost > 0) {
      this.#origin += (lost * 1000) / tickRate;
      due -= lost;
    }
    for (; due > 0; due--) {
      this.steward?.beforeStep();
      for (const { peer, player } of this.#seats.values()) {
        const input = peer?.takeInput(session.tick, session.machine.input(player));
        if (input !== undefined) session.setInput(player, input);
      }
      session.step();
      if (session.tick % this.#checksumInterval === 0) this.#broadcast.checksum(session.checksum());
    }
  }

  #sendFrames(): void {
    const journal = this.#broadcast.take();
    if (journal.length > 0) for (const { peer } of this.#seats.values()) peer?.sendFrames(journal);
  }

  #sendSnapshot(peer: Peer): void {
    this.#sendFrames();
    const missed = this.#broadcast.eventsAfter(peer.wantsSnapshotSince ?? Number.POSITIVE_INFINITY);
    peer.sendSnapshot(this.session.machine.snapshot(), missed);
  }

  /** Returns true if it stopped for a steward to hear the news, so that requests and commands keep their order. */
  #listenTo(peer: Peer, now: number): boolean {
    const { channel } = peer;
    try {
      while (!channel.closed) {
        const message = peer.resume() ? channel.read() : undefined;
        if (message) this.#handle(peer, message, now);
        else if (!channel.closed) return false;
        if (this.steward && message?.kind !== ToServer.input && !channel.closed) return true;
      }
    } catch (error) {
      if (error instanceof SyncError) throw error;
      channel.reject(error);
    }
    this.#peers.delete(peer);
    const { seat } = peer;
    if (seat?.peer !== peer || !channel.closed) return false;
    if (channel.closed.code !== 'lost') {
      this.#seating.vacate(seat, channel.closed);
      return false;
    }
    seat.peer = undefined;
    seat.keptUntil = now + (this.steward?.patience(seat.player) ?? this.limits.reconnectTime);
    this.session.setInput(seat.player, 0);
    this.enqueue('drop', { player: seat.player });
    return false;
  }

  #handle(peer: Peer, { kind, body }: Message, now: number): void {
    const { seat } = peer;
    if (!seat) {
      this.#receiveStranger(peer, { kind, body });
    } else if (kind === ToServer.input) {
      peer.queueInput(body, this.session.tick);
    } else if (kind === ToServer.resync) {
      const [tick, since] = [body.uint(), body.uint()];
      if (peer.wantsSnapshotSince === undefined) this.enqueue('desync', { player: seat.player, tick });
      peer.wantsSnapshotSince = since;
    } else if (kind !== ToServer.command && kind !== ToServer.message) {
      throw malformed(`a message of kind ${kind} is not expected`);
    } else if (!seat.requests.take(now)) {
      this.refuse(seat.player, `more than ${this.limits.requestsPerSecond} requests a second`);
    } else if (kind === ToServer.command) {
      this.#obey(peer, seat.player, body.json());
    } else {
      this.enqueue('message', { player: seat.player, data: body.json() });
    }
  }

  #receiveStranger(peer: Peer, message: Message): void {
    if (peer.application) {
      peer.application.hear(message);
      return;
    }
    if (message.kind !== ToServer.hello) throw malformed('the first message must be a hello');
    const greeting = readHello(message.body, this.session.game, this.limits);
    if ('code' in greeting) {
      peer.channel.close(greeting);
      return;
    }
    peer.application = new Application(peer, greeting, this.#seating, this.#admit);
    peer.application.begin();
  }

  #obey(peer: Peer, player: number, request: unknown, isVetted = false): void {
    const { game, machine } = this.session;
    const startedAt = this.#clock();
    const refuse = (error: unknown) => this.refuse(player, messageOf(error).slice(0, 500));
    try {
      if (!this.#commandTime.take(startedAt, 0))
        throw new Error('the server is busy with earlier commands; wait a moment');
      if (!game.allow) throw new Error('this game takes no commands from players');
      const command = game.allow(machine, request, player, this.steward?.isAdmin(player));
      const preparing = isVetted ? undefined : this.steward?.vet(command, player);
      // Asked afresh after the wait, in which they may have lost the right.
      if (preparing) peer.waitFor(preparing, () => this.#obey(peer, player, request, true), refuse);
      else this.session.command(command, player);
    } catch (error) {
      if (error instanceof SyncError) throw error;
      refuse(error);
    }
    this.#commandTime.charge(this.#clock() - startedAt);
  }
}
