import { type Disc, Input, type Match, type MatchOptions, type Player, type Stadium, type Team } from '../../index.js';
import { checkFunction, describe } from '../../runtime/check.js';
import { CaromError } from '../../runtime/errors.js';
import { defineGame, type Game, type GameEvent } from '../game/game.js';
import { MATCH_GAME_OPTIONS } from '../known-options.js';
import { isRecord } from '../values.js';
import { allowCommand, isMatchCommand, type MatchCommand, readCommand } from './commands.js';
import { defaultStadium } from './default-stadium.js';
import { obey } from './obey.js';
import { Referee } from './referee.js';
import { newMatch } from './stadium-change.js';
import { checkMatchState, type MatchGameEvent, type MatchState, type MatchSummary } from './state.js';
import { cleanText, nameOf } from './text.js';
import { type Credit, creditFor, memberOf, playerOf, trackTouches } from './touches.js';

const INPUT_BITS = 31;
const MAX_STADIUM_NAME_LENGTH = 60;
const HOOKS = ['state', 'setup', 'join', 'leave', 'step', 'onGoal', 'allow', 'command', 'summarize'] as const;
const STATE_FIELDS = ['members', 'host', 'locked', 'touches', 'barred', 'colors'];

/** The type arguments are what a game's hooks add. */
export interface MatchGameTypes<State = unknown, Command = never, Event extends GameEvent = never, Summary = unknown> {
  sim: Match;
  state: MatchState & State;
  command: MatchCommand | Command;
  event: MatchGameEvent | Event;
  summary: MatchSummary & Summary;
}

/** What any `matchGame(...)` returns, whatever its hooks add. */
export type AnyMatchGame = Game<MatchGameTypes<unknown, unknown, GameEvent>>;

/** Rules on top of football's. They are part of the game: every copy runs them, and they roll back and replay. */
export interface MatchHooks<State, Command, Event extends GameEvent, Summary> {
  /** Fields of your own for `referee.state`, as plain JSON data. */
  state?(): State;
  /** Runs once for each simulation: the place for `referee.sim.on(...)`. It must not change the state. */
  setup?(referee: Referee<State, Event>): void;
  /** After the player is a member. Throw to turn them away. */
  join?(referee: Referee<State, Event>, player: number, info: unknown): void;
  /** After the player has left. */
  leave?(referee: Referee<State, Event>, player: number): void;
  /** After each step, also while the match is stopped or paused: see `referee.running`. */
  step?(referee: Referee<State, Event>): void;
  /** Before a goal is announced. One that is disallowed here never is. */
  onGoal?(referee: Referee<State, Event>, goal: Credit & { team: Team }): void;
  /** As in `defineGame`, for a request whose `type` is none of the match's. */
  allow?(referee: Referee<State, Event>, request: unknown, player: number, admin: boolean): Command;
  /** Runs a command whose `type` is none of the match's. */
  command?(referee: Referee<State, Event>, command: Command, player: number): void;
  /** Fields of your own for `client.summary`. */
  summarize?(referee: Referee<State, Event>): Summary;
}

/** The server, its clients and replay players must be given the same options, apart from the stadium and the limits. */
export interface MatchGameOptions<State = unknown, Command = never, Event extends GameEvent = never, Summary = unknown>
  extends MatchOptions,
    MatchHooks<State, Command, Event, Summary> {
  /** The stadium that a room begins with. Default: a plain pitch. */
  stadium?: Stadium;
  /** Becomes the match's `onKick`, for power shots. */
  onKick?: (player: Player, disc: Disc, referee: Referee<State, Event>) => void;
  /** Give a game with rules of its own a name, so that other games' clients and replays are refused. */
  name?: string;
  version?: number;
  /** Where `referee.random()` starts. */
  seed?: number;
}

/** The rules of a room that plays a Match. A client's `info` is `{ name }`, and the first to join is the host. */
export function matchGame<State = unknown, Command = never, Event extends GameEvent = never, Summary = unknown>(
  options: MatchGameOptions<State, Command, Event, Summary> = {},
): Game<MatchGameTypes<State, Command, Event, Summary>> {
  type Types = MatchGameTypes<State, Command, Event, Summary>;
  const { stadium, onKick, name = 'carom-match', version = 1, seed } = MATCH_GAME_OPTIONS.check(options);
  const { scoreLimit, timeLimit, kickRate, continuous } = options;
  const matchOptions = { scoreLimit, timeLimit, kickRate, continuous };
  // Without hooks the state has no more than it had in the first release, whose replays hold its checksums.
  const hasHooks = HOOKS.filter((hook) => options[hook] !== undefined && checkFunction(hook, options[hook])).length > 0;
  return defineGame<Match, Types['state'], Types['command'], Types['event'], Types['summary']>({
    name,
    version,
    seed: seed ?? (hasHooks ? undefined : 0),
    create: () => newMatch(stadium ?? defaultStadium(), matchOptions),
    state: () => ({ members: [], host: 0, locked: false, ...(hasHooks && { touches: [] }), ...ownState(options) }),
    checkState: checkMatchState,
    setup(play) {
      const referee = new Referee<State, Event>(play);
      if (onKick) play.sim.onKick = (player, disc) => onKick(player, disc, referee);
      if (hasHooks) trackTouches(play, () => play.state.touches ?? []);
      forwardEvents(referee, (goal) => options.onGoal?.(referee, goal));
      options.setup?.(referee);
    },
    join(play, player, info) {
      join(new Referee(play), player, info);
      options.join?.(new Referee<State, Event>(play), player, info);
    },
    leave(play, player) {
      leave(new Referee(play), player);
      options.leave?.(new Referee<State, Event>(play), player);
    },
    allow(play, request, player, admin = player === play.state.host) {
      if (isMatchCommand(request) || !options.allow) return allowCommand(play.state, request, player, admin);
      return options.allow(new Referee<State, Event>(play), request, player, admin);
    },
    // An older replay's stadium commands have no stamp, and number things from 1 again.
    stamp: (command) =>
      isMatchCommand(command) && command.type === 'stadium' ? { ...command, newIds: true } : command,
    command(play, command, player) {
      // Read again, since the server's own commands and those in a replay have not been through `allow`.
      if (isMatchCommand(command) || !options.command) obey(new Referee(play), readCommand(command));
      else options.command(new Referee<State, Event>(play), command as Command, player);
    },
    step(play) {
      step(play);
      options.step?.(new Referee<State, Event>(play));
    },
    summarize: (play) => ({ ...(options.summarize?.(new Referee<State, Event>(play)) as Summary), ...summarize(play) }),
  });
}

function ownState<State>(options: { state?(): State }): State {
  const state = options.state ? options.state() : {};
  if (!isRecord(state)) throw new CaromError('bad-argument', `state must return an object, not ${describe(state)}`);
  const taken = STATE_FIELDS.find((field) => field in state);
  if (taken) throw new CaromError('bad-argument', `the state's field "${taken}" is the match's own`);
  return state as State;
}

function forwardEvents(play: Referee, onGoal: (goal: Credit & { team: Team }) => void): void {
  const { sim } = play;
  sim.on('kick', ({ player, disc }) => {
    const kicker = play.state.members.find((member) => member.handle === player.id);
    play.emit({ type: 'kick', player: kicker?.player ?? 0, disc: disc.id });
  });
  sim.on('goal', ({ team, disc }) => {
    const goal = { team, ...creditFor(team, (disc === sim.ball && play.state.touches) || []) };
    const goals = sim.score[team];
    onGoal(goal);
    if (sim.score[team] >= goals) play.emit({ type: 'goal', ...goal });
  });
  sim.on('end', ({ winner }) => play.emit({ type: 'end', winner }));
  for (const type of ['kickoff', 'reset', 'stop'] as const) sim.on(type, () => play.emit({ type }));
}

function join(play: Referee, player: number, info: unknown): void {
  const name = nameOf(player, info);
  play.state.members.push({ player, name, handle: play.sim.addPlayer({ team: 'spectators' }).id });
  play.state.host ||= player;
  play.emit({ type: 'joined', player, name });
}

function leave(play: Referee, player: number): void {
  const { state } = play;
  const member = memberOf(state, player);
  play.allowKick(player, true);
  playerOf(play.sim, member).remove();
  state.members = state.members.filter((other) => other !== member);
  if (state.host === player) state.host = state.members[0]?.player ?? 0;
  play.emit({ type: 'left', player, name: member.name });
}

function step(play: Pick<Referee, 'sim' | 'state' | 'input'>): void {
  const { sim, state } = play;
  for (const member of state.members) {
    const player = playerOf(sim, member);
    const keys = state.barred?.includes(member.player) ? INPUT_BITS & ~Input.kick : INPUT_BITS;
    const input = play.input(member.player) & keys;
    // Compared with the match's copy, which a reset clears while the key is still down.
    if (player.input !== input) player.input = input;
  }
  sim.step();
}

function summarize({ sim, state }: { sim: Match; state: MatchState }): MatchSummary {
  const { host, locked, colors } = state;
  const { phase, paused, resumesIn, score, time, scoreLimit, timeLimit } = sim;
  const members = state.members.map((member) => ({
    player: member.player,
    name: member.name,
    team: playerOf(sim, member).team,
    ...(member.avatar && { avatar: member.avatar }),
  }));
  const stadium = cleanText(sim.stadium.name, MAX_STADIUM_NAME_LENGTH);
  const board = { phase, paused, resumesIn, score, time, stadium, scoreLimit, timeLimit };
  return { ...board, host, locked, members, ...(colors && { colors }) };
}
