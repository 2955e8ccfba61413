// carom beside Phaser and Box2D, on scenes as games have them.
import { expectThat } from '../games/game.js';
import type { Entrant } from '../lab.js';
import { peers } from '../peers/list.js';
import { count, duration } from '../report/format.js';
import { scenes } from '../staged/scenes.js';
import type { StagedTiming } from '../tasks/time-staged.js';
import type { Group, Row } from './group.js';
import { beside } from './race.js';

const RIVALS = ['phaser', 'box2d'] as const;
const SIZES = [1000, 5000];
const CHARTED = ['platformer', 'shooter', 'boxHorde', 'ballPile'];

/** A fast run counts only if it did the work. */
function checkWork(scene, own: StagedTiming, box2d: StagedTiming | undefined): void {
  expectThat(!scene.listens || (own.heard > 0 && own.speed > 0.5), 'nothing happened');
  expectThat(scene.isRound || own.overlap === 0, `boxes overlap by ${own.overlap} px`);
  if (!box2d) return;
  expectThat(own.heard >= 0.7 * box2d.heard && own.struck >= 0.7 * box2d.struck, 'too little was found');
  expectThat(
    !scene.isRound || scene.discs || own.overlap <= Math.max(box2d.overlap, 1),
    `balls overlap by ${own.overlap} px`,
  );
}

function gameRow(name: string, n: number): Row {
  const scene = scenes[name];
  const rivals = RIVALS.filter((peer) => peer in scene.goals);
  const about = `${count(n)} ${scene.title}`;
  return {
    name,
    about,
    async measure(lab) {
      const job: Entrant = { task: 'timeStaged', subject: name, n };
      const [own, ...timings] = (await lab.race([job, ...rivals.map((peer) => ({ ...job, peer }))])) as StagedTiming[];
      const timing = (peer: (typeof RIVALS)[number]): StagedTiming | undefined => timings[rivals.indexOf(peer)];
      await lab.profile(job);
      checkWork(scene, own, timing('box2d'));
      const bars = rivals.map((peer) => ({ label: peers[peer].title, us: timing(peer).us }));
      return {
        cells: [duration(own.us), ...RIVALS.map((peer) => beside(own, timing(peer)))],
        goal: {
          text: rivals.map((peer) => `${scene.goals[peer]}× ${peers[peer].title}`).join(', '),
          met: rivals.every((peer) => timing(peer).us >= scene.goals[peer] * own.us),
        },
        panel: n === SIZES[0] && CHARTED.includes(name) ? { title: about, us: own.us, bars } : undefined,
      };
    },
  };
}

export const games: Group = {
  name: 'games',
  columns: ['carom', ...RIVALS.map((peer) => peers[peer].title)],
  rows: Object.keys(scenes).flatMap((name) => SIZES.map((n) => gameRow(name, n))),
};
