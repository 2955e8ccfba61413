import { checkInteger, refuse } from '../../runtime/check.js';
import { GAME_OPTIONS } from '../known-options.js';

/** A state that a simulation can go back to. */
export interface SimulationCheckpoint {
  dispose?(): void;
}

/** All that `carom/net` asks of a simulation. DiscWorld, Match and BoxWorld have it; so may a class of your own. */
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
}

/** A game's rules. The server, each client and each replay run the same ones. */
export interface GameRules<Sim, State, Command, Event, Summary> {
  /** A client or replay of another name is refused. */
  readonly name: string;
  /** Raise it when a change to the rules changes results. Default 1. */
  readonly version?: number;
  /** Steps a second. Default 60. */
  readonly tickRate?: number;
  /** The simulation as the game begins. Clients restore the server's snapshot into theirs. */
  create(): Sim;
  /** The game's own state as it begins. */
  state?(sim: Sim): State;
  /** Runs once for each simulation: the place for `sim.on(...)` and `onKick`. It must not change the state. */
  setup?(play: Play<Sim, State, Event>): void;
  /** `info` is what the client sent, unchecked. Throw to turn the player away. */
  join?(play: Play<Sim, State, Event>, player: number, info: unknown): void;
  leave?(play: Play<Sim, State, Event>, player: number): void;
  /**
   * Runs on the server alone, on the unchecked value that a player sent. Returns the command to run, or throws to
   * refuse it. Without this, only the server can give commands.
   */
  allow?(play: Play<Sim, State, Event>, request: unknown, player: number): Command;
  /** `player` is 0 for the server. If it throws, the command is undone and refused. */
  command?(play: Play<Sim, State, Event>, command: Command, player: number): void;
  /** Applies the inputs and steps the simulation. By default it only steps. */
  step?(play: Play<Sim, State, Event>): void;
  /** What a client shows that must never be a guess, such as the score: `client.confirmed.summary`. */
  summarize?(play: Play<Sim, State, Event>): Summary;
  /** What to smooth. Default: the simulation's discs or entities. */
  bodies?(sim: Sim): readonly Body[];
  /** Sees the state in each snapshot and replay before it is used, and throws if it has the wrong shape. */
  checkState?(state: unknown): void;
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
  const version = checkInteger("a game's version", rules.version ?? 1, 0, 2 ** 31);
  return { ...rules, version, tickRate: checkInteger("a game's tickRate", rules.tickRate ?? 60, 1, 240) };
}
