// How many 3v3 rooms one core holds. It loads a server of its own on the loopback address, and reads its CPU time.
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { cpus } from 'node:os';
import { parseArgs } from 'node:util';
import { buildPackage } from '../../../scripts/lib/package.mjs';
import { needServerPrograms } from '../../../scripts/lib/test-programs.mjs';
import { serverNode, startServer } from '../../server/support/processes.mjs';

const { values } = parseArgs({
  options: {
    rooms: { type: 'string', default: '200' },
    seconds: { type: 'string', default: '10' },
    'send-rate': { type: 'string', default: '30' },
    profile: { type: 'boolean' },
  },
});
const [roomCount, seconds, sendRate] = [values.rooms, values.seconds, values['send-rate']].map(Number);
if (!(roomCount >= 1 && roomCount <= 1000 && seconds >= 1 && seconds <= 300)) {
  throw new Error(
    'usage: npm run bench:server -- [--rooms 1..1000] [--seconds 1..300] [--send-rate 10..60] [--profile]',
  );
}
if (!existsSync(new URL('../../../dist/server/main.js', import.meta.url))) await buildPackage();
needServerPrograms();
// These need the build.
const { Client } = await import('@colyseus/sdk');
const { init } = await import('carom');
const { RoomClient, ServerLobby } = await import('carom/net');
const { Bot } = await import('./bot.mjs');
const { costOfPhysics, costOfRooms } = await import('./without-sockets.mjs');
await init();

const generous = ['--max-rooms', '--max-connections', '--rooms-per-minute', '--requests-per-minute'].flatMap((name) => [
  name,
  '100000',
]);
const execArgv = values.profile ? ['--cpu-prof', '--cpu-prof-dir=build'] : [];
const server = await startServer([...generous, '--send-rate', String(sendRate), '--stats', '1'], { execArgv });
const bots = [];
let watcher;
let playedAt = performance.now();
const timer = setInterval(() => {
  const now = performance.now();
  for (const bot of bots) bot.play(now, now - playedAt);
  watcher?.update();
  playedAt = now;
}, 16);

async function statsAfter(count) {
  for (let left = count; left > 1; left--) await once(server.lines, 'line');
  return JSON.parse((await once(server.lines, 'line'))[0]);
}

async function fillRoom() {
  const host = await Bot.connect(server.url);
  bots.push(host);
  await once(host.socket, 'message');
  const guests = await Promise.all(Array.from({ length: 5 }, () => Bot.connect(server.url, host.roomId)));
  bots.push(...guests);
  return host;
}

let load;
try {
  const hosts = [];
  while (hosts.length < roomCount)
    hosts.push(...(await Promise.all(Array.from({ length: Math.min(10, roomCount - hosts.length) }, fillRoom))));
  await statsAfter(2);
  for (const host of hosts) host.startMatch();
  // One real client watches a room, and checks that what the server sends under load is right.
  watcher = await RoomClient.join(new ServerLobby(new Client(server.url)), hosts[0].roomId);
  const checks = { verified: 0, desync: 0 };
  for (const type in checks) watcher.on(type, () => checks[type]++);
  const before = await statsAfter(3);
  const after = await statsAfter(seconds);
  const listed = await (await fetch(`${server.url}/rooms`)).json();
  if (after.players !== roomCount * 6 + 1 || !listed.every((room) => room.playing))
    throw new Error('players were lost');
  if (checks.desync > 0 || checks.verified === 0) throw new Error('the watching client is out of step');
  const rate = (key) => (after[key] - before[key]) / (after.seconds - before.seconds) / roomCount;
  load = {
    ...Object.fromEntries(Object.keys(after).map((key) => [key, rate(key)])),
    memory: after.memoryBytes,
    ping: watcher.ping,
  };
} finally {
  clearInterval(timer);
  await server.stop('SIGTERM');
}

const total = (load.userSeconds + load.systemSeconds) * 1e6;
const [physics, rooms] = [costOfPhysics(roomCount), costOfRooms(roomCount, sendRate)];
const part = (name, micros) =>
  `  ${name.padEnd(36)}${micros.toFixed(0).padStart(6)} µs  ${((micros / total) * 100).toFixed(0).padStart(3)}%`;
console.log(`${roomCount} rooms of 3v3 for ${seconds} s, sending ${sendRate} times a second; Node ${execFileSync(serverNode(), ['--version']).toString().trim()} on ${cpus()[0].model}

steps a second in each room   ${load.steps.toFixed(1)}
share of one core             ${((total * roomCount) / 1e4).toFixed(0)}%
rooms that one core holds     ${Math.floor(1e6 / total)}
memory                        ${(load.memory / 2 ** 20).toFixed(0)} MiB
ping of a watching client     ${load.ping} ms
each player, a second         ${(load.bytesSent / 6).toFixed(0)} bytes in ${(load.packetsSent / 6).toFixed(1)} packets down, ${(load.bytesReceived / 6).toFixed(0)} bytes in ${(load.packetsReceived / 6).toFixed(1)} up

CPU time for one second of one room
${part('the server, in user code', load.userSeconds * 1e6)}
${part('the server, in the kernel', load.systemSeconds * 1e6)}
${part('the same rooms with no sockets', rooms)}
${part('their physics alone', physics)}`);

// A server that falls behind takes several steps for each send, which is cheaper and would flatter it.
const rounds = load.rounds * roomCount;
if (rounds < sendRate * 0.9) {
  console.log(
    `\nNot valid: the server sent only ${rounds.toFixed(0)} times a second. Use fewer rooms or a quieter machine.`,
  );
  process.exitCode = 1;
}
