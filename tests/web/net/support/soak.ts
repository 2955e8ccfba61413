import { expect } from 'vitest';
import { IS_LONG } from '../../../long.js';
import { BAD_LINK, confirmedOf, Network, withoutStatus } from './network.js';
import { seeded } from './random.js';

export const MINUTES = IS_LONG ? 10 : 1;
const FRAMES = 3600 * MINUTES;

/**
 * Eight clients play for `MINUTES` over bad links, each changing keys four times a second, and one of them leaves
 * or joins every 15 s. Returns the bytes and packets a second of the busiest, and apart from those what joining took.
 */
export function soak(game, { seed, onJoin = () => {}, everySecond = () => {} }) {
  const random = seeded(seed);
  const network = new Network(game, { seed });
  const { server } = network;
  const happened = [];
  server.on('event', (event) => happened.push(event));
  const busiest = { down: 0, up: 0, both: 0, packetsDown: 0, packetsUp: 0 };
  let joinBytes = 0;
  server.on('join', ({ player }) => onJoin(server.session, player));
  const join = () => {
    const client = network.join(BAD_LINK);
    client.on('status', () => Object.assign(client, { began: { ...client.traffic, at: network.now } }));
  };
  const audit = (client) => {
    expect(client.log.desync).toEqual([]);
    expect(client.log.status).toEqual([{ status: 'playing' }]);
    const [from, to] = [client.log.verified[0].tick, client.log.verified.at(-1).tick];
    const between = (events) => JSON.stringify(events.filter(({ tick }) => tick > from && tick <= to));
    expect(between(confirmedOf(client).map(withoutStatus))).toBe(between(happened));
    const since = (key) => client.traffic[key] - client.began[key];
    const [down, up] = [since('bytesReceived'), since('bytesSent')];
    const totals = {
      down,
      up,
      both: down + up,
      packetsDown: since('packetsReceived'),
      packetsUp: since('packetsSent'),
    };
    const seconds = (network.now - client.began.at) / 1000;
    joinBytes = Math.max(joinBytes, client.began.bytesReceived);
    for (const key in totals) busiest[key] = Math.max(busiest[key], Math.round(totals[key] / seconds));
  };

  for (let count = 0; count < 8; count++) join();
  network.run(FRAMES, (frame) => {
    for (const client of network.links.keys()) if (random.below(15) === 0) client.setInput(random.below(32));
    if (frame % 60 === 59) everySecond(server.session, random);
    if (frame % 1800 === 1500) join();
    if (frame % 1800 !== 1400) return;
    const client = random.pick(network.clients);
    audit(client);
    network.leave(client);
  });
  network.run(120);
  network.settle();

  expect(server.session.tick).toBe(FRAMES + 120);
  expect(server.session.players).toHaveLength(8);
  for (const client of network.clients) {
    expect(client.confirmed).toMatchObject({ tick: server.session.tick, checksum: server.session.checksum() });
    audit(client);
  }
  return { busiest, joinBytes, happened };
}
