import { readFileSync } from 'node:fs';
import { init, Match } from 'carom';
import { expect, test } from 'vitest';
import { openSnapshot, sealSnapshot } from '../../../web/src/runtime/envelope.js';
import { seeded } from '../../scenes/random.js';
import { expectRefusal } from '../discs/support.js';
import { duel, score, stadium } from './support.js';

await init();

/** What a game sees of random play, with players coming and going. */
function play(match: Match, seed: number, steps = 300) {
  const random = seeded(seed);
  const pick = <T>(items: readonly T[]) => items[Math.floor(random() * items.length)];
  return Array.from({ length: steps }, () => {
    const [player, team, roll] = [pick(match.players), pick(['red', 'blue', 'spectators'] as const), random()];
    player.input = Math.floor(random() * 32);
    if (match.phase === 'stopped') match.start();
    if (roll < 0.01) match.addPlayer({ team });
    else if (roll < 0.02) player.team = team;
    else if (roll < 0.03 && match.players.length > 2) player.remove();
    else if (roll < 0.04) player.setPhysics({ radius: 10 + 10 * random() });
    else if (roll < 0.06) match.ball.vx = 30 * random() - 15;
    match.step();
    return [match.checksum(), ...match.players.flatMap(({ id, team, disc }) => [id, team, disc?.id, disc?.x])].join();
  });
}

test('a snapshot of format 1 restores, and goes on as it did', () => {
  const match = Match.from(readFileSync(new URL('../../fixtures/match-1.snapshot', import.meta.url)));
  const fresh = duel({ scoreLimit: 2 }).match;
  score(fresh);
  expect([match.stadium.name, match.phase, match.score.red, match.scoreLimit]).toEqual(['Test', 'goal', 1, 2]);
  expect(play(match, 1)).toEqual(play(fresh, 1));
});

test('a restored match and a rewound one go on like the original, ids included', () => {
  const { match } = duel({ scoreLimit: 1 });
  const checkpoint = match.checkpoint();
  for (let seed = 1; seed <= 8; seed++) {
    const copy = Match.from(match.snapshot());
    match.checkpoint(checkpoint);
    const first = play(match, seed);
    expect(play(copy, seed)).toEqual(first);
    match.rewind(checkpoint);
    expect(play(match, seed)).toEqual(first);
  }
});

test('rewind undoes a team change that touched no disc', () => {
  const match = new Match(stadium);
  const [first, second] = [match.addPlayer({ team: 'red' }), match.addPlayer({ team: 'blue' })];
  const checkpoint = match.checkpoint();
  first.team = 'spectators';
  match.rewind(checkpoint);
  expect([first.team, second.team, match.players[0] === first]).toEqual(['red', 'blue', true]);
});

test('restore brings the stadium and the options with it', () => {
  const other = new Match({ name: 'Other', ballPhysics: { radius: Infinity } }, { timeLimit: 7, continuous: true });
  const { match, red } = duel();
  match.restore(other.snapshot());
  expect(match.stadium).toEqual(other.stadium);
  expect([match.timeLimit, match.world.continuous, match.ball.radius, red.removed]).toEqual([7, true, Infinity, true]);
});

test('a snapshot with no stadium, or of a world, is refused and changes nothing', () => {
  const { match } = duel();
  const before = match.checksum();
  const content = openSnapshot('Match', 2, match.snapshot());
  for (const extra of [null, { file: 'null' }, { file: '{"discs":7}' }]) {
    expectRefusal(() => match.restore(sealSnapshot('Match', { ...content, extra })), 'bad-snapshot', 'stadium');
  }
  expectRefusal(() => match.restore(match.world.snapshot()), 'bad-snapshot', 'DiscWorld');
  expect([match.checksum(), match.stadium.name]).toEqual([before, 'Test']);
});
