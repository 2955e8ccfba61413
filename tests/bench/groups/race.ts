// carom beside the other engines, on the same scenes.
import type { Scene } from '../../scenes/scene.js';
import type { GameName } from '../games/list.js';
import { type Entrant, game, type Host } from '../lab.js';
import { type PeerName, peers } from '../peers/list.js';
import { count, duration, figure, times } from '../report/format.js';
import type { Timing } from '../tasks/frames.js';
import type { Group, Row } from './group.js';

type Kind = Scene['kind'];

/** How many times as fast as each peer carom is to be. A peer with a goal of 0 is only shown. */
const RACES: Record<Kind, { title: string; goals: Partial<Record<PeerName, number>> }> = {
  discGas: { title: 'bouncing discs', goals: { box2d: 25, rapier: 25, phaser: 0, plainJs: 2.5 } },
  tileWalkers: { title: 'walkers on tiles', goals: { box2d: 0, rapier: 0, phaser: 15 } },
  crateCrowd: { title: 'crates pushing', goals: { box2d: 8, rapier: 0, phaser: 8 } },
  crateStacks: { title: 'crates in stacks', goals: { box2d: 10, sleepyBox2d: 0, rapier: 0, phaser: 0 } },
};
const KINDS = Object.keys(RACES) as Kind[];
const MAIN: PeerName[] = ['box2d', 'rapier', 'phaser', 'plainJs'];
const ALL = Object.keys(peers) as PeerName[];

const entrant = (peer: PeerName, subject: Kind, n: number, host: Host = 'node'): Entrant => ({
  task: 'timePeer',
  peer,
  subject,
  n,
  host,
});
export const beside = (own: Timing, other?: Timing) =>
  other ? `${duration(other.us)} (${times(other.us / own.us)})` : '–';

function raceRow(kind: Kind, n: number, host: Host): Row {
  const { title, goals } = RACES[kind];
  const rivals = MAIN.filter((peer) => goals[peer] > 0);
  const shown = ALL.filter((peer) => goals[peer] === 0 && host === 'node');
  return {
    name: kind,
    about: `${count(n)} ${title}`,
    async measure(lab) {
      const enter = (names: PeerName[]) => names.map((peer) => entrant(peer, kind, n, host));
      const rounds = host === 'node' ? lab.settings.rounds : Math.ceil(lab.settings.rounds / 2);
      const [own, ...timings] = await lab.race([{ ...game(kind, n), host }, ...enter(rivals)], rounds);
      if (!lab.settings.quick) timings.push(...(await lab.race(enter(shown), 1)));
      await lab.profile(game(kind, n));
      const [scalar] = lab.settings.quick ? [] : await lab.race([{ ...game(kind, n), host, simd: false }], 1);
      const timing = (peer: PeerName): Timing | undefined => timings[[...rivals, ...shown].indexOf(peer)];
      const asleep = timing('sleepyBox2d') ? `; sleeping, ${beside(own, timing('sleepyBox2d'))}` : '';
      const cell = (peer: PeerName) => beside(own, timing(peer)) + (peer === 'box2d' ? asleep : '');
      return {
        cells: [duration(own.us), beside(own, scalar), ...MAIN.map(cell)],
        goal: {
          text: rivals.map((peer) => `${goals[peer]}× ${peers[peer].title}`).join(', '),
          met: rivals.every((peer) => timing(peer).us >= goals[peer] * own.us),
        },
      };
    },
  };
}

const raceOn = (host: Host): Group => ({
  name: host,
  family: 'race',
  needsChromium: host === 'chromium',
  columns: ['carom', 'scalar core', ...MAIN.map((peer) => peers[peer].title)],
  rows: KINDS.flatMap((kind) => [raceRow(kind, 1000, host), raceRow(kind, 10_000, host)]),
});

export const race = [raceOn('node'), raceOn('chromium')];

const able = (peer: PeerName, kind: Kind) =>
  ({ plainJs: kind === 'discGas', sleepyBox2d: kind === 'crateStacks', bump: kind !== 'discGas' })[peer] ?? true;
const withOverlap = ({ us, overlap }: Timing) => `${duration(us)}; ${figure(Math.round(overlap * 10) / 10)} px`;

/** Every engine at 1,000 bodies, with how far it lets them overlap. */
export const others: Group = {
  name: 'field',
  columns: KINDS.map((kind) => RACES[kind].title),
  rows: (['carom', ...ALL] as const).map((name) => ({
    name,
    about: name === 'carom' ? name : peers[name].title,
    async measure(lab) {
      const cells = [];
      for (const kind of KINDS) {
        if (name === 'carom') cells.push(withOverlap((await lab.race([game(kind, 1000)]))[0]));
        else cells.push(able(name, kind) ? withOverlap((await lab.race([entrant(name, kind, 1000)], 1))[0]) : '–');
      }
      return { cells };
    },
  })),
};

const matchRow = (about: string, name: GameName, players: number): Row => ({
  name,
  about,
  async measure(lab) {
    const [own] = await lab.race([game(name, players)]);
    const { scalar, chromium } = await lab.elsewhere(game(name, players));
    return { cells: [duration(own.us), duration(scalar?.us), duration(chromium?.us)] };
  },
});

export const matches: Group = {
  name: 'matches',
  columns: ['frame', 'scalar core', 'Chromium'],
  rows: [
    matchRow('3v3 on Meadow', 'meadow', 6),
    matchRow('4v4 on Pinball, with bumpers and springs', 'pinball', 8),
    matchRow('11v11 on a full-size pitch', 'fullPitch', 22),
  ],
};
