// Seeded. CAROM_FUZZ_RUNS makes it long, and CAROM_FUZZ_SEED starts it elsewhere.
import { CaromError, init } from 'carom';
import { matchGame, ReplayPlayer, Room, RoomClient } from 'carom/net';
import { expect, test } from 'vitest';
import { FRAME, Network } from './support/network.js';
import { seeded } from './support/random.js';
import { recordMatch } from './support/recording.js';
import { reseal } from './support/reseal.js';
import { hello, json, message, RawClient, uint } from './support/wire.js';

await init();
const RUNS = Number(process.env.CAROM_FUZZ_RUNS ?? 200);
const FIRST_SEED = Number(process.env.CAROM_FUZZ_SEED ?? 1);
const TIMEOUT = 120_000 + RUNS * 100;
const game = matchGame();

function fuzz(run) {
  const outcomes = {};
  for (let seed = FIRST_SEED; seed < FIRST_SEED + RUNS; seed++) {
    try {
      const outcome = run(seeded(seed), seed);
      outcomes[outcome] = (outcomes[outcome] ?? 0) + 1;
    } catch (cause) {
      throw new Error(`seed ${seed}: ${cause.message}`, { cause });
    }
  }
  if (process.env.CAROM_FUZZ_RUNS) console.log(expect.getState().currentTestName, outcomes);
  return outcomes;
}

function mutate(original, random) {
  const bytes = [...original];
  for (let changes = 1 + random.below(3); changes > 0; changes--) {
    // The ends hold the header and the journals; the middle of a replay is mostly one snapshot.
    const at = random.pick([
      random.below(bytes.length),
      random.below(300) % bytes.length,
      Math.max(0, bytes.length - random.below(1500)),
    ]);
    random.pick([
      () => bytes.splice(at, 1, bytes[at] ^ (1 << random.below(8))),
      () => bytes.splice(at, 1, bytes[at] ^ (1 << random.below(8))),
      () => bytes.splice(at, 1, random.pick([0, 1, 127, 128, 255, random.below(256)])),
      () => bytes.splice(at, 1, ...uint(2 ** random.below(52))),
      () => bytes.splice(at, random.below(20)),
      () => bytes.splice(at, 0, ...bytes.slice(at, at + random.below(40))),
    ])();
  }
  return Uint8Array.from(bytes);
}

function oddValue(random, depth = 0) {
  const plain = [
    null,
    true,
    0,
    1,
    2,
    3,
    -1,
    0.5,
    1e15,
    1e308,
    '',
    'red',
    'blue',
    '__proto__',
    '\ud800',
    '{}',
    '{discs:[{invMass:0}]}',
  ];
  if (depth > 1 || random.below(4) > 0) return random.pick(plain);
  const keys = ['x', 'vx', 'radius', 'invMass', 'damping', 'cMask', 'cGroup', 'color', '__proto__', 'toString'];
  const entries = Array.from({ length: random.below(3) }, () => [random.pick(keys), oddValue(random, depth + 1)]);
  return random.below(4) ? Object.fromEntries(entries) : entries;
}

const REQUEST_TYPES = [
  ...'team start stop pause lock host stadium limits disc disc referee disallowGoal kicking avatar colors'.split(' '),
  ...'chat replay kick away ban unban password handOver admin addBot'.split(' '),
];

function oddRequest(random, session) {
  const request = {
    type: random.pick(REQUEST_TYPES),
    player: 1,
    team: 'red',
    paused: true,
    file: '{}',
    text: 'hi',
    phase: random.pick(['kickoff', 'goal', 'ended']),
    score: { red: 1, blue: random.below(2) ? 0 : oddValue(random) },
    colors: { angle: 0, text: 0, stripes: [random.below(2) ? 0 : oddValue(random)] },
    allowed: false,
    id: 1,
    scoreLimit: 1,
    timeLimit: 1,
    disc: random.pick(session.sim.world.discs).id,
    properties: { [random.pick(['x', 'vy', 'radius', 'invMass', 'damping', 'bCoef', 'cMask'])]: oddValue(random) },
  };
  for (const key of [...Object.keys(request), 'locked', 'password', 'reason', 'name', 'admin', 'time'])
    if (random.below(6) === 0) request[key] = oddValue(random);
  return request;
}

function playingRoom(seed) {
  const network = new Network(game, { seed, host: (options) => new Room(options) });
  const enter = () => network.join({}, { make: (end, options) => new RoomClient(end, options) });
  return { network, enter, room: network.server, session: network.server.server.session };
}

function kickOff(session) {
  for (const player of session.players) session.command({ type: 'team', player, team: player % 2 ? 'red' : 'blue' });
  session.command({ type: 'start' });
}

const { file } = recordMatch(400);

test('a forged replay plays or gets a CaromError', { timeout: TIMEOUT }, () => {
  const outcomes = fuzz((random) => {
    let player = null;
    try {
      player = new ReplayPlayer(game, reseal(mutate(file, random)));
      for (let turn = 0; turn < 5; turn++) player.advance(100 * FRAME);
      player.seek(random.below(400));
      expect(player.positions.length + player.summary.members.length).toBeGreaterThan(0);
      return 'played';
    } catch (error) {
      if (!(error instanceof CaromError) || error.code !== 'bad-file') throw error;
      return player ? 'refused later' : 'refused';
    } finally {
      player?.dispose();
    }
  });
  expect(Object.keys(outcomes).sort()).toEqual(['played', 'refused', 'refused later']);
});

test('whatever a host sends, the room plays on and the other client stays in step', { timeout: TIMEOUT }, () => {
  const outcomes = fuzz((random, seed) => {
    const { network, enter, room, session } = playingRoom(seed);
    const raw = new RawClient(network.link().client);
    raw.write(hello(game, { info: random.below(2) ? { name: oddValue(random) } : oddValue(random) }));
    const honest = enter();
    network.run(3);
    kickOff(session);
    network.run(30, () => {
      const request = json(oddRequest(random, session));
      const timed = [...uint(random.below(5)), ...uint(random.below(2 ** 32))];
      const bytes = message(
        ...random.pick([
          [2, request],
          [2, request],
          [3, request],
          [1, timed],
          [4, timed],
        ]),
      );
      if (random.below(40) === 0) raw.packet(mutate([random.below(9), 0, ...bytes], random));
      else raw.write(random.below(40) === 0 ? [...mutate(bytes, random)] : bytes);
    });
    network.run(2);
    const kicked = honest.status === 'closed' && honest.log.status.at(-1).reason.code === 'kicked';
    if (!kicked) {
      network.settle(room.server);
      expect([honest.log.desync, honest.confirmed.checksum]).toEqual([[], session.checksum()]);
    }
    room.close();
    honest.dispose();
    return raw.closed?.code ?? 'stayed';
  });
  expect(outcomes).toMatchObject({ stayed: expect.any(Number), protocol: expect.any(Number) });
});

test('whatever a server sends, a client plays, recovers or closes, and never throws', { timeout: TIMEOUT }, () => {
  const outcomes = fuzz((random, seed) => {
    const { network, enter, room, session } = playingRoom(seed);
    const client = enter();
    const { server } = network.links.get(client);
    const { send } = server;
    server.send = (packet) => send(random.below(15) === 0 ? mutate(packet, random) : packet);
    network.run(3);
    kickOff(session);
    network.run(60, (frame) => {
      client.setInput(frame % 32);
      if (frame % 10 === 0)
        room.server.broadcast({
          ...oddRequest(random, session),
          type: random.pick(['chat', 'pings', 'replay', 'room', 'goal', 'host']),
          members: oddValue(random),
          replays: oddValue(random),
        });
      expect(client.positions.length).toBeGreaterThan(0);
    });
    const outcome = client.log.desync.length > 0 ? 'diverged' : client.status;
    room.close();
    client.dispose();
    return outcome;
  });
  expect(Object.keys(outcomes)).toEqual(expect.arrayContaining(['playing', 'diverged', 'closed']));
});
