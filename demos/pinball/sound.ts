import type { Tune } from '../shell/index.js';
import type { Effect } from './rules/game.js';

export const TUNES: Record<Effect, Tune> = {
  flip: ['triangle', [130], 0, 0.07, 0.5],
  knock: ['sine', [210], 0, 0.04, 0.7],
  launch: ['sawtooth', [90], 0, 0.35, 6],
  sling: ['square', [240], 0, 0.08, 1.8],
  bumper: ['sine', [880, 1320], 0.02, 0.22, 1],
  brick: ['square', [620], 0, 0.09, 0.5],
  lane: ['sine', [1175, 1568], 0.06, 0.18, 1],
  orbit: ['triangle', [330, 440, 660], 0.05, 0.16, 1.5],
  skill: ['triangle', [784, 988, 1175, 1568], 0.07, 0.3, 1],
  word: ['triangle', [523, 587, 659, 784, 1047], 0.08, 0.3, 1],
  multiball: ['square', [392, 523, 659, 392, 523, 659, 784, 1047], 0.09, 0.2, 1],
  jackpot: ['square', [1047, 1319, 1568, 2093, 1568, 2093], 0.06, 0.18, 1],
  saved: ['triangle', [440, 660], 0.1, 0.2, 1],
  drain: ['triangle', [330, 247, 165], 0.13, 0.25, 0.9],
  over: ['triangle', [392, 370, 349, 262], 0.28, 0.6, 0.97],
};
