// The tutorial, followed as a reader does: its files, in its order, beside the installed tarball.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { emptyProject, installTarball, run, runTool, writeFiles } from './support/installed.js';
import { launchChromium, serve } from './support/pages.js';
import { samplesOf } from './support/samples.js';

const folder = emptyProject();
const listings = samplesOf('docs/tutorial.md');
/** The project's files at the end of each step, which is where main.js is saved. */
const steps = listings.flatMap(({ file }, i) =>
  file === 'main.js' ? Object.fromEntries(listings.slice(0, i + 1).map(({ file, code }) => [file, code])) : [],
);
let browser: Awaited<ReturnType<typeof launchChromium>>;
let site: Awaited<ReturnType<typeof serve>>;

beforeAll(async () => {
  [browser, site] = await Promise.all([launchChromium(), serve([folder]), installTarball(folder)]);
});

afterAll(async () => {
  await browser?.close();
  site?.close();
  rmSync(folder, { recursive: true });
});

async function publish(files: Record<string, string>) {
  writeFiles(folder, files);
  await runTool('vite', ['build', '--base', './'], folder);
  const page = await browser.newPage();
  const complaints: string[] = [];
  page.on('pageerror', (error) => complaints.push(String(error)));
  page.on('console', (message) => complaints.push(message.text()));
  await page.goto(`${site.url}/dist/`);
  return { page, complaints };
}

test.each(steps.map((files, i) => [i + 1, files] as const))('step %i builds and draws', async (number, files) => {
  const { page, complaints } = await publish(files);
  // `draw` gives the canvas as many pixels as it has on the screen.
  const isDrawn = () => page.locator('canvas').evaluate((canvas) => canvas.width === 640);
  await expect.poll(async () => complaints.length > 0 || (await isDrawn()), { timeout: 60_000 }).toBe(true);
  expect(complaints).toEqual([]);
  if (number === steps.length) {
    await page.keyboard.down('ArrowRight');
    await page.getByText('1 of 4 coins').waitFor({ timeout: 60_000 });
    expect(complaints).toEqual([]);
  }
  await page.close();
});

test('the game can be lost in each way, and won', async () => {
  writeFiles(folder, {
    ...steps.at(-1),
    'play.js': `
      import { init, setStrict, World } from 'carom';
      import { Hero } from './hero.js';
      import { addTiles } from './level.js';
      import { addMovers } from './movers.js';
      import { Rules } from './rules.js';
      await init();
      setStrict(true);
      function play(name, place, keysAt, steps) {
        const world = new World({ gravity: { y: 0.4 } });
        addTiles(world);
        const hero = new Hero(world);
        const rules = new Rules(world, hero);
        const moveOthers = addMovers(world, hero);
        const find = (data) => world.entities.find((entity) => entity.data === data);
        let lost = false;
        hero.restart = () => (lost = true);
        if (place) hero.body.teleport(...place);
        while (world.tick < steps && !lost && !rules.won) {
          hero.steer(new Set(keysAt(hero.body, find('lift'))));
          moveOthers();
          world.step();
          rules.update();
        }
        console.log(name, lost ? 'lost' : rules.won ? 'won' : find('slime') ? 'alive' : 'squashed');
      }
      play('spikes', [290, 114], () => ['ArrowRight'], 30);
      play('pit', [570, 114], () => [], 30);
      play('bitten', [380, 114], () => [], 100);
      play('bumped', [380, 114], () => ['ArrowRight'], 100);
      play('landed', [416, 90], () => [], 30);
      play('route', null, ({ x }, lift) => {
        const jumps = [[262, 300], [340, 420], [640, 680]].some(([from, to]) => x > from && x < to);
        const waits = (x > 432 && x < 450 && lift.x > 452) || (x > 460 && x < 600 && lift.x < 556 && x > lift.x + 20);
        return [waits ? '' : 'ArrowRight', jumps ? 'Space' : ''];
      }, 3000);`,
  });
  const printed = await run(process.execPath, [join(folder, 'play.js')], folder);
  expect(printed.trim().split('\n')).toEqual([
    'spikes lost',
    'pit lost',
    'bitten lost',
    'bumped lost',
    'landed squashed',
    'route won',
  ]);
});
