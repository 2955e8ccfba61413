import { init, Match } from 'carom';
import { expect, test } from 'vitest';
import { duel, score } from './support.js';

await init();

test('the score, the clock and the kick-off team can be set, and are saved and rewound', () => {
  const { match } = duel();
  const before = match.checkpoint();
  Object.assign(match, { score: { red: 2, blue: 1 }, time: 59.5, kickoffTeam: 'blue' });
  const copy = Match.from(match.snapshot());
  expect([copy.score, copy.time, copy.kickoffTeam]).toEqual([{ red: 2, blue: 1 }, 59.5, 'blue']);
  score(match);
  match.step(150);
  expect(match.phase).toBe('ended');
  match.rewind(before);
  expect([match.score, match.time, match.kickoffTeam]).toEqual([{ red: 0, blue: 0 }, 0, 'red']);
});

test('a phase that is assigned begins afresh, with its event', () => {
  const { match, red, ball } = duel();
  const heard = [];
  for (const type of ['reset', 'end', 'stop', 'goal']) match.on(type, () => heard.push(type));
  score(match);
  red.disc.x = 0;
  match.phase = 'kickoff';
  expect([ball.x, red.disc.x, match.score.red]).toEqual([0, -100, 1]);
  match.phase = 'goal';
  match.step(149);
  expect(match.phase).toBe('goal');
  match.phase = 'ended';
  match.step(300);
  expect(heard).toEqual(['goal', 'reset', 'end', 'stop']);
});

test.each([
  [{ score: { red: 1, blue: -1 } }, /score.blue must be/],
  [{ time: Number.NaN }, /time must be/],
  [{ kickoffTeam: 'spectators' }, /kickoffTeam must be/],
  [{ phase: 'break' }, /phase must be/],
  [{ phase: 'ended' }, /no winner/],
])('%j is refused, and changes nothing', (change, message) => {
  const { match } = duel();
  const before = match.checksum();
  expect(() => Object.assign(match, change)).toThrow(message);
  expect(match.checksum()).toBe(before);
});

test('only start() begins a stopped match', () => {
  const { match } = duel();
  match.phase = 'stopped';
  expect(() => Object.assign(match, { phase: 'playing' })).toThrow('phase must be one of "stopped"');
});
