import { init } from 'carom';
import { expect, test } from 'vitest';
import { cratesGame } from './support/games.js';
import { MINUTES, soak } from './support/soak.js';

await init();

test('eight clients play a game of boxes, balls and turning walls over bad links and end on the checksum of the server', {
  timeout: 600_000,
}, () => {
  const { busiest, joinBytes, happened } = soak(cratesGame(), {
    seed: 2,
    everySecond: (session, random) => session.command({ column: 1 + random.below(38), tile: random.below(2) }),
  });
  console.log('BoxWorld, a second, for the busiest client:', JSON.stringify({ ...busiest, joinBytes }));
  expect(busiest.both).toBeLessThan(2000);
  expect(happened.length).toBeGreaterThan(100 * MINUTES);
});
