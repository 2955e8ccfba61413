import type { Tune } from '../shell/index.js';
import type { Effect } from './rules/things.js';

export const TUNES: Record<Effect, Tune> = {
  shot: ['triangle', [720], 0, 0.07, 0.4],
  kill: ['sine', [240], 0, 0.05, 0.5],
  gem: ['sine', [1400], 0, 0.06, 1.3],
  hurt: ['sawtooth', [170], 0, 0.2, 0.4],
  crumble: ['triangle', [110, 80], 0.04, 0.1, 0.6],
  turret: ['square', [220, 330, 440], 0.05, 0.07, 1],
  heart: ['sine', [523, 784], 0.09, 0.25, 1],
  magnet: ['sine', [300], 0, 0.5, 5],
  bomb: ['sawtooth', [120, 90, 70], 0.03, 0.7, 0.25],
  wave: ['sawtooth', [110, 110, 147], 0.2, 0.4, 1],
  level: ['triangle', [523, 659, 784, 1047], 0.06, 0.25, 1],
  won: ['triangle', [523, 659, 784, 1047, 784, 1047], 0.16, 0.7, 1],
  lost: ['triangle', [311, 262, 208, 156], 0.25, 0.6, 0.95],
};

/** What is heard many times a second is kept low. */
export const LOUDNESS: Partial<Record<Effect, number>> = { shot: 0.3, kill: 0.5, gem: 0.3, crumble: 0.6 };
