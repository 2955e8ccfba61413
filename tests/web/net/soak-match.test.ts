import { init } from 'carom';
import { matchGame } from 'carom/net';
import { expect, test } from 'vitest';
import { IS_LONG } from '../../long.js';
import { soak } from './support/soak.js';

await init();

test('eight clients play a match over bad links and end on the checksum of the server', {
  timeout: 600_000,
}, () => {
  const { busiest, joinBytes, happened } = soak(matchGame({ scoreLimit: IS_LONG ? 3 : 1 }), {
    seed: 1,
    onJoin: (session, player) => session.command({ type: 'team', player, team: player % 2 ? 'red' : 'blue' }),
    everySecond(session, random) {
      if (session.sim.phase === 'stopped') session.command({ type: 'start' });
      if (random.below(10) > 0) return;
      const properties = { vx: random() * 24 - 12, vy: random() * 4 - 2 };
      session.command({ type: 'disc', disc: session.sim.ball.id, properties });
    },
  });
  console.log('Match, a second, for the busiest client:', JSON.stringify({ ...busiest, joinBytes }));
  expect(busiest.both).toBeLessThan(2000);
  for (const type of ['kick', 'goal', 'end', 'left']) expect(happened.map((event) => event.type)).toContain(type);
});
