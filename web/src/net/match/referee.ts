import type { Disc, Match, MatchPhase, Team } from '../../index.js';
import { checkBoolean } from '../../runtime/check.js';
import { CaromError } from '../../runtime/errors.js';
import type { GameEvent, Play } from '../game/game.js';
import { CALL_OPTIONS } from '../known-options.js';
import type { MatchGameEvent, MatchState, Touch } from './state.js';
import { memberOf, memberWithDisc, playerOf } from './touches.js';

/** What a referee may set. Whatever is left out stays. */
export interface RefereeCall {
  score?: Readonly<Record<Team, number>>;
  /** Seconds played. */
  time?: number;
  kickoffTeam?: Team;
  /** Begins afresh, as when `match.phase` is assigned. */
  phase?: MatchPhase;
}

/** What the hooks of a `matchGame` get: a Play, with a referee's powers. Players are named by their id in the game. */
export class Referee<State = unknown, Event extends GameEvent = never>
  implements Play<Match, MatchState & State, MatchGameEvent | Event>
{
  readonly #play: Play<Match, MatchState & State, MatchGameEvent | Event>;

  /** @internal */
  constructor(play: Play<Match, MatchState & State, MatchGameEvent | Event>) {
    this.#play = play;
  }

  get sim(): Match {
    return this.#play.sim;
  }

  /** The match game's own fields, and beside them those from your `state`. */
  get state(): MatchState & State {
    return this.#play.state;
  }

  get tick(): number {
    return this.#play.tick;
  }

  get players(): readonly number[] {
    return this.#play.players;
  }

  /** False while the match is stopped, paused or counting down from a pause. */
  get running(): boolean {
    return this.sim.phase !== 'stopped' && !this.sim.paused && this.sim.resumesIn === 0;
  }

  /** The latest touch of the ball by each of the last three players since the kick-off, newest first. */
  get touches(): readonly Touch[] {
    const { touches } = this.state;
    if (touches) return touches;
    throw new CaromError(
      'bad-argument',
      'touches are kept only by a matchGame that has state or a hook besides onKick',
    );
  }

  get lastTouch(): Touch | undefined {
    return this.touches[0];
  }

  input(player: number): number {
    return this.#play.input(player);
  }

  emit(event: MatchGameEvent | Event): void {
    this.#play.emit(event);
  }

  random(): number {
    return this.#play.random();
  }

  spawn<Thing extends { readonly id: number }>(thing: Thing, kind: string, owner?: number): Thing {
    return this.#play.spawn(thing, kind, owner);
  }

  keyOf(thing: { readonly id: number }): string | undefined {
    return this.#play.keyOf(thing);
  }

  idOf(key: string): number | undefined {
    return this.#play.idOf(key);
  }

  /** The player whose disc this is, if it is a player's. */
  playerOf(disc: Disc | null): number | undefined {
    return memberWithDisc(this.sim, this.state, disc)?.player;
  }

  /** Null for a spectator, and while the match is stopped. */
  discOf(player: number): Disc | null {
    return playerOf(this.sim, memberOf(this.state, player)).disc;
  }

  teamOf(player: number): Team | 'spectators' {
    return playerOf(this.sim, memberOf(this.state, player)).team;
  }

  set(call: RefereeCall): void {
    const { score, time, kickoffTeam, phase } = CALL_OPTIONS.check(call);
    const { sim } = this;
    if (score !== undefined) sim.score = score;
    if (time !== undefined) sim.time = time;
    if (kickoffTeam !== undefined) sim.kickoffTeam = kickoffTeam;
    if (phase !== undefined) sim.phase = phase;
  }

  /** Takes back the goal that is being celebrated. Play goes on with the ball where it is. */
  disallowGoal(): void {
    const { sim } = this;
    const team = sim.kickoffTeam === 'red' ? 'blue' : 'red';
    if (sim.phase !== 'goal' || sim.score[team] === 0) throw new Error('there is no goal to disallow');
    this.set({ score: { ...sim.score, [team]: sim.score[team] - 1 }, phase: 'playing' });
    this.emit({ type: 'disallowed', team });
  }

  canKick(player: number): boolean {
    return !this.state.barred?.includes(player);
  }

  /** From the next step, until it is changed again. A barred player still moves, and can push the ball. */
  allowKick(player: number, allowed: boolean): void {
    const state: MatchState = this.state;
    memberOf(state, player);
    const barred = (state.barred ?? []).filter((other) => other !== player);
    if (!checkBoolean('allowed', allowed)) barred.push(player);
    if (barred.length > 0) state.barred = barred;
    else delete state.barred;
  }
}
