import { checkInteger, refuse } from '../../runtime/check.js';
import { GAME_OPTIONS } from '../known-options.js';

/** A state that a simulation can go back to. */
export interface SimulationCheckpoint {
  dispose?(): void;
}

/** All that `carom/net` asks of a simulation. DiscWorld, Match and World have it; so may a class of your own. */
export interface Simulated {
  step(): void;
  snapshot(): Uint8Array;
  restore(snapshot: Uint8Array): void;
  checkpoint(reuse?: SimulationCheckpoint): SimulationCheckpoint;
  rewind(checkpoint: SimulationCheckpoint): void;
  checksum(): number;
  dispose?(): void;
}

/** Something whose drawn position is smoothed. */
export interface Body {
  readonly id: number;
  readonly x: number;
  readonly y: number;
}

/** Plain JSON data. It names things by id, because handles do not cross the network. */
export interface GameEvent {
  readonly type: string;
}

/** What a game's rules see. They may read and change this and nothing else. */
export interface Play<Sim, State, Event> {
  readonly sim: Sim;
  /** The game's own state, as plain JSON data. A rollback replaces the object, so do not keep it. */
  readonly state: State;
  /** Steps taken so far. */
  readonly tick: number;
  /** Ids, in the order of joining. */
  readonly players: readonly number[];
  /** The 32 bits that a player holds now. */
  input(player: number): number;
  /** Reports an event. It cannot change the game. */
  emit(event: Event): void;
  /** The next number from 0 up to 1 of the game's seeded sequence, which rolls back and replays. */
  random(): number;
  /**
   * Gives a new thing a key that a rollback does not change, as it may the id: `kind:owner:n`, for the nth of that kind
   * from that player (0, the default, is the game itself). It lasts until the thing is removed. Returns the thing.
   */
  spawn<Thing extends { readonly id: number }>(thing: Thing, kind: string, owner?: number): Thing;
  /** The key that `spawn` gave it. */
  keyOf(thing: { readonly id: number }): string | undefined;
  /** The id that the thing with this key has now. */
  idOf(key: string): number | undefined;
}

/** A game's rules. The server, each client and each replay run the same ones. */
export interface GameRules<Sim, State, Command, Event, Summary> {
  /** A client or replay of another name is refused. */
  readonly name: string;
  /** Raise it when a change to the rules changes results. Default 1. */
  readonly version?: number;
  /** Steps a second. Default 60. */
  readonly tickRate?: number;
  /** Where `play.random()` starts, up to 2^32 - 1. Default: 0, and in a Room a new one for each room. */
  readonly seed?: number;
  /** The simulation as the game begins. Clients restore the server's snapshot into theirs. */
  create(): Sim;
  /** The game's own state as it begins. */
  state?(sim: Sim): State;
  /** Runs once for each simulation: the place for `sim.on(...)` and `onKick`. It must not change the state. */
  setup?(play: Play<Sim, State, Event>): void;
  /** `info` is what the client sent, unchecked; every client and replay gets it too. Throw to turn the player away. */
  join?(play: Play<Sim, State, Event>, player: number, info: unknown): void;
  /** If it throws, the player has left all the same, and what it changed stays. */
  leave?(play: Play<Sim, State, Event>, player: number): void;
  /**
   * Runs on the server alone, on the unchecked value that a player sent. Returns the command to run, or throws to
   * refuse it. Without this, only the server can give commands. In a Room, `admin` says whether they are its host or an
   * admin.
   */
  allow?(play: Play<Sim, State, Event>, request: unknown, player: number, admin?: boolean): Command;
  /** `player` is 0 for the server. If it throws, the command is undone and refused. */
  command?(play: Play<Sim, State, Event>, command: Command, player: number): void;
  /** Applies the inputs and steps the simulation. By default it only steps. */
  step?(play: Play<Sim, State, Event>): void;
  /** What a client shows that must never be a guess, such as the score: `client.confirmed.summary`. */
  summarize?(play: Play<Sim, State, Event>): Summary;
  /** The input that a Room's bot holds in the next step. It runs on the server alone, and must change nothing. */
  bot?(play: Play<Sim, State, Event>, player: number): number;
  /** What to smooth. Default: the simulation's discs or entities. */
  bodies?(sim: Sim): readonly Body[];
  /** Sees the state in each snapshot and replay before it is used, and throws if it has the wrong shape. */
  checkState?(state: unknown): void;
  /** @internal Marks a new command, so that it may mean more than the same one does in an older replay. */
  stamp?(command: Command): Command;
}

/** The types of one game, in a bundle. */
export interface GameTypes {
  sim: Simulated;
  state: unknown;
  command: unknown;
  event: GameEvent;
  summary: unknown;
}

/** What `defineGame` returns. */
export interface Game<T extends GameTypes = GameTypes>
  extends GameRules<T['sim'], T['state'], T['command'], T['event'], T['summary']> {
  readonly version: number;
  readonly tickRate: number;
}

/** The types of a game, as in `RoomClient<TypesOf<typeof brawl>>`. */
export type TypesOf<G> = G extends Game<infer T> ? T : never;

/** Checks a game's rules and fills in their defaults. */
export function defineGame<
  Sim extends Simulated,
  State = null,
  Command = unknown,
  Event extends GameEvent = GameEvent & Record<string, unknown>,
  Summary = undefined,
>(
  rules: GameRules<Sim, State, Command, Event, Summary>,
): Game<{ sim: Sim; state: State; command: Command; event: Event; summary: Summary }> {
  GAME_OPTIONS.check(rules);
  if (typeof rules?.name !== 'string') refuse("a game's name", 'a string', rules?.name);
  if (typeof rules.create !== 'function') refuse("a game's create", 'a function', rules.create);
  checkInteger("a game's seed", rules.seed ?? 0, 0, 2 ** 32 - 1);
  const version = checkInteger("a game's version", rules.version ?? 1, 0, 2 ** 31);
  return { ...rules, version, tickRate: checkInteger("a game's tickRate", rules.tickRate ?? 60, 1, 240) };
}
