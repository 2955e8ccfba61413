import type { Match, Team } from '../../index.js';
import { isRecord, isWhole } from '../values.js';
import { readColors } from './commands.js';

/** Someone in a room. */
export interface Member {
  readonly player: number;
  /** As typed: show it as text. */
  readonly name: string;
  /** The id of their `Player` in the match: `match.get(member.handle)`. */
  handle: number;
  /** One or two characters, as typed. */
  avatar?: string;
}

/** A player touched the ball. */
export interface Touch {
  readonly player: number;
  readonly team: Team;
  readonly tick: number;
  /** False if it only bounced off them, or they pushed it. */
  readonly kicked: boolean;
}

/** A team's kit. Colours are 0xRRGGBB. */
export interface TeamColors {
  /** Of the stripes, in degrees. */
  readonly angle: number;
  readonly text: number;
  /** One to three. */
  readonly stripes: readonly number[];
}

/** What a match game keeps beside its Match. */
export interface MatchState {
  /** In the order of joining. */
  members: Member[];
  /** The player who runs the room, or 0 if nobody does. */
  host: number;
  /** Whether only the host may move players between teams. */
  locked: boolean;
  /** Kept only by a game with hooks. */
  touches?: Touch[];
  /** Players who may not kick. */
  barred?: number[];
  colors?: Partial<Record<Team, TeamColors>>;
}

/** Events name players by their id in the game, and discs by their id in the match. */
export type MatchGameEvent =
  | { type: 'kick'; player: number; disc: number }
  /** A game with hooks also says who scored. */
  | { type: 'goal'; team: Team; scorer?: number; assist?: number; ownGoal?: boolean }
  | { type: 'disallowed'; team: Team }
  | { type: 'end'; winner: Team }
  | { type: 'joined' | 'left'; player: number; name: string }
  | { type: 'start' | 'kickoff' | 'reset' | 'stop' | 'stadium' };

/** All that a room's page shows besides the pitch. */
export interface MatchSummary {
  readonly phase: Match['phase'];
  readonly paused: boolean;
  /** Steps of the countdown after a pause. */
  readonly resumesIn: number;
  readonly score: Readonly<Record<Team, number>>;
  /** Seconds played. */
  readonly time: number;
  /** The stadium's name. */
  readonly stadium: string;
  readonly scoreLimit: number;
  readonly timeLimit: number;
  readonly host: number;
  readonly locked: boolean;
  readonly members: readonly { player: number; name: string; team: Team | 'spectators'; avatar?: string }[];
  readonly colors?: Readonly<Partial<Record<Team, TeamColors>>>;
}

export function isMatchState(state: unknown): state is MatchState {
  const isMember = (member: unknown) =>
    isRecord(member) &&
    isWhole(member.player) &&
    isWhole(member.handle) &&
    typeof member.name === 'string' &&
    typeof (member.avatar ?? '') === 'string';
  const isTouch = (touch: unknown) => isRecord(touch) && isWhole(touch.player) && isWhole(touch.tick);
  const isListOf = (list: unknown, isItem: (item: unknown) => boolean) => Array.isArray(list) && list.every(isItem);
  return (
    isRecord(state) &&
    isListOf(state.members, isMember) &&
    isListOf(state.touches ?? [], isTouch) &&
    isListOf(state.barred ?? [], (player) => isWhole(player)) &&
    typeof state.locked === 'boolean' &&
    isWhole(state.host)
  );
}

export function checkMatchState(state: unknown): void {
  if (!isMatchState(state)) throw new Error('its state is not that of a match');
  for (const colors of Object.values(state.colors ?? {})) readColors(colors);
}
