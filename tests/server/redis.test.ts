import { init } from 'carom';
import { expect, test } from 'vitest';
import { listedBy, sitOutAnOutage, statusOf, twoProcesses } from './support/outage.js';
import { create, join, kickOff, lobbyOf, score, until } from './support/players.js';

await init();

test('two processes on one Redis share their rooms, outlive each other, and shut down without Redis', async () => {
  const { redis, servers } = await twoProcesses();
  const [first, second] = servers;
  const roomsOn = async (server) => (await (await fetch(`${server.url}/health`)).json()).rooms;

  // Both are asked of the first process, which passes one on to the idle second.
  const doomed = await create(first, { room: { name: 'Doomed' } });
  const host = await create(first, { room: { name: 'Lasting', password: 'open sesame' } });
  expect([await roomsOn(first), await roomsOn(second)]).toEqual([1, 1]);
  for (const server of servers) await until(async () => (await listedBy(server)) === 'Doomed,Lasting');
  expect(await lobbyOf(first).find(host.roomId)).toMatchObject({ name: 'Lasting', locked: true });
  const doomedGuest = await join(second, doomed.roomId);
  const guest = await join(first, host.roomId, { password: 'open sesame' });
  await Promise.all([kickOff(doomed, doomedGuest), kickOff(host, guest)]);
  await score(doomed, doomedGuest);

  await first.stop('SIGKILL');
  // One asks the dead process, and the other a living one, which knows that the room is no more.
  await until(() => doomed.status === 'reconnecting' && doomedGuest.status === 'closed');
  expect(doomedGuest.log.status.at(-1).reason.code).toBe('gone');
  await score(host, guest);
  await until(async () => (await listedBy(second)) === 'Lasting');
  expect((await create(second)).status).toBe('playing');

  await redis.stop('SIGKILL');
  await until(async () => (await statusOf(second, '/health')) === 503);
  await second.stop('SIGTERM');
  await until(() => host.status === 'closed');
  expect(host.log.status.at(-1).reason).toEqual({ code: 'shutdown', message: 'the server is shutting down' });
  expect([second.child.exitCode, second.errors]).toEqual([0, expect.not.stringMatching(/failed|Error/)]);
});

// outages.slow.ts has the long ones.
test('two processes heal after a second without Redis', () => sitOutAnOutage(1, 'killed'));
