import { type Disc, Match, type MatchOptions, type Player, type Stadium } from '../../index.js';
import { CaromError } from '../../runtime/errors.js';
import { defineGame, type Game } from '../game/game.js';
import { MATCH_GAME_OPTIONS } from '../known-options.js';
import { isRecord } from '../values.js';
import { allowCommand, type MatchCommand, readCommand, readStadium } from './commands.js';
import { defaultStadium } from './default-stadium.js';
import {
  checkMatchState,
  type MatchGameEvent,
  type MatchPlay,
  type MatchState,
  type MatchSummary,
  type Member,
} from './state.js';
import { cleanText, MAX_NAME_LENGTH } from './text.js';

const INPUT_BITS = 31;
const MAX_STADIUM_NAME_LENGTH = 60;

export interface MatchGameTypes {
  sim: Match;
  state: MatchState;
  command: MatchCommand;
  event: MatchGameEvent;
  summary: MatchSummary;
}

/** The server, its clients and replay players must be given the same options, apart from the stadium and the limits. */
export interface MatchGameOptions extends MatchOptions {
  /** The stadium that a room begins with. Default: a plain pitch. */
  stadium?: Stadium;
  /** Becomes the match's `onKick`, for power shots. */
  onKick?: (player: Player, disc: Disc) => void;
  /** Give a game with rules of its own a name, so that other games' clients and replays are refused. */
  name?: string;
  version?: number;
}

/** The rules of a room that plays a Match. A client's `info` is `{ name }`, and the first to join is the host. */
export function matchGame(options: MatchGameOptions = {}): Game<MatchGameTypes> {
  const known = MATCH_GAME_OPTIONS.pick(MATCH_GAME_OPTIONS.check(options));
  const { stadium, onKick, name = 'carom-match', version = 1, ...matchOptions } = known;
  return defineGame<Match, MatchState, MatchCommand, MatchGameEvent, MatchSummary>({
    name,
    version,
    create: () => new Match(stadium ?? defaultStadium(), matchOptions),
    state: () => ({ members: [], host: 0, locked: false }),
    checkState: checkMatchState,
    setup(play) {
      if (onKick) play.sim.onKick = onKick;
      forwardEvents(play);
    },
    join,
    leave,
    allow: ({ state }, request, player) => allowCommand(state, request, player),
    // Read again, since the server's own commands and those in a replay have not been through `allow`.
    command: (play, command) => obey(play, readCommand(command), matchOptions),
    step,
    summarize,
  });
}

/** The match's Player for a member. */
export function playerOf(match: Match, member: Member): Player {
  const handle = match.get(member.handle);
  if (handle?.kind !== 'player') throw new CaromError('removed', `player ${member.player} is not in the match`);
  return handle as Player;
}

function memberOf({ state }: MatchPlay, player: number): Member {
  const member = state.members.find((candidate) => candidate.player === player);
  if (!member) throw new CaromError('bad-argument', `there is no player ${player}`);
  return member;
}

function forwardEvents(play: MatchPlay): void {
  const { sim } = play;
  sim.on('kick', ({ player, disc }) => {
    const kicker = play.state.members.find((member) => member.handle === player.id);
    play.emit({ type: 'kick', player: kicker?.player ?? 0, disc: disc.id });
  });
  sim.on('goal', ({ team }) => play.emit({ type: 'goal', team }));
  sim.on('end', ({ winner }) => play.emit({ type: 'end', winner }));
  for (const type of ['kickoff', 'reset', 'stop'] as const) sim.on(type, () => play.emit({ type }));
}

function join(play: MatchPlay, player: number, info: unknown): void {
  const name = cleanText(isRecord(info) ? info.name : undefined, MAX_NAME_LENGTH) || `Player ${player}`;
  play.state.members.push({ player, name, handle: play.sim.addPlayer({ team: 'spectators' }).id });
  play.state.host ||= player;
  play.emit({ type: 'joined', player, name });
}

function leave(play: MatchPlay, player: number): void {
  const { state } = play;
  const member = memberOf(play, player);
  playerOf(play.sim, member).remove();
  state.members = state.members.filter((other) => other !== member);
  if (state.host === player) state.host = state.members[0]?.player ?? 0;
  play.emit({ type: 'left', player, name: member.name });
}

function step(play: MatchPlay): void {
  const { sim } = play;
  for (const member of play.state.members) {
    const player = playerOf(sim, member);
    const input = play.input(member.player) & INPUT_BITS;
    // Compared with the match's copy, which a reset clears while the key is still down.
    if (player.input !== input) player.input = input;
  }
  sim.step();
}

function obey(play: MatchPlay, command: MatchCommand, options: MatchOptions): void {
  const { sim, state } = play;
  switch (command.type) {
    case 'team':
      playerOf(sim, memberOf(play, command.player)).team = command.team;
      break;
    case 'start':
      if (sim.phase !== 'stopped') throw new Error('the match is running already');
      play.emit({ type: 'start' });
      sim.start();
      break;
    case 'stop':
      sim.stop();
      break;
    case 'pause':
      if (sim.phase === 'stopped') throw new Error('there is no match to pause');
      sim.paused = command.paused;
      break;
    case 'lock':
      state.locked = command.locked;
      break;
    case 'host':
      state.host = memberOf(play, command.player).player;
      break;
    case 'stadium':
      changeStadium(play, readStadium(command.file), options);
      play.emit({ type: 'stadium' });
      break;
    case 'limits':
      sim.scoreLimit = command.scoreLimit;
      sim.timeLimit = command.timeLimit;
      break;
    case 'disc': {
      const disc = sim.world.discs.find(({ id }) => id === command.disc);
      if (!disc) throw new CaromError('bad-argument', `there is no disc ${command.disc}`);
      disc.set(command.properties);
      break;
    }
  }
}

/** A Match keeps its stadium for life, but takes on that of a snapshot. That way `sim` stays one object. */
function changeStadium(play: MatchPlay, stadium: Stadium, options: MatchOptions): void {
  const { sim, state } = play;
  const next = new Match(stadium, { ...options, scoreLimit: sim.scoreLimit, timeLimit: sim.timeLimit });
  try {
    const handles = new Map(sim.players.map(({ id, team }) => [id, next.addPlayer({ team }).id]));
    if (sim.phase !== 'stopped') play.emit({ type: 'stop' });
    sim.restore(next.snapshot());
    for (const member of state.members) member.handle = handles.get(member.handle) ?? 0;
  } finally {
    next.dispose();
  }
}

function summarize({ sim, state }: MatchPlay): MatchSummary {
  const { host, locked } = state;
  const { phase, paused, resumesIn, score, time, scoreLimit, timeLimit } = sim;
  const members = state.members.map((member) => ({
    player: member.player,
    name: member.name,
    team: playerOf(sim, member).team,
  }));
  const stadium = cleanText(sim.stadium.name, MAX_STADIUM_NAME_LENGTH);
  return { phase, paused, resumesIn, score, time, stadium, scoreLimit, timeLimit, host, locked, members };
}
