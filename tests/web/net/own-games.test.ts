import { readFileSync } from 'node:fs';
import { DiscWorld, init } from 'carom';
import { defineGame, defineInputs, Recorder, ReplayPlayer, Room, Session } from 'carom/net';
import { describe, expect, test } from 'vitest';
import { shooter } from './support/games.js';
import { Network } from './support/network.js';

await init();

const rolling = (rules = {}) =>
  defineGame({
    name: 'dice',
    create: () => new DiscWorld(),
    state: () => ({ roll: 0 }),
    step: (play) => Object.assign(play.state, { roll: play.random() }),
    ...rules,
  });

function rolls(session, count) {
  return Array.from({ length: count }, () => session.step() ?? session.state.roll);
}

describe('play.random', () => {
  test('follows its seed, through rollbacks and late joins', () => {
    const seeded = rolls(new Session(rolling({ seed: 7 })), 130);
    expect(rolls(new Session(rolling(), { seed: 7, syncTest: true }), 130)).toEqual(seeded);
    expect(rolls(new Session(rolling(), { seed: 8 }), 130).filter((roll) => seeded.includes(roll))).toEqual([]);
    const [one, another] = [0, 1].map(() => rolls(new Room({ game: rolling() }).server.session, 3));
    expect(one).not.toEqual(another);
  });

  test('is even, also in pairs', () => {
    const numbers = rolls(new Session(rolling()), 32_000);
    const cells = Array(64).fill(0);
    for (let at = 0; at < numbers.length; at += 2)
      cells[Math.floor(numbers[at] * 8) * 8 + Math.floor(numbers[at + 1] * 8)]++;
    // 63 degrees of freedom: chance passes 103 once in a thousand.
    expect(cells.reduce((sum, count) => sum + (count - 250) ** 2 / 250, 0)).toBeLessThan(103);
  });

  test('is undone with a command that throws, and refused where only one copy would call it', () => {
    const command = (play) => {
      throw new Error(`rolled ${play.random()}`);
    };
    const session = new Session(rolling({ command }));
    expect(() => session.command(null)).toThrow(`rolled ${rolls(new Session(rolling()), 1)}`);
    expect(rolls(session, 2)).toEqual(rolls(new Session(rolling()), 2));
    expect(() => new Session(rolling({ setup: (play) => play.random() }))).toThrow('play.random() changes the game');
  });
});

describe('a spawn key', () => {
  test("stays with a predicted bullet when another player's shot takes its id", () => {
    const network = new Network(shooter);
    const [near, far] = [network.join({ lag: 10 }), network.join({ lag: 150 })];
    network.run(120);
    near.setInput(1);
    network.run(4);
    far.setInput(1);
    network.run(1);
    const own = () => far.sim.discs.find((disc) => far.keyOf(disc) === `bullet:${far.player}:1`);
    const [ids, heights] = [new Set(), new Set()];
    network.run(30, () => {
      ids.add(own().id);
      heights.add(far.positionOf(own()).y);
    });
    expect([ids.size, [...heights], far.log.desync]).toEqual([2, [far.player * 50], []]);
  });

  test('ends with its thing, and its count with its owner', () => {
    const session = new Session(shooter, { syncTest: true });
    const player = session.join();
    session.setInput(player, 1);
    session.step(70);
    expect(session.sim.discs.map((disc) => session.keyOf(disc))).toEqual(['bullet:1:2']);
    expect(session.machine.idOf('bullet:1:1')).toBeUndefined();
    session.leave(player);
    session.step(60);
    expect(session.machine.checkpoint().keys).toBe('');
  });

  test("and the dice are in version 2 of a game's snapshot, which still plays", () => {
    const replay = new ReplayPlayer(
      shooter,
      readFileSync(new URL('../../fixtures/replay-game-snapshot-2.carom', import.meta.url)),
    );
    replay.on('drift', () => expect.unreachable());
    replay.advance(9000);
    expect([replay.checksum(), replay.sim.discs.map((disc) => replay.keyOf(disc))]).toEqual([
      replay.info.checksum,
      ['bullet:1:5'],
    ]);
  });
});

describe('named inputs', () => {
  const controls = defineInputs({
    jump: 'button',
    move: 'axis',
    aim: 'angle',
    weapon: { count: 3 },
    lean: { axis: 10 },
  });

  test('come back as they were packed, to within half a step, and at rest from 0', () => {
    expect(controls.unpack(0)).toEqual({ jump: false, move: 0, aim: 0, weapon: 0, lean: 0 });
    for (let share = -1; share <= 1; share += 1 / 64) {
      const { move, aim, lean, ...exact } = controls.unpack(
        controls.pack({ jump: true, move: share, aim: share * 3, weapon: 7, lean: -share }),
      );
      expect(exact).toEqual({ jump: true, weapon: 7 });
      expect(
        [(move - share) * 127, ((aim - share * 3) * 512) / Math.PI, (lean + share) * 511].every(
          (miss) => Math.abs(miss) <= 0.501,
        ),
      ).toBe(true);
    }
    expect(controls.unpack(controls.pack({ move: 5, lean: -5, aim: 1.5 * Math.PI }))).toMatchObject({
      move: 1,
      lean: -1,
      aim: -Math.PI / 2,
    });
  });

  test('stay in range whatever a client sends, with the top bit spelled either way', () => {
    expect(controls.unpack(1 << 31)).toMatchObject({ lean: -1 });
    const session = new Session(shooter);
    session.setInput(session.join(), 1 << 31);
    expect(session.machine.input(1)).toBe(2 ** 31);
  });

  test.each([
    [() => defineInputs({ a: { axis: 24 }, b: 'angle' }), /take 34 bits/],
    [() => defineInputs({ a: 'stick' }), /the input a must be/],
    [() => controls.pack({ jmup: true }), /no input called "jmup"/],
    [() => controls.pack({ move: Number.NaN }), /move must be a finite number/],
    [() => controls.pack({ weapon: 8 }), /weapon must be a whole number from 0 to 7/],
  ])('name a mistake: %#', (call, message) => {
    expect(call).toThrow(message);
  });
});

test('a leave that throws has still happened, for the clients and the replay too', () => {
  const game = rolling({
    leave(play) {
      play.random();
      throw new Error('a slip');
    },
  });
  const network = new Network(game);
  const { session } = network.server;
  const recorder = new Recorder(session);
  const client = network.join();
  const player = session.join();
  network.run(30);
  expect(() => session.leave(player)).toThrow('a slip');
  network.run(60);
  network.settle();
  const replay = new ReplayPlayer(game, recorder.save());
  replay.on('drift', () => expect.unreachable());
  replay.advance(9000);
  expect([client.log.desync, client.confirmed.checksum, replay.checksum()]).toEqual([
    [],
    session.checksum(),
    session.checksum(),
  ]);
});
