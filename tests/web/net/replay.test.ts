import { readFileSync } from 'node:fs';
import { BoxWorld, build, DiscWorld, init } from 'carom';
import { defineGame, matchGame, Recorder, ReplayPlayer, replayInfo, Session } from 'carom/net';
import { describe, expect, test } from 'vitest';
import { cratesGame, trackGame } from './support/games.js';
import { FRAME } from './support/network.js';
import { seeded } from './support/random.js';
import { recordMatch } from './support/recording.js';
import { reseal } from './support/reseal.js';

await init();
const { file, checksums, events, session } = recordMatch(1500, { meta: { title: 'Final' } });

function open(bytes = file, game = matchGame()) {
  const player = new ReplayPlayer(game, bytes);
  const log = { event: [], drift: [] };
  for (const type in log) player.on(type, (event) => log[type].push(event));
  return { player, log };
}

describe('playing', () => {
  test('a replay goes through every recorded state and event', () => {
    const { player, log } = open();
    for (let tick = 10; tick <= 1510; tick++) {
      expect([player.tick, player.checksum()]).toEqual([tick, checksums.get(tick)]);
      player.advance(FRAME);
    }
    expect([player.ended, player.exact, log.drift]).toEqual([true, true, []]);
    expect(log.event).toEqual(events);
    expect(player.summary.score).toEqual(session.sim.score);
  });

  test('a replay says what it is without being played', () => {
    const marks = events.filter(({ type }) => type === 'goal').map(({ tick, team }) => ({ tick, data: team }));
    expect(marks).not.toEqual([]);
    const about = {
      game: 'carom-match',
      version: 1,
      rules: build().rules,
      tickRate: 60,
      meta: { title: 'Final' },
      marks,
    };
    expect(replayInfo(file.buffer)).toEqual({ ...about, firstTick: 10, lastTick: 1510, checksum: session.checksum() });
  });

  test('seeking anywhere, in any order, gives the recorded state and no events', () => {
    const { player, log } = open();
    const random = seeded(1);
    for (const tick of [1510, 10, 130, 129, 131, ...Array.from({ length: 200 }, () => 10 + random.below(1500))]) {
      player.seek(tick);
      expect([player.tick, player.checksum()]).toEqual([tick, checksums.get(tick)]);
    }
    player.seek(Number.POSITIVE_INFINITY);
    expect([player.tick, log.event]).toEqual([1510, []]);
  });

  test.each([0, 0.25, 4, -1, -2.5, 100_000])('it plays at speed %d', (speed) => {
    const { player } = open();
    player.seek(700);
    player.speed = speed;
    for (let frame = 0; frame < 120; frame++) player.advance(FRAME);
    expect(player.tick).toBe(Math.min(1510, 700 + 120 * speed));
    expect(player.checksum()).toBe(checksums.get(player.tick));
  });

  test.each([0.25, -0.25])('at speed %d bodies are drawn between their steps', (speed) => {
    const { player } = open();
    const ballAt = (tick) => {
      player.seek(tick);
      return player.positions[0];
    };
    const [next, here] = [ballAt(312 + Math.sign(speed)), ballAt(312)];
    player.speed = speed;
    player.advance(FRAME);
    expect(next).not.toBe(here);
    expect(player.positions[0]).toBeCloseTo(here + (next - here) / 4, 9);
  });
});

describe('recording', () => {
  test('keyframes do not repeat the stadium', () => {
    expect(file.length).toBeLessThan(session.sim.snapshot().length + 10_000);
  });

  test('a BoxWorld game records too', () => {
    const crates = new Session(cratesGame());
    const recorder = new Recorder(crates);
    crates.setInput(crates.join(), 8 | 1 | 16);
    crates.step(200);
    crates.command({ column: 5, tile: 0 });
    crates.step(200);
    crates.join();
    const { player, log } = open(recorder.save(), cratesGame());
    player.advance(400 * FRAME);
    expect([player.checksum(), log.drift]).toEqual([crates.checksum(), []]);
  });

  test('a bare simulation that is changed by hand replays from its keyframes', () => {
    const game = defineGame({ name: 'bare', create: () => new DiscWorld() });
    const bare = new Session(game);
    const recorder = new Recorder(bare);
    bare.step(50);
    const disc = bare.sim.addDisc({ vx: 2 });
    recorder.keyframe();
    bare.step(30);
    const { x } = disc;
    bare.step(30);
    const { player, log } = open(recorder.save(), game);
    player.advance(80 * FRAME);
    expect([player.sim.discs[0].x, log.drift]).toEqual([x, []]);
  });

  test('past maxBytes the oldest part is let go', () => {
    const long = recordMatch(6000, { maxBytes: file.length });
    const { player } = open(long.file);
    expect(long.file.length).toBeLessThan(file.length + 300);
    expect(player.info.firstTick).toBeGreaterThan(3000);
    expect(player.checksum()).toBe(long.checksums.get(player.tick));
    player.seek(6009);
    expect(player.checksum()).toBe(long.checksums.get(6009));
  });

  test('thousands of commands in one step replay', () => {
    const busy = new Session(trackGame());
    const recorder = new Recorder(busy);
    for (const count of [600, 2000]) {
      busy.step(5);
      for (let left = count; left > 0; left--) busy.leave(busy.join());
      busy.setInput(busy.join(), 3);
    }
    busy.step(5);
    const { player, log } = open(recorder.save(), trackGame());
    player.advance(15 * FRAME);
    expect([player.checksum(), log.drift]).toEqual([busy.checksum(), []]);
  });

  test('a stopped recorder keeps what it had', () => {
    const short = recordMatch(50);
    short.recorder.stop();
    short.session.step(500);
    expect(replayInfo(short.recorder.save()).lastTick).toBe(60);
  });
});

describe('other rules', () => {
  test('after a fix to the rules a replay still plays, and is exact at each keyframe and at its end', () => {
    const onKick = (_, disc) => disc.set({ vx: disc.vx * 1.01 });
    const { player, log } = open(file, matchGame({ version: 2, onKick }));
    for (let tick = 130; tick <= 1510; tick += 120) {
      player.advance(120 * FRAME);
      expect(player.checksum()).toBe(checksums.get(tick));
    }
    player.advance(120 * FRAME);
    expect([player.exact, player.checksum()]).toEqual([false, session.checksum()]);
    expect(log.drift).not.toEqual([]);
  });

  test("a replay of another version of carom's rules is not exact", () => {
    const bytes = Buffer.from(file);
    bytes[bytes.indexOf('"rules":') + 8] = '0'.charCodeAt(0);
    expect(open(reseal(bytes)).player.exact).toBe(false);
  });

  test('the committed replay of version 1 plays', () => {
    const { player, log } = open(readFileSync(new URL('../../fixtures/replay-v1.carom', import.meta.url)));
    while (!player.ended) player.advance(FRAME);
    expect(player.summary).toMatchObject({ stadium: 'Common', score: { red: 1, blue: 0 } });
    expect(player.summary.members.map(({ name }) => name)).toEqual(['Red 1', 'Red 2', 'Blue 2', 'Blue 3']);
    expect(log.event.filter(({ type }) => type === 'goal')).toHaveLength(1);
    expect([player.exact, player.checksum(), log.drift]).toEqual([true, player.info.checksum, []]);
  });

  test('a replay of boxes under rules 1 has the recorded positions at each keyframe, and plays to its end', () => {
    const bytes = readFileSync(new URL('../../fixtures/box-replay-rules-1.carom', import.meta.url));
    const { player } = open(bytes, defineGame({ name: 'bare', create: () => new BoxWorld() }));
    for (const [tick, weightedSum] of [
      [120, 1445.13671875],
      [240, 24121.74609375],
      [300, 35596.74609375],
    ]) {
      while (player.tick < tick) player.advance(FRAME);
      expect(player.sim.positions.reduce((sum, value, i) => sum + value * (i + 1))).toBe(weightedSum);
    }
    expect([player.ended, player.exact]).toEqual([true, false]);
  });
});

describe('bad files', () => {
  const changed = (at, value) => Uint8Array.from(file, (byte, index) => (index === at ? value : byte));

  test.each([
    ['an empty file', new Uint8Array(0), /not a carom replay/],
    ['a snapshot', session.sim.snapshot(), /not a carom replay/],
    ['only its first bytes', file.slice(0, 4), /damaged/],
    ['half a file', file.slice(0, file.length / 2), /damaged: its hash does not match/],
    ['one changed byte', changed(2000, file[2000] ^ 1), /damaged: its hash does not match/],
    ['a later format', changed(4, 2), /format is version 2, and this carom reads version 1/],
    ['a forged keyframe', reseal(changed(2000, file[2000] ^ 1)), /damaged at tick 10/],
  ])('%s gets a clear error', (_, bytes, message) => {
    expect(() => open(bytes)).toThrow(
      expect.objectContaining({ code: 'bad-file', message: expect.stringMatching(message) }),
    );
  });

  test("another game's replay is refused", () => {
    expect(() => open(file, trackGame())).toThrow('the replay is of the game "carom-match", not "track"');
  });
});
