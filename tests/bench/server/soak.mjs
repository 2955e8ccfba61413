// Whether the server's memory stays flat while rooms and players come and go. All of it runs on the loopback address.
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { Client } from '@colyseus/sdk';
import { init } from 'carom';
import { createIdentity, RoomClient, ServerLobby } from 'carom/net';
import { needServerPrograms } from '../../../scripts/lib/test-programs.mjs';
import { startRedis, startServer } from '../../server/support/processes.mjs';

const PARTIES = 3;
const SAMPLES = 20;
/** The open rooms alone swing it by about this much. */
const MOST_GROWTH_MIB = 1;
const STADIUM = JSON.stringify({
  width: 300,
  height: 150,
  discs: Array.from({ length: 40 }, (_, x) => ({ pos: [x * 9, 99] })),
});

const minutes = Number(parseArgs({ options: { minutes: { type: 'string', default: '10' } } }).values.minutes);
if (!(minutes >= 1 && minutes <= 120)) throw new Error('usage: npm run soak:server -- [--minutes 1..120]');
needServerPrograms();
await init();
const redis = await startRedis();
const main = fileURLToPath(new URL('soak-server.mjs', import.meta.url));
const server = await startServer([], { main, execArgv: ['--expose-gc'], variables: { SOAK_REDIS: redis.url } });
const lobby = new ServerLobby(new Client(server.url));
const clients = new Set();
const counts = { rooms: 0, players: 0, verified: 0, desync: 0 };
const timer = setInterval(() => {
  for (const client of clients) {
    if (Math.random() < 0.2) client.setInput(Math.floor(Math.random() * 32));
    client.update();
  }
}, 50);

async function enter(connecting, options) {
  const transport = await connecting;
  const own = { identity: await createIdentity(), credentials: 'x'.repeat(500), timeout: 30_000 };
  const client = Object.assign(new RoomClient(transport, { ...own, ...options }), { transport });
  for (const type of ['verified', 'desync']) client.on(type, () => counts[type]++);
  clients.add(client);
  while (client.status === 'connecting') await sleep(50);
  if (client.status === 'playing') counts.players++;
  return client;
}

/** One room's life, with each way in and out. */
async function party() {
  const password = 'secret';
  const host = await enter(lobby.create({ password }), { password });
  const guess = (guessed) => enter(lobby.connect(host.roomId), { password: guessed });
  const [banned, dropping, wrong, visitor] = await Promise.all([
    ...[password, password, 'no'].map(guess),
    enter(lobby.connect('always')),
  ]);
  host.setStadium(STADIUM);
  host.addBot();
  for (const client of [host, dropping, visitor]) client.command({ type: 'team', player: client.player, team: 'red' });
  host.command({ type: 'start' });
  for (const line of ['hello', '!who']) visitor.chat(line);
  await sleep(2000);
  host.ban(banned.player);
  dropping.transport.close();
  await host.downloadReplay();
  await sleep(1000);
  for (const client of [host, banned, dropping, wrong, visitor]) if (clients.delete(client)) client.dispose();
  counts.rooms++;
}

async function sample() {
  server.child.send('memory');
  const [{ heapUsed, external, rss, rooms }] = await once(server.child, 'message');
  const [heap, outside, resident] = [heapUsed, external, rss].map((bytes) => (bytes / 2 ** 20).toFixed(1));
  console.log(
    `${counts.rooms} rooms and ${counts.players} players so far, ${rooms} open: heap ${heap}, outside it ${outside}, resident ${resident} MiB`,
  );
  return (heapUsed + external) / 2 ** 20;
}

let churning = true;
const samples = [];
try {
  const churn = async () => {
    while (churning) await party();
  };
  const watch = async () => {
    while (samples.length < SAMPLES) samples.push(await sleep((minutes * 60_000) / SAMPLES).then(sample));
    churning = false;
  };
  await Promise.all([watch(), ...Array.from({ length: PARTIES }, churn)]);
} catch (error) {
  console.error(server.errors);
  throw error;
} finally {
  clearInterval(timer);
  await Promise.all([server.stop(), redis.stop()]);
}

// The first quarter warms up. Medians, since the number of open rooms swings.
const medianOfQuarter = (index) => samples.slice(index * 5, index * 5 + 5).sort((a, b) => a - b)[2];
const [early, late] = [medianOfQuarter(1), medianOfQuarter(3)];
console.log(`\nLive memory: ${early.toFixed(1)} MiB in the second quarter, ${late.toFixed(1)} in the last.`);
console.log(
  `${counts.verified} checksums agreed, ${counts.desync} did not. The server's log: ${server.errors || 'empty'}`,
);
process.exit(late - early > MOST_GROWTH_MIB || counts.desync > 0 || server.errors ? 1 : 0);
