// What the core's numbers stand for, and where it keeps a match.
import { core } from '../../runtime/core.js';
import { heap } from '../../runtime/heap.js';
import type { MatchStorage } from './offsets.js';

export const TEAMS = ['spectators', 'red', 'blue'] as const;
export const PHASES = ['stopped', 'kickoff', 'playing', 'goal', 'ended'] as const;

/** An address or a count, as it is now. */
export function readStorage(match: number, field: MatchStorage): number {
  const storage = core._match_storage(match) >> 2;
  return heap.i32[storage + field];
}
