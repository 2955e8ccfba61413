import type { Tune } from '../shell/index.js';
import type { Effect } from './rules/game.js';

export const TUNES: Record<Effect | 'rewind', Tune> = {
  jump: ['triangle', [280], 0, 0.13, 2],
  land: ['sine', [120], 0, 0.06, 0.6],
  coin: ['sine', [1047, 1568], 0.06, 0.16, 1],
  keep: ['triangle', [587, 740, 880, 1175], 0.07, 0.3, 1],
  stomp: ['triangle', [420], 0, 0.14, 0.3],
  spring: ['triangle', [160], 0, 0.3, 5],
  slam: ['triangle', [90], 0, 0.2, 0.4],
  crumble: ['triangle', [140, 110, 90], 0.04, 0.06, 0.7],
  click: ['triangle', [660], 0, 0.05, 0.8],
  unlock: ['triangle', [392, 523, 784], 0.08, 0.2, 1],
  break: ['triangle', [392, 311, 233], 0.08, 0.16, 0.8],
  win: ['sine', [659, 523, 587, 392, 784], 0.32, 1.8, 1],
  rewind: ['sine', [500], 0, 0.07, 1.6],
};
