import type { Job } from '../job.js';
import * as balls from './balls.js';
import * as boxes from './boxes.js';
import * as discChanges from './disc-changes.js';
import * as discs from './discs.js';
import type { Game } from './game.js';
import * as matches from './matches.js';

export const games = { ...discs, ...matches, ...boxes, ...balls, ...discChanges };

export type GameName = keyof typeof games;

export function startGame({ subject, n, seed = 1 }: Pick<Job, 'subject' | 'n' | 'seed'>): Game {
  return games[subject](n, seed);
}
