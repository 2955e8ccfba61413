import { DiscWorld } from 'carom';
import { defineGame } from 'carom/net';

/** Adds up the numbers that its players send. */
export const tally = defineGame({
  name: 'tally',
  create: () => new DiscWorld(),
  state: () => ({ sum: 0 }),
  allow: (_, request) => Number(request),
  command({ state }, amount) {
    state.sum += amount;
  },
  summarize: ({ state }) => state.sum,
});

export default tally;
