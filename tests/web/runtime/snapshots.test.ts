// The tests of each class open its stored snapshot.
import { BoxWorld, DiscWorld, init, parseStadium } from 'carom';
import { describe, expect, test } from 'vitest';
import { openSnapshot, sealSnapshot } from '../../../web/src/runtime/envelope.js';
import { hashBytes } from '../../../web/src/runtime/hash.js';
import { codeOf, SCENES } from './support/scenes.js';

await init();

/** Puts any text where the JSON is, by the layout in docs/limits.md. */
function withDescription(snapshot: Uint8Array, text: string): Uint8Array {
  const old = Buffer.from(snapshot);
  const bytes = Buffer.concat([old.subarray(0, 16), Buffer.from(text), old.subarray(16 + old.readUInt32LE(8))]);
  bytes.writeUInt32LE(Buffer.byteLength(text), 8);
  bytes.writeUInt32LE(hashBytes(bytes.subarray(0, -4)), bytes.length - 4);
  return bytes;
}

describe.each(SCENES)('a $name', ({ name, make }) => {
  function refusalsOf(forge: (snapshot: Uint8Array) => Uint8Array[]) {
    const { simulation, body } = make();
    const [snapshot, checksum] = [simulation.snapshot(), simulation.checksum()];
    const codes = new Set(forge(snapshot).map((forged) => codeOf(() => simulation.restore(forged))));
    expect([simulation.checksum(), body.removed]).toEqual([checksum, false]);
    return [...codes];
  }

  test('refuses a snapshot that is cut short or has a wrong bit anywhere', () => {
    const damage = (snapshot, at) => [snapshot.subarray(0, at), snapshot.with(at, snapshot[at] ^ (1 << (at % 8)))];
    const codes = refusalsOf((snapshot) => [...snapshot.keys()].flatMap((at) => damage(snapshot, at)));
    expect(codes).toEqual(['bad-snapshot']);
  });

  test('refuses the snapshot of another class, or of a later release', () => {
    const others = SCENES.filter((scene) => scene.name !== name).map((scene) => scene.make().simulation.snapshot());
    const later = (snapshot) => sealSnapshot(name, { ...openSnapshot(name, Infinity, snapshot), version: 999 });
    expect(refusalsOf((snapshot) => [...others, later(snapshot)])).toEqual(['bad-snapshot']);
  });

  test('refuses a snapshot that was transferred to a worker', () => {
    const transfer = (snapshot) => [snapshot, structuredClone(snapshot, { transfer: [snapshot.buffer] })].slice(0, 1);
    expect(refusalsOf(transfer)).toEqual(['bad-argument']);
  });

  // A DiscWorld has no description.
  if (name === 'DiscWorld') return;
  test('refuses a description that is nested deeper than the stack', () => {
    const deep = '['.repeat(100_000) + ']'.repeat(100_000);
    const texts = [deep, `{"groups":${deep},"warnings":${deep},"file":"{\\"discs\\":${deep}}"}`];
    expect(refusalsOf((snapshot) => texts.map((text) => withDescription(snapshot, text)))).toEqual(['bad-snapshot']);
  });
});

test('a file that was transferred to a worker is refused too', () => {
  const file = new TextEncoder().encode('{}');
  structuredClone(file, { transfer: [file.buffer] });
  expect(codeOf(() => parseStadium(file))).toBe('bad-argument');
});

test('a DiscWorld whose tick can rise no further still restores', () => {
  const content = openSnapshot('DiscWorld', Infinity, new DiscWorld().snapshot());
  new DataView(content.state.buffer, content.state.byteOffset).setFloat64(0, 2 ** 53 - 1, true);
  const world = DiscWorld.from(sealSnapshot('DiscWorld', content));
  world.step(3);
  expect(DiscWorld.from(world.snapshot()).tick).toBe(2 ** 53);
});

test('a rewind finds each hitbox where a restore has put it', () => {
  const world = new BoxWorld();
  const [first] = [1, 2].map((w) => world.addEntity({ x: 10 * w, w, h: 1 }));
  const sword = first.addHitbox('sword', 'sensor', 0, 0, 0, 3, 1);
  world.checkpoint();
  world.restore(world.snapshot());
  const checkpoint = world.checkpoint();
  world.addEntity();
  world.rewind(checkpoint);
  expect(sword.w).toBe(3);
});

test('no snapshot is written whose description would be too long to restore', () => {
  const content = { version: 1, extra: 'x'.repeat(64 << 20), state: new Uint8Array() };
  expect(() => sealSnapshot('World', content)).toThrow(/limit of 67108864/);
});
