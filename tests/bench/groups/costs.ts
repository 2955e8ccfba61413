// What carom costs besides the time of a step.
import type { GameName } from '../games/list.js';
import { bytes, count, duration, figure } from '../report/format.js';
import type { Allocation, Footprint } from '../tasks/memory.js';
import type { Rollback } from '../tasks/rollback.js';
import type { Group, Row } from './group.js';

/** Large enough that no collection runs, and hides garbage, while frames are counted. */
const ROOMY_NURSERY = ['--min-semi-space-size=128', '--max-semi-space-size=128'];

const allocationRow = (about: string, subject: GameName, n: number): Row => ({
  name: subject,
  about,
  async measure(lab) {
    const { core, garbage } = await lab.run<Allocation>({ task: 'allocation', subject, n }, ROOMY_NURSERY);
    return { cells: [core ? 'some' : 'none', bytes(garbage)], goal: { text: 'none', met: !core && garbage < 0.5 } };
  },
});

export const allocation: Group = {
  name: 'allocation',
  columns: ['in the core', 'in JavaScript, a frame'],
  rows: [
    allocationRow('3v3', 'meadow', 6),
    allocationRow('1,000 bouncing discs', 'discGas', 1000),
    allocationRow('1,000 walkers on tiles', 'tileWalkers', 1000),
    allocationRow('1,000 crates pushing', 'crateCrowd', 1000),
    allocationRow('1,000 balls in a stirred pile', 'stirredBalls', 1000),
    allocationRow('1,000 crates in stacks', 'crateStacks', 1000),
  ],
};

const rollbackRow = (about: string, subject: GameName, n: number): Row => ({
  name: subject,
  about,
  async measure(lab) {
    const { frameUs, costUs } = await lab.run<Rollback>({ task: 'rollback', subject, n });
    await lab.profile({ task: 'rollback', subject, n });
    return {
      cells: [duration(costUs), duration(frameUs), figure(costUs / frameUs, 2)],
      goal: { text: '< 2', met: costUs < 2 * frameUs },
    };
  },
});

export const rollback: Group = {
  name: 'rollback',
  columns: ['checkpoint and rewind', 'frame', 'in frames'],
  rows: [
    rollbackRow('3v3', 'meadow', 6),
    rollbackRow('11v11', 'fullPitch', 22),
    rollbackRow('1,000 bouncing discs', 'discGas', 1000),
    rollbackRow('1,000 walkers on tiles', 'tileWalkers', 1000),
    rollbackRow('1,000 crates pushing', 'crateCrowd', 1000),
    rollbackRow('1,000 walkers digging a map of 4,096 by 4,096', 'digging', 1000),
  ],
};

const memoryRow = (things: string, subject: GameName, most: number): Row => ({
  name: subject,
  about: `100,000 ${things}`,
  async measure(lab) {
    const n = 100_000;
    const small = await lab.run<Footprint>({ task: 'footprint', subject, n: n / 10 });
    const { core, script } = await lab.run<Footprint>({ task: 'footprint', subject, n });
    const growth = (core + script) / (small.core + small.script);
    return {
      cells: [...[core, script, core + script].map((total) => `${count(total / n)} B`), `${figure(growth)}×`],
      goal: { text: `≤ ${most} B, ≤ 10×`, met: core + script <= most * n && growth <= 10 },
    };
  },
});

export const memory: Group = {
  name: 'memory',
  columns: ['core', 'JavaScript', 'a body', 'against 10,000'],
  rows: [
    memoryRow('bouncing discs', 'discGas', 256),
    memoryRow('walkers on tiles, with their map', 'tileWalkers', 384),
    memoryRow('crates pushing', 'crateCrowd', 384),
    memoryRow('crates in stacks', 'crateStacks', 384),
  ],
};
