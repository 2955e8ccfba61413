import { readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as carom from 'carom';
import * as math from 'carom/math';
import { build } from 'esbuild';
import express from 'express';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { buildNative } from '../../scripts/lib/cmake.mjs';
import { openSnapshot } from '../../web/src/runtime/envelope.js';
import { IS_LONG } from '../long.js';
import { emptyProject, project, run, writeFiles } from '../package/support/installed.js';
import { FINISH, launchChromium, pageWith, serve, visit } from '../package/support/pages.js';
import { withFirefox } from './firefox.js';
import { mathChecksums } from './math-cases.js';
import { MOVES_PER_STEP, makeScene, play, recordMoves, SCENES, STEPS, STEPS_PER_CHECKSUM } from './scenes.js';

const folder = emptyProject();
const moves = recordMoves();
/** How many checksums the other engines play to. This process and the native build always play to the end. */
const compared = (IS_LONG ? STEPS : STEPS / 4) / STEPS_PER_CHECKSUM;
const comparedMoves = moves.slice(0, 3 * MOVES_PER_STEP * STEPS_PER_CHECKSUM * compared);
const snapshots: Record<string, number[]> = {};
const expected: Record<string, number[]> = {};
let site: Awaited<ReturnType<typeof serve>>;

beforeAll(async () => {
  await carom.init();
  for (const name of Object.keys(SCENES)) {
    const simulation = makeScene(carom, name);
    snapshots[name] = [...simulation.snapshot()];
    expected[name] = play(simulation, name, moves);
  }
  for (const simd of [true, false]) {
    const contents = `
      import * as carom from '../../dist/index.js';
      import * as math from '../../dist/math.js';
      import { mathChecksums } from './math-cases.js';
      import { playAll } from './scenes.js';
      const results = await playAll(carom, ${simd}, ${JSON.stringify({ moves: comparedMoves, snapshots })}).catch(String);
      const body = JSON.stringify([results, mathChecksums(math)]);
      if (globalThis.navigator?.userAgent.includes('Firefox')) await fetch('/results-${simd}', { method: 'POST', body });
      console.log(body);${FINISH}`;
    const stdin = { contents, resolveDir: join(project, 'tests/engines') };
    await build({ stdin, bundle: true, format: 'esm', outfile: join(folder, `${simd}.js`) });
    writeFiles(folder, { [`${simd}.html`]: pageWith(`${simd}.js`) });
  }
  site = await serve([folder]);
});

afterAll(() => {
  site?.close();
  rmSync(folder, { recursive: true, maxRetries: 10 });
});

test('the checksums are those on record for these rules (if a fix changes them, raise RULES_VERSION)', async () => {
  const text = Object.entries(expected).map(([name, checksums]) => `${name} ${checksums.join(' ')}\n`);
  await expect(text.join('')).toMatchFileSnapshot(`../fixtures/checksums-rules-${carom.build().rules}.txt`);
});

test('discs and matches play as under rules 1, which replays count on', () => {
  const recorded = readFileSync(join(project, 'tests/fixtures/checksums-rules-1.txt'), 'utf8');
  for (const name of ['discs', 'continuous', 'match'])
    expect(recorded).toContain(`${name} ${expected[name].join(' ')}\n`);
});

describe.each([true, false])('with simd %s, the same checksums come from', (simd) => {
  const expectSame = (json: string) => {
    const played = Object.fromEntries(
      Object.entries(expected).map(([name, all]) => [name, all.slice(0, 1 + compared)]),
    );
    expect(JSON.parse(json)).toEqual([{ simd, built: played, restored: played }, mathChecksums(math)]);
  };
  const runWith = async (program: string) => (await run(program, [`${simd}.js`], folder)).split('\n')[0];

  test('Node', async () => expectSame(await runWith(process.execPath)));

  test('Bun', async ({ skip }) => {
    skip(!process.env.CAROM_BUN, 'Bun is missing: npm test installs it');
    expectSame(await runWith(process.env.CAROM_BUN));
  });

  test('Chromium', async ({ onTestFinished }) => {
    const browser = await launchChromium();
    onTestFinished(() => browser.close());
    expectSame((await visit(browser, `${site.url}/${simd}.html`)).printed[0]);
  });

  test('Firefox', async ({ skip }) => {
    skip(!process.env.CAROM_FIREFOX, 'Firefox is missing: npm test installs it');
    const posted = new Promise<string>((resolve) => {
      site.app.post(`/results-${simd}`, express.text(), (request, response) => {
        response.end();
        resolve(request.body);
      });
    });
    expectSame(await withFirefox(`${site.url}/${simd}.html`, folder, posted));
  });
});

test('the same checksums come from the native build', async () => {
  const program = join(buildNative({ targets: ['play_scene'] }), 'tests/cpp/play_scene');
  writeFileSync(join(folder, 'moves'), Int32Array.from(moves));
  for (const [name, { className }] of Object.entries(SCENES)) {
    writeFileSync(join(folder, name), openSnapshot(className, Infinity, Uint8Array.from(snapshots[name])).state);
    const printed = await run(
      program,
      [className, name, 'moves', `${MOVES_PER_STEP}`, `${STEPS_PER_CHECKSUM}`],
      folder,
    );
    expect(printed.trim().split('\n').map(Number), name).toEqual(expected[name]);
  }
});
