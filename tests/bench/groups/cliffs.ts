// Scenes that could be far slower than they should, each held against an ordinary one.
import type { GameName } from '../games/list.js';
import { game } from '../lab.js';
import { count, duration, times } from '../report/format.js';
import type { Group, Row } from './group.js';

type Sized = [GameName, number];

export const columns = ['frame', 'scalar core', 'Chromium', 'held against', 'ratio'];

export function against(about: string, subject: Sized, baseline: Sized, most: number, name: string = subject[0]): Row {
  return {
    name,
    about,
    async measure(lab) {
      const [own, plain] = await lab.race([game(...subject), game(...baseline)]);
      const { scalar, chromium } = await lab.elsewhere(game(...subject));
      const ratio = own.us / plain.us;
      const other = `${baseline[0]} ${count(baseline[1])}: ${duration(plain.us)}`;
      return {
        cells: [duration(own.us), duration(scalar?.us), duration(chromium?.us), other, times(ratio)],
        goal: { text: `≤ ${most}×`, met: ratio <= most },
      };
    },
  };
}

const GAS: Sized = ['discGas', 10_000];
const CONTINUOUS_GAS: Sized = ['continuousGas', 10_000];
const CROWD: Sized = ['crateCrowd', 10_000];
const SMALL_CROWD: Sized = ['crateCrowd', 1000];
const MATCH: Sized = ['fullPitch', 22];

export const cliffs: Group = {
  name: 'cliffs',
  columns,
  rows: [
    against('10,000 discs piled 20 deep under gravity', ['discPile', 10_000], GAS, 10),
    against('A disc of radius 1e7 under 10,000 small ones', ['giantDisc', 10_000], GAS, 1.5),
    against('10,000 discs evenly over a million px', ['discDust', 10_000], GAS, 1.5),
    against('10,000 discs in nine patches over a million px', ['discIslands', 10_000], GAS, 2),
    against('10,000 discs among 5,000 segments and their 10,000 ends', ['segments', 10_000], GAS, 4),
    against('10,000 discs in a `continuous` world', CONTINUOUS_GAS, GAS, 4),
    against('A disc fired across those each step', ['discBullet', 10_000], CONTINUOUS_GAS, 1.5),
    against('100 of 10,000 discs replaced each step', ['discChurn', 10_000], GAS, 2),
    against('11v11 beside 5,000 segments', ['fencedPitch', 22], MATCH, 4),
    against('11v11, all idle for ten minutes', ['idlePlayers', 22], MATCH, 1),
    against('11v11, all but one idle for ten minutes', ['onePlayerAwake', 22], MATCH, 1.2),
    against('10,000 crates evenly over a million px', ['crateDust', 10_000], CROWD, 1.5),
    against('10,000 crates in nine patches over a million px', ['crateIslands', 10_000], CROWD, 2),
    against('1,000 crates all pressing toward one spot', ['crateJam', 1000], SMALL_CROWD, 10),
    against('A pyramid of 1,000 crates', ['pyramid', 1000], SMALL_CROWD, 2),
    against('The pyramid, with a bulldozer at its foot', ['shovedPyramid', 1000], SMALL_CROWD, 5),
    against('The pyramid on a moving lift', ['liftedPyramid', 1000], SMALL_CROWD, 5),
    against('A sensor fired across 10,000 crates each step', ['bullet', 10_000], CROWD, 1.5),
    against('A solid bullet fired into them each step', ['solidBullet', 10_000], CROWD, 1.5),
    against('1,000 sensors with listeners among 1,000 crates', ['sensors', 1000], SMALL_CROWD, 3),
    against('100 of 10,000 entities replaced each step', ['crateChurn', 10_000], CROWD, 2),
    against('1,000 walkers digging a map of 4,096 by 4,096', ['digging', 1000], ['tileWalkers', 1000], 3),
  ],
};

const tenfold = (subject: GameName, n: number) =>
  against(`${count(n)} bodies`, [subject, n], [subject, n / 10], 13, subject);

export const scaling: Group = {
  name: 'scaling',
  columns,
  rows: [
    ...(['discGas', 'tileWalkers', 'crateCrowd', 'crateStacks'] as const).flatMap((subject) => [
      tenfold(subject, 10_000),
      tenfold(subject, 100_000),
    ]),
    tenfold('discPile', 10_000),
  ],
};

export const rest: Group = {
  name: 'rest',
  columns,
  rows: [
    against('10,000 discs that have come to a stop', ['restingDiscs', 10_000], GAS, 0.1),
    against('100 discs moving among 9,900 at rest', ['mostlyRestingDiscs', 10_000], GAS, 0.25),
    against('10,000 crates in stacks', ['crateStacks', 10_000], CROWD, 0.1),
    against('10 of them hopping', ['mostlyRestingCrates', 10_000], CROWD, 0.15),
    against('10,000 walkers standing on tiles', ['standingWalkers', 10_000], ['tileWalkers', 10_000], 0.15),
  ],
};
