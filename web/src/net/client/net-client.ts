import { checkFunction, checkInteger, checkRange, checkString } from '../../runtime/check.js';
import { Emitter } from '../emitter.js';
import type { Body, Game, GameTypes } from '../game/game.js';
import { Machine, type Occurrence } from '../game/machine.js';
import { Smoother, type SmoothingOptions } from '../game/smoother.js';
import type { Identity } from '../identity.js';
import { CLIENT_OPTIONS, SMOOTHING_OPTIONS } from '../known-options.js';
import { checkInput, isRecord, isWhole, messageOf } from '../values.js';
import { malformed, type Reader } from '../wire/bytes.js';
import { noTraffic, type Traffic } from '../wire/channel.js';
import { type CloseReason, identify, type Message, ToClient, ToServer, type Welcome } from '../wire/messages.js';
import { type Clock, checkTransport, realClock, type Transport } from '../wire/transport.js';
import { Attendance } from './attendance.js';
import { Ledger, type NetEvent } from './ledger.js';
import { Pace } from './pace.js';
import { type Confirmed, type Desync, Predictor } from './predictor.js';
import { Redial } from './redial.js';
import { Uplink } from './uplink.js';

/** A page that draws no frames hears no key come up. */
const KEYS_LET_GO_AFTER = 1000;

export type ClientStatus = 'connecting' | 'playing' | 'reconnecting' | 'closed';

export interface NetClientOptions {
  clock?: Clock;
  /** JSON data for the game's `join`, such as a name. Every client and replay gets it, so it must hold no secret. */
  info?: unknown;
  /** JSON data for the server's `admit`, such as a login token. Nothing else gets it. */
  credentials?: unknown;
  /** The password of a locked room. */
  password?: string;
  /** From `loadIdentity`. With it the server knows this player again, and gives back the seat that they lost. */
  identity?: Identity;
  /** An earlier client's `token`, to take over its player: after a page is reloaded, say. */
  token?: string;
  /** Opens a new connection when this one is lost. It is tried for as long as the server keeps the player's place. */
  reconnect?: () => Transport | Promise<Transport>;
  /** Steps by which local input is held back, so that less has to be guessed. Default 0. */
  inputDelay?: number;
  /** The most steps to guess ahead of the server's word; then the game waits. Default: one second's worth. */
  maxPrediction?: number;
  /** Milliseconds of silence after which the connection is lost. Default 5,000. */
  timeout?: number;
  smoothing?: SmoothingOptions;
}

export interface NetClientEvents<T extends GameTypes> {
  event: NetEvent<T['event']>;
  /** A predicted event did not happen after all. */
  cancel: NetEvent<T['event']>;
  /** `reason` comes with `reconnecting` and `closed`; with `playing`, `expired` says that this is a new player. */
  status: { status: ClientStatus; reason?: CloseReason };
  /** The server's checksum equals this client's. */
  verified: { tick: number; checksum: number };
  /** It does not. The client has asked for a snapshot. */
  desync: Desync;
  /** That snapshot has come. */
  recovered: { tick: number };
  /** The server turned down a command or message. */
  refused: { message: string };
  /** From `server.send`: JSON data or bytes. */
  message: { data: unknown };
}

/** Plays a game that a NetServer runs. It guesses ahead so that keys act at once, and mends its guesses. */
export class NetClient<T extends GameTypes, Events = unknown> extends Emitter<NetClientEvents<T> & Events> {
  readonly traffic: Readonly<Traffic> = noTraffic();
  readonly #options: NetClientOptions;
  readonly #clock: Clock;
  readonly #inputDelay: number;
  readonly #maxPrediction: number;
  readonly #machine: Machine<T>;
  readonly #ledger: Ledger<T['event']>;
  readonly #predictor: Predictor<T>;
  readonly #smoother: Smoother;
  readonly #pace: Pace;
  readonly #attendance: Attendance;
  #uplink: Uplink | undefined;
  #redial: Redial | undefined;
  #welcome: Welcome | undefined;
  #status: ClientStatus = 'connecting';
  /** For the next `playing` status. */
  #expiry: CloseReason | undefined;
  /** Commands and messages from while there was no connection. */
  readonly #unsent: [kind: number, value: unknown][] = [];
  #input = 0;
  #sentInput = 0;
  /** An input that came and went between two steps, and gets one step all the same. */
  #tap: number | undefined;
  #updatedAt: number;
  #updating = false;

  constructor(game: Game<T>, transport: Transport, options: NetClientOptions = {}) {
    super();
    SMOOTHING_OPTIONS.check(CLIENT_OPTIONS.check(options).smoothing);
    checkTransport(transport);
    checkRange('timeout', options.timeout ?? 1, 1, Number.POSITIVE_INFINITY);
    checkString('password', options.password ?? '');
    if (options.identity !== undefined) checkFunction('identity.sign', options.identity?.sign);
    this.#options = options;
    this.#clock = options.clock ?? realClock;
    this.#inputDelay = checkInteger('inputDelay', options.inputDelay ?? 0, 0, 30);
    this.#machine = new Machine(game);
    this.#maxPrediction = checkInteger('maxPrediction', options.maxPrediction ?? game.tickRate, 1, 600);
    this.#smoother = new Smoother(this.#machine, options.smoothing);
    this.#pace = new Pace(game.tickRate, this.#inputDelay);
    this.#ledger = new Ledger((type, event) => this.#tell(type, event));
    this.#predictor = new Predictor(this.#machine, this.#ledger, {
      verified: (tick, checksum) => this.#tell('verified', { tick, checksum }),
      diverged: (desync) => {
        this.#uplink?.askForSnapshot(desync.tick, this.#ledger.verifiedTick);
        this.#tell('desync', desync);
      },
    });
    this.#updatedAt = this.#clock();
    this.#attendance = new Attendance(this.#clock, () => this.update());
    this.#connect(transport);
    if (!options.clock) this.#attendance.watch();
  }

  get status(): ClientStatus {
    return this.#status;
  }

  /** This client's player, or 0 until the server has answered. */
  get player(): number {
    return this.#welcome?.player ?? 0;
  }

  /** The secret with which another client can take this player over. */
  get token(): string | undefined {
    return this.#welcome?.token;
  }

  /** The predicted simulation, to read and draw. It is the same object for the client's whole life. */
  get sim(): T['sim'] {
    return this.#machine.sim;
  }

  /** The predicted state of the game, to read. */
  get state(): T['state'] {
    return this.#machine.state;
  }

  /** The predicted tick. */
  get tick(): number {
    return this.#machine.tick;
  }

  /** What is certain. Undefined until the first snapshot. */
  get confirmed(): Confirmed<T['summary']> | undefined {
    return this.#predictor.confirmed;
  }

  /** The round trip in milliseconds. */
  get ping(): number {
    return Math.round(this.#uplink?.channel.roundTrip ?? 0);
  }

  /** Where to draw each of the game's bodies: x, y, between steps and with corrections smoothed. */
  get positions(): Float64Array {
    return this.#smoother.positions;
  }

  /** Where to draw one body. */
  positionOf(body: Body): { x: number; y: number } {
    return this.#smoother.positionOf(body);
  }

  /** The key that `play.spawn` gave it: the name for its sprite, since a correction may change its id and handle. */
  keyOf(thing: { readonly id: number }): string | undefined {
    return this.#machine.keyOf(thing);
  }

  /** @internal Milliseconds since the page last called `update`. */
  protected get absence(): number {
    return this.#attendance.absence;
  }

  /** Sets the 32 bits that this player holds from the next step on. They are let go while the page draws no frames. */
  setInput(input: number): void {
    const bits = checkInput(input);
    if (bits === this.#sentInput && bits !== this.#input) this.#tap = this.#input;
    this.#input = bits;
  }

  /** Asks the server to run a command. It is not predicted: it takes effect when it comes back, or is `refused`. */
  command(command: T['command']): void {
    this.#request(ToServer.command, command);
  }

  /** Sends JSON data to the server's `message` listeners. It is no part of the game. */
  send(data: unknown): void {
    this.#request(ToServer.message, data);
  }

  /** Reads what has arrived, rolls back, predicts up to now, sends, and calls listeners. Call it once a frame. */
  update(): void {
    if (this.#updating) return;
    this.#updating = true;
    try {
      const now = this.#clock();
      const elapsed = Math.max(0, now - this.#updatedAt);
      this.#updatedAt = now;
      this.#attendance.updating(now);
      this.#receive();
      this.#smoother.fade(elapsed);
      if (this.#status === 'playing') this.#advance(now, elapsed);
      this.#uplink?.channel.flush(now);
      this.#mindConnection(now);
    } finally {
      this.#updating = false;
    }
    this.deliver();
  }

  /** Leaves the game for good. `sim` can still be read. */
  close(): void {
    this.#finish({ code: 'left', message: 'the player left' });
    this.deliver();
  }

  /** Leaves, and frees the simulation. */
  dispose(): void {
    this.close();
    this.sim.dispose?.();
  }

  get #isHidden(): boolean {
    return this.#attendance.absence > KEYS_LET_GO_AFTER;
  }

  #tell<K extends keyof NetClientEvents<T>>(type: K, event: NetClientEvents<T>[K]): void {
    (this as Emitter<NetClientEvents<T>>).enqueue(type, event);
  }

  #request(kind: number, value: unknown): void {
    if (this.#uplink?.welcome) this.#uplink.sendJson(kind, value);
    else if (this.#status !== 'closed') this.#unsent.push([kind, value]);
  }

  #connect(transport: Transport): Uplink {
    const { info, credentials, password, identity, timeout = 5000 } = this.#options;
    const token = this.token ?? this.#options.token;
    const since = this.confirmed ? this.#ledger.verifiedTick : undefined;
    const hello = {
      ...identify(this.#machine.game),
      info,
      token,
      since,
      credentials,
      password,
      key: identity?.publicKey,
    };
    this.#sentInput = 0;
    this.#uplink = new Uplink(transport, hello, {
      clock: this.#clock,
      traffic: this.traffic,
      timeout,
      onPong: (sentAt, gameTime) => this.#pace.measure(sentAt, gameTime),
      afterNews: () => this.#attendance.wake(this.#status !== 'playing' || this.#uplink?.channel.closed !== undefined),
    });
    return this.#uplink;
  }

  #receive(): void {
    const uplink = this.#uplink;
    if (!uplink) return;
    const predictedTick = this.#machine.tick;
    const wasPlaying = this.#status === 'playing';
    try {
      for (let message = uplink.channel.read(); message; message = uplink.channel.read()) this.#handle(uplink, message);
      if (!this.#predictor.settle()) return;
    } catch (error) {
      uplink.channel.reject(error);
      return;
    }
    const confirmedTick = this.#machine.tick;
    if (wasPlaying && predictedTick >= confirmedTick && predictedTick <= confirmedTick + this.#maxPrediction) {
      while (this.#predictor.running && this.#machine.tick < predictedTick) this.#predictor.predict();
      this.#smoother.corrected();
    } else {
      this.#pace.time = confirmedTick;
      this.#smoother.jumped();
    }
  }

  #handle(uplink: Uplink, { kind, body }: Message): void {
    if (kind === ToClient.welcome) this.#beWelcomed(uplink, body);
    else if (kind === ToClient.challenge && !uplink.welcome) this.#prove(uplink, String(body.json()));
    else if (!uplink.welcome) throw malformed('the first message must be a welcome');
    else if (kind === ToClient.frames) this.#predictor.confirm(body);
    else if (kind === ToClient.consumed) this.#predictor.consumed(body.uint());
    else if (kind === ToClient.snapshot) this.#restore(body);
    else if (kind === ToClient.message) this.#tell('message', { data: body.json() });
    else if (kind === ToClient.bytes) this.#tell('message', { data: body.raw().slice() });
    else if (kind === ToClient.refused) this.#tell('refused', { message: String(body.json()) });
    else throw malformed(`a message of kind ${kind} is not expected`);
  }

  #prove(uplink: Uplink, challenge: string): void {
    const { identity } = this.#options;
    if (!identity) throw malformed('a challenge came to a client that has no identity');
    void identity
      .sign(challenge)
      .then(
        (signature) => uplink.channel.write(ToServer.proof, signature),
        (error) => uplink.channel.close({ code: 'refused', message: `the identity cannot sign: ${messageOf(error)}` }),
      )
      .then(() => this.#attendance.wake(true));
  }

  #beWelcomed(uplink: Uplink, body: Reader): void {
    const claimed = this.token ?? this.#options.token;
    this.#welcome = uplink.readWelcome(body);
    if (claimed !== undefined && claimed !== this.token) {
      this.#expiry = { code: 'expired', message: 'the earlier seat was no longer kept, so this is a new player' };
    }
    this.#predictor.player = this.player;
    for (const [kind, value] of this.#unsent.splice(0)) {
      try {
        uplink.sendJson(kind, value);
      } catch (error) {
        this.#tell('refused', { message: messageOf(error) });
      }
    }
  }

  #restore(body: Reader): void {
    const missed = body.json();
    const isOccurrence = (item: unknown) => isRecord(item) && isWhole(item.tick) && isRecord(item.event);
    if (!Array.isArray(missed) || !missed.every(isOccurrence)) throw malformed("a snapshot's events are malformed");
    this.#predictor.restore(body.raw(), missed as Occurrence<T['event']>[]);
    this.#redial = undefined;
    if (this.#status === 'playing') this.#tell('recovered', { tick: this.tick });
    else this.#become('playing', this.#expiry);
    this.#expiry = undefined;
  }

  #advance(now: number, elapsed: number): void {
    const [machine, predictor, pace] = [this.#machine, this.#predictor, this.#pace];
    if (!predictor.confirmed || !this.#welcome) return;
    const reach = Math.min(this.#maxPrediction, this.#welcome.maxInputLead - this.#inputDelay);
    pace.advance(now, elapsed, machine.tick, predictor.confirmed.tick + reach);
    // The small term keeps a clock that advances by exactly one step from rounding to none and then two.
    const target = Math.floor(pace.time + 1e-6);
    // With updates so far apart, no step may be due.
    if (this.#isHidden && predictor.running) this.#sendInput();
    while (predictor.running && machine.tick < target) {
      this.#sendInput();
      predictor.predict();
      this.#smoother.stepped();
    }
    this.#smoother.fraction = Math.max(0, pace.time - target);
  }

  #sendInput(): void {
    const input = this.#isHidden ? 0 : (this.#tap ?? this.#input);
    this.#tap = undefined;
    if (input === this.#sentInput || !this.#uplink) return;
    this.#sentInput = input;
    this.#predictor.pending.push({ tick: this.#uplink.sendInput(this.tick + this.#inputDelay, input), input });
  }

  #mindConnection(now: number): void {
    const reason = this.#uplink?.channel.closed;
    if (reason) {
      const { reconnect } = this.#options;
      if (reason.code !== 'lost' || !reconnect || !this.#welcome) {
        this.#finish(reason);
        return;
      }
      this.#uplink = undefined;
      this.#predictor.halt();
      this.#redial ??= new Redial(reconnect, now + this.#welcome.reconnectTime, () => this.#attendance.wake(true));
      this.#become('reconnecting', reason);
    }
    if (this.#uplink || !this.#redial) return;
    const transport = this.#redial.poll(now, this.#attendance.standingIn);
    if (transport) this.#connect(transport).channel.flush(now);
    else if (this.#redial.failure) this.#finish(this.#redial.failure);
  }

  #finish(reason: CloseReason): void {
    this.#uplink?.channel.close(reason);
    this.#redial?.cancel();
    this.#attendance.stop();
    this.#uplink = this.#redial = undefined;
    this.#predictor.dispose();
    this.#become('closed', reason);
  }

  #become(status: ClientStatus, reason?: CloseReason): void {
    if (status === this.#status) return;
    this.#status = status;
    this.#tell('status', reason ? { status, reason } : { status });
  }
}
