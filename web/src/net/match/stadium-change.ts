import { Match, type MatchOptions, type Stadium } from '../../index.js';
import { readStadium } from './stadium-file.js';
import type { MatchState } from './state.js';

const MAX_BUILT_AHEAD = 8;

/** @internal All that decides the empty match on a new stadium, as plain data that can go to another thread. */
export interface StadiumPlan {
  file: string;
  options: MatchOptions;
  firstId: number;
}

const optionsOf = new WeakMap<Match, MatchOptions>();
/** Snapshots that another thread has made, by their plans, each waiting for its command. */
const builtAhead = new Map<string, Uint8Array>();

/** A match that can change its stadium. */
export function newMatch(stadium: Stadium, options: MatchOptions): Match {
  const match = new Match(stadium, options);
  optionsOf.set(match, options);
  return match;
}

/** @internal The slow part of a change: it reads the file, and returns the snapshot of a match with no players. */
export function buildStadium({ file, options, firstId }: StadiumPlan): Uint8Array {
  const match = new Match(readStadium(file), options, firstId);
  try {
    return match.snapshot();
  } finally {
    match.dispose();
  }
}

/** Has `build` do that part for the next change to this file. If the match takes an id meanwhile, it is done again. */
export async function buildAhead(
  match: Match,
  file: string,
  build: (plan: StadiumPlan) => Promise<Uint8Array>,
): Promise<void> {
  const plan = planFor(match, file, true);
  builtAhead.set(JSON.stringify(plan), await build(plan));
  for (const oldest of builtAhead.keys()) if (builtAhead.size > MAX_BUILT_AHEAD) builtAhead.delete(oldest);
}

/**
 * A Match keeps its stadium for life, but takes on that of a snapshot. That way `sim` stays one object. With `newIds`,
 * its ids go on from the old ones, so that none of those names anything afterwards.
 */
export function changeStadium(match: Match, state: MatchState, file: string, newIds: boolean): void {
  const plan = planFor(match, file, newIds);
  const key = JSON.stringify(plan);
  const snapshot = builtAhead.get(key) ?? buildStadium(plan);
  builtAhead.delete(key);
  const { scoreLimit, timeLimit } = match;
  const players = match.players.map(({ id, team }) => ({ id, team }));
  match.restore(snapshot);
  Object.assign(match, { scoreLimit, timeLimit });
  const handles = new Map(players.map(({ id, team }) => [id, match.addPlayer({ team }).id]));
  for (const member of state.members) member.handle = handles.get(member.handle) ?? 0;
}

function planFor(match: Match, file: string, newIds: boolean): StadiumPlan {
  return { file, options: optionsOf.get(match) ?? {}, firstId: newIds ? match.nextId : 1 };
}
