import { setTimeout as sleep } from 'node:timers/promises';
import { RoomClient, reasonOf } from 'carom/net';
import { expect, onTestFinished } from 'vitest';
import { create, drive, join, keepsPlaying, lobbyOf, until } from './players.js';
import { startRedis, startServer } from './processes.mjs';

export const statusOf = async (server, path) => (await fetch(server.url + path)).status;

export async function twoProcesses() {
  const redis = await startRedis();
  onTestFinished(() => redis.stop());
  const options = ['--redis-url', redis.url, '--requests-per-minute', '100000'];
  const servers = await Promise.all([0, 1].map(() => startServer(options)));
  onTestFinished(() => Promise.all(servers.map((server) => server.stop())));
  return { redis, servers };
}

export async function listedBy(server) {
  const rooms = await lobbyOf(server)
    .list()
    .catch(() => []);
  return rooms
    .map(({ name }) => name)
    .sort()
    .join();
}

/** Redis is `killed` and comes back empty, or is `frozen` with its sockets open. Returns the seconds that healing took. */
export async function sitOutAnOutage(seconds, how) {
  const { redis, servers } = await twoProcesses();
  const [first, second] = servers;
  const [near, far] = [await create(first, { room: { name: 'Near' } }), await create(first, { room: { name: 'Far' } })];
  const transport = await lobbyOf(first).connect(near.roomId);
  const guest = await drive(new RoomClient(transport, { reconnect: () => lobbyOf(first).connect(near.roomId) }));
  for (const server of servers) await until(async () => (await listedBy(server)) === 'Far,Near');

  const end = performance.now() + seconds * 1000;
  if (how === 'killed') await redis.stop('SIGKILL');
  else redis.child.kill('SIGSTOP');
  // A request that is under way as Redis goes must not spoil later ones.
  void listedBy(first);
  for (const server of servers) await until(async () => (await statusOf(server, '/health')) === 503);
  expect(await statusOf(first, '/rooms')).toBe(503);
  expect(await lobbyOf(first).connect(far.roomId).catch(reasonOf)).toMatchObject({ code: 'lost' });
  transport.close();
  await until(() => guest.log.status.length === 3);
  do {
    await Promise.all([keepsPlaying(near), keepsPlaying(far), listedBy(second), sleep(500)]);
  } while (performance.now() < end);

  if (how === 'killed') {
    const empty = await startRedis(new URL(redis.url).port);
    onTestFinished(() => empty.stop());
  } else {
    redis.child.kill('SIGCONT');
  }
  const backAt = performance.now();
  for (const server of servers) await until(async () => (await listedBy(server)) === 'Far,Near');
  const healing = (performance.now() - backAt) / 1000;
  for (const server of servers) expect(await statusOf(server, '/health')).toBe(200);
  expect((await join(second, near.roomId)).status).toBe('playing');
  expect((await join(first, far.roomId)).status).toBe('playing');
  expect((await create(second)).status).toBe('playing');
  expect(guest.log.status.map(({ status }) => status)).toEqual(['playing', 'reconnecting', 'playing']);
  for (const host of [near, far]) expect([host.log.status, host.log.desync]).toEqual([[{ status: 'playing' }], []]);
  for (const { errors } of servers)
    expect(errors).toMatch(/^(Redis at [\d.:]+ is (away; the rooms play on|back)\.\n)+$/);
  return healing;
}
