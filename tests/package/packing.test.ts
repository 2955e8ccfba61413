import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { pack } from '../../scripts/lib/pack.mjs';
import { type PackedModule, unpack } from '../../web/src/runtime/unpack.js';
import { seeded } from '../scenes/random.js';

const inDist = (name: string) => new URL(`../../dist/${name}`, import.meta.url);
const packedCore = async (core: string): Promise<PackedModule> =>
  (await import(inDist(`chunks/core-${core}.js`).href)).packed;

test.each(['simd', 'scalar'])('the packed %s core is its .wasm file, in text that needs no escape', async (core) => {
  const packed = await packedCore(core);
  expect(Buffer.compare(unpack(packed), readFileSync(inDist(`${core}.wasm`)))).toBe(0);
  expect(packed.text).not.toMatch(/[^!-~]|["'`\\$<]/);
});

test('packing loses no byte of instructions or sections that it does not know', async () => {
  const { unpacker } = await packedCore('simd');
  const random = seeded(1);
  const noise = (length: number) => Array.from({ length }, () => Math.floor(random() * 256));
  const sized = (bytes: number[]) => [bytes.length, ...bytes];
  for (let round = 0; round < 200; round++) {
    const code = [2, ...sized(noise(round % 60)), ...sized(noise(50))];
    const bytes = Uint8Array.from([...noise(8), 0, ...sized(noise(9)), 10, ...sized(code), 11, ...sized(noise(9))]);
    expect(unpack({ size: bytes.length, text: pack(bytes), unpacker })).toEqual(bytes);
  }
});
