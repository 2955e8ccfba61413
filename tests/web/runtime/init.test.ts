// A module loads its core once, so each test has a process of its own.
import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';

const PRELUDE = `
  import * as carom from 'carom';
  const codeOf = async (call) => {
    try { await call(); return 'passed'; } catch (error) { return error instanceof carom.CaromError && error.code; }
  };
  const makers = [() => new carom.DiscWorld(), () => new carom.Match({}), () => new carom.BoxWorld()];
  const stepAll = () => Promise.all(makers.map((make) => codeOf(() => make().step())));
  const print = (...values) => console.log(JSON.stringify(values));`;
const ALL_PASS = ['passed', 'passed', 'passed'];

const run = (source: string) =>
  JSON.parse(execFileSync(process.execPath, ['--input-type=module', '-e', PRELUDE + source], { encoding: 'utf8' }));

test('all that needs the core is refused until init has resolved, and works afterwards', () => {
  const [before, during, after] = run(`
    const restorers = ['DiscWorld', 'Match', 'BoxWorld'].map((name) => () => carom[name].from(new Uint8Array(99)));
    const calls = [...makers, ...restorers, carom.build, carom.memoryUsage, () => carom.setMemoryLimit(1)];
    const before = await Promise.all(calls.map(codeOf));
    const ready = carom.init();
    const during = await Promise.all(calls.map(codeOf));
    await ready;
    print(before, during, await stepAll());`);
  expect([before, during, after]).toEqual([...Array(2).fill(Array(9).fill('not-initialized')), ALL_PASS]);
});

test.each([
  ['does not know SIMD', 'WebAssembly.validate = () => false;'],
  [
    'knows its type but not every instruction',
    `const { compile } = WebAssembly;
    WebAssembly.compile = async () => {
      WebAssembly.compile = compile;
      throw new WebAssembly.CompileError('invalid simd opcode');
    };`,
  ],
])('a runtime that %s gets the scalar core', (_, weaken) => {
  expect(run(`${weaken} await carom.init(); print(carom.build().simd, await stepAll());`)).toEqual([false, ALL_PASS]);
});

test('a runtime without TextEncoder loads the core', () => {
  expect(run('delete globalThis.TextEncoder; await carom.init(); print(await stepAll());')).toEqual([ALL_PASS]);
});

test('an init that failed says why, and can be tried again', () => {
  const outcomes = run(`
    const wasm = WebAssembly;
    globalThis.WebAssembly = undefined;
    const codes = [await codeOf(() => carom.init())];
    globalThis.WebAssembly = wasm;
    const emptyModule = Uint8Array.of(0, 97, 115, 109, 1, 0, 0, 0);
    for (const options of [null, { simd: 1 }, { wasm: 'core.wasm' }, { wasm: new Uint8Array(9) }, { wasm: emptyModule }]) {
      codes.push(await codeOf(() => carom.init(options)));
    }
    await carom.init();
    print(codes, await stepAll());`);
  expect(outcomes).toEqual([['not-initialized', ...Array(5).fill('bad-argument')], ALL_PASS]);
});
