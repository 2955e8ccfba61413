import type { DiscOptions, Team } from '../../index.js';
import { checkBoolean, checkChoice, checkInteger, checkRange, refuse } from '../../runtime/check.js';
import { isRecord, UINT32_MAX } from '../values.js';
import type { RefereeCall } from './referee.js';
import { checkStadiumFile } from './stadium-file.js';
import type { MatchState, TeamColors } from './state.js';
import { cleanText, MAX_AVATAR_LENGTH } from './text.js';

/** Players may send `team` for themselves while teams are not locked. All else is for admins and the server. */
export type MatchCommand =
  | { type: 'team'; player: number; team: Team | 'spectators' }
  | { type: 'start' | 'stop' }
  | { type: 'pause'; paused: boolean }
  | { type: 'lock'; locked: boolean }
  | { type: 'host'; player: number }
  /** The text of a .hbs file. It stops the match. */
  | {
      type: 'stadium';
      file: string;
      /** @internal */
      newIds?: boolean;
    }
  /** Goals and minutes, up to 99; 0 is no limit. */
  | { type: 'limits'; scoreLimit: number; timeLimit: number }
  /** `disc` is a disc's id. Flags are numbers here. */
  | { type: 'disc'; disc: number; properties: DiscOptions }
  | ({ type: 'referee' } & RefereeCall)
  | { type: 'disallowGoal' }
  | { type: 'kicking'; player: number; allowed: boolean }
  /** A Room gives this one for `client.setAvatar`, so that replays have it. */
  | { type: 'avatar'; player: number; avatar: string }
  /** `null` goes back to the team's plain colour. */
  | { type: 'colors'; team: Team; colors: TeamColors | null };

const COMMAND_TYPES: readonly MatchCommand['type'][] = [
  ...(['team', 'start', 'stop', 'pause', 'lock', 'host', 'stadium', 'limits', 'disc'] as const),
  ...(['referee', 'disallowGoal', 'kicking', 'avatar', 'colors'] as const),
];

const DISC_PROPERTIES = new Set(
  'x y vx vy gravityX gravityY radius bCoef invMass damping color cGroup cMask'.split(' '),
);

/** By its type alone. */
export function isMatchCommand(command: unknown): command is MatchCommand {
  return isRecord(command) && COMMAND_TYPES.some((type) => type === command.type);
}

/** Turns what a player sent into a command that they have the right to give, with nothing else in it. */
export function allowCommand(state: MatchState, request: unknown, player: number, admin: boolean): MatchCommand {
  const command = readCommand(request);
  if (admin) return command;
  if (command.type !== 'team' || command.player !== player) throw new Error('only the host can do that');
  if (state.locked) throw new Error('the host has locked the teams');
  return command;
}

export function readCommand(request: unknown): MatchCommand {
  if (!isRecord(request)) refuse('a command', 'an object', request);
  const { type } = request;
  const id = (key: string) => checkInteger(key, request[key], 0, UINT32_MAX);
  const limit = (key: string) => checkInteger(key, request[key], 0, 99);
  const flag = (key: string) => checkBoolean(key, request[key]);
  switch (type) {
    case 'team':
      return { type, player: id('player'), team: checkChoice('team', request.team, ['red', 'blue', 'spectators']) };
    case 'start':
    case 'stop':
    case 'disallowGoal':
      return { type };
    case 'pause':
      return { type, paused: flag('paused') };
    case 'lock':
      return { type, locked: flag('locked') };
    case 'host':
      return { type, player: id('player') };
    case 'stadium':
      return { type, file: checkStadiumFile(request.file), newIds: request.newIds === true };
    case 'limits':
      return { type, scoreLimit: limit('scoreLimit'), timeLimit: limit('timeLimit') };
    case 'disc':
      return { type, disc: id('disc'), properties: readDiscProperties(request.properties) };
    case 'referee':
      return { type, ...readCall(request) };
    case 'kicking':
      return { type, player: id('player'), allowed: flag('allowed') };
    case 'avatar':
      return { type, player: id('player'), avatar: cleanText(request.avatar, MAX_AVATAR_LENGTH) };
    case 'colors': {
      const colors = request.colors === null ? null : readColors(request.colors);
      return { type, team: checkChoice('team', request.team, ['red', 'blue']), colors };
    }
    default:
      return refuse("a command's type", `one of ${COMMAND_TYPES.join(', ')}`, type);
  }
}

/** The match's setters check the values. */
function readCall({ score, time, kickoffTeam, phase }: Record<string, unknown>): RefereeCall {
  return {
    score: isRecord(score) ? { red: score.red, blue: score.blue } : score,
    time,
    kickoffTeam,
    phase,
  } as RefereeCall;
}

export function readColors(colors: unknown): TeamColors {
  if (!isRecord(colors)) refuse('colors', 'an object or null', colors);
  const { angle, text, stripes } = colors;
  const color = (value: unknown) => checkInteger('a colour', value, 0, 0xffffff);
  if (!Array.isArray(stripes) || stripes.length < 1 || stripes.length > 3) refuse('stripes', '1 to 3 colours', stripes);
  return { angle: checkRange('angle', angle, -360, 360), text: color(text), stripes: stripes.map(color) };
}

function readDiscProperties(properties: unknown): DiscOptions {
  if (!isRecord(properties)) refuse('properties', 'an object', properties);
  for (const [key, value] of Object.entries(properties)) {
    if (!DISC_PROPERTIES.has(key)) refuse('a property', 'one that a disc has', key);
    checkRange(key, value, -1e15, 1e15);
  }
  return properties;
}
