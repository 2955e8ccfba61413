import { init } from 'carom';
import { expect, onTestFinished, test } from 'vitest';
import { create, join, keepsPlaying, kickOff, lobbyOf, score, until } from './support/players.js';
import { startRedis, startServer } from './support/processes.mjs';

await init();

test('two processes on one Redis share their rooms, and outlive each other and Redis', async () => {
  const redis = await startRedis();
  onTestFinished(() => redis.stop());
  const servers = await Promise.all([0, 1].map(() => startServer(['--redis-url', redis.url])));
  onTestFinished(() => Promise.all(servers.map((server) => server.stop())));
  const [first, second] = servers;
  const roomsOn = async (server) => (await (await fetch(`${server.url}/health`)).json()).rooms;
  const listedBy = async (server) =>
    (await lobbyOf(server).list())
      .map(({ name }) => name)
      .sort()
      .join();

  // Both are asked of the first process, which passes one on to the idle second.
  const doomed = await create(first, { room: { name: 'Doomed' } });
  const host = await create(first, { room: { name: 'Lasting' } });
  expect([await roomsOn(first), await roomsOn(second)]).toEqual([1, 1]);
  for (const server of servers) await until(async () => (await listedBy(server)) === 'Doomed,Lasting');
  const [doomedGuest, guest] = [await join(second, doomed.roomId), await join(first, host.roomId)];
  await Promise.all([kickOff(doomed, doomedGuest), kickOff(host, guest)]);
  await score(doomed, doomedGuest);

  await first.stop('SIGKILL');
  // One asks the dead process, and the other a living one, which knows that the room is no more.
  await until(() => doomed.status === 'reconnecting' && doomedGuest.status === 'closed');
  expect(doomedGuest.log.status.at(-1).reason.code).toBe('gone');
  await score(host, guest);
  await until(async () => (await listedBy(second)) === 'Lasting');
  expect((await join(second, host.roomId)).summary.score).toEqual({ red: 1, blue: 0 });
  expect((await create(second)).status).toBe('playing');

  await redis.stop('SIGKILL');
  guest.close();
  await until(() => host.summary.members.length === 2);
  await keepsPlaying(host);

  const emptyRedis = await startRedis(new URL(redis.url).port);
  onTestFinished(() => emptyRedis.stop());
  // Joining comes first: for a second, the list may still be the one from before Redis was lost.
  await until(async () => (await join(second, host.roomId).catch(() => null))?.status === 'playing');
  await until(async () => (await listedBy(second).catch(() => '')).includes('Lasting'));
  expect([host.log.status, host.log.desync]).toEqual([[{ status: 'playing' }], []]);
});
