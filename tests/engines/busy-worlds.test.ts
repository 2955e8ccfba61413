import * as carom from 'carom';
import { beforeAll, expect, test } from 'vitest';
import { seeded } from '../scenes/random.js';
import { playBusyWorld } from './busy-worlds.js';

const SEEDS = Array.from({ length: 120 }, (_, seed) => seed);

function play(seed: number, cold = false) {
  const next = seeded(seed);
  // The first numbers of neighbouring seeds are alike.
  for (let i = 0; i < 2; i++) next();
  return playBusyWorld(carom, next, cold);
}

let hashes: number[];

beforeAll(async () => {
  await carom.init();
  hashes = SEEDS.map((seed) => play(seed));
});

test('busy box worlds play as is on record for these rules', async () => {
  await expect(`${hashes.join('\n')}\n`).toMatchFileSnapshot(
    `../fixtures/busy-worlds-rules-${carom.build().rules}.txt`,
  );
});

test('busy box worlds play the same with no caches', () => {
  expect(SEEDS.filter((seed) => play(seed, true) !== hashes[seed])).toEqual([]);
});
