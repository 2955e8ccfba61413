// What balls and joints cost in other scenes than those that are raced against Box2D.
import type { GameName } from '../games/list.js';
import { against, columns } from './cliffs.js';
import type { Group } from './group.js';

const PILE: [GameName, number] = ['stirredBalls', 1000];

export const balls: Group = {
  name: 'balls',
  columns,
  rows: [
    against('10,000 balls in a pile that is stirred', ['stirredBalls', 10_000], PILE, 13),
    against('1,000 of them, with `grip`', ['grippingBalls', 1000], PILE, 2),
    against('1,000 of them, asleep', ['sleepingBalls', 1000], PILE, 0.05),
    against('1,000 balls that only bounce', ['ballGas', 1000], PILE, 1.5),
    against('10,000 of those', ['ballGas', 10_000], ['ballGas', 1000], 13),
    against('50 ropes of 20 balls', ['ropes', 1000], PILE, 2),
  ],
};
