// The samples of docs/frameworks.md as they are printed, judged by the pixels that each framework puts on the screen.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { build } from 'esbuild';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { emptyProject, project, writeFiles } from '../../package/support/installed.js';
import { launchChromium, pageWith, serve } from '../../package/support/pages.js';
import { samplesOf } from '../../package/support/samples.js';

const folder = emptyProject();
let browser: Awaited<ReturnType<typeof launchChromium>>;
let site: Awaited<ReturnType<typeof serve>>;

beforeAll(async () => {
  [browser, site] = await Promise.all([launchChromium(), serve([folder])]);
});

afterAll(async () => {
  await browser?.close();
  site?.close();
  rmSync(folder, { recursive: true });
});

/** Runs the sample that imports a package. Its variables of these names become the page's. */
async function openSample(name: string, variables: string): Promise<Page> {
  const { code } = samplesOf('docs/frameworks.md').find((sample) => sample.code.includes(`from '${name}'`));
  writeFiles(folder, { [`${name}.html`]: pageWith(`${name}.js`) });
  await build({
    stdin: { contents: `${code}\nObject.assign(window, { ${variables} });`, resolveDir: project },
    // The built package, as users get it, rather than the sources that tsconfig.json points at.
    tsconfigRaw: {},
    bundle: true,
    format: 'esm',
    outfile: join(folder, `${name}.js`),
  });
  const page = await browser.newPage({ viewport: { width: 400, height: 240 } });
  const errors: string[] = [];
  page.on('pageerror', (error) => errors.push(String(error.stack)));
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  onTestFinished(async () => {
    await page.close();
    expect(errors).toEqual([]);
  });
  page.setDefaultTimeout(120_000);
  await page.goto(`${site.url}/${name}.html`);
  await page.waitForFunction(() => window.world?.tick > 0);
  return page;
}

/** The box around the pixels of each colour, in a screenshot of the canvas. */
async function painted(page: Page, colors: number[]) {
  const png = await page.locator('canvas').screenshot();
  return page.evaluate(
    async ([bytes, colors]) => {
      const picture = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
      const { width, height } = picture;
      const context = new OffscreenCanvas(width, height).getContext('2d');
      context.drawImage(picture, 0, 0);
      const pixels = new DataView(context.getImageData(0, 0, width, height).data.buffer);
      return colors.map((color) => {
        const found = [...Array(width * height).keys()].filter((i) => pixels.getUint32(4 * i) >>> 8 === color);
        const [xs, ys] = [found.map((i) => i % width), found.map((i) => Math.floor(i / width))];
        const [x, y] = [Math.min(...xs), Math.min(...ys)];
        return { x, y, w: Math.max(...xs) + 1 - x, h: Math.max(...ys) + 1 - y };
      });
    },
    [[...png], colors],
  );
}

const toThePixel = (box) =>
  Object.fromEntries(Object.entries(box).map(([key, value]) => [key, expect.closeTo(value, -0.31)]));

test('Phaser draws the hero where it lands, and the crate where it is pushed', async () => {
  const page = await openSample('phaser', 'world, hero, crate');
  await page.waitForFunction(() => hero.touching.down && crate.touching.down);
  expect(await page.evaluate(() => [hero.x, hero.y, crate.x, crate.y])).toEqual([40, 136, 120, 136]);
  const colors = [0xff6b57, 0xffc94d];
  await expect
    .poll(() => painted(page, colors), { timeout: 60_000 })
    .toEqual([
      { x: 40, y: 136, w: 16, h: 24 },
      { x: 120, y: 136, w: 24, h: 24 },
    ]);

  // A wall, so that however late the key is let go, the crate stays in sight.
  await page.evaluate(() => {
    world.addTileLayer({ x: 176, y: 144, columns: 1, rows: 1, tileWidth: 16, tiles: [1] });
  });
  await page.keyboard.down('ArrowRight');
  await page.waitForFunction(() => crate.x === 152 && hero.x === 136);
  await page.keyboard.up('ArrowRight');
  await expect
    .poll(() => painted(page, colors), { timeout: 60_000 })
    .toEqual([
      { x: 136, y: 136, w: 16, h: 24 },
      { x: 152, y: 136, w: 24, h: 24 },
    ]);
});

test('under Phaser, a 30 Hz screen takes two steps a frame from the start', async () => {
  const page = await openSample('phaser', 'world, game');
  const steps = await page.evaluate(() => {
    game.loop.raf.stop();
    game.loop.focus();
    const { tick } = world;
    for (let frame = 0; frame < 30; frame++) game.loop.step(game.loop.lastTime + 1000 / 30);
    return world.tick - tick;
  });
  expect(steps).toBe(60);
});

test('PixiJS draws each ball where it comes to rest', async () => {
  const page = await openSample('pixi.js', 'world');
  await page.waitForFunction(() => world.tick > 100);
  const balls = await page.evaluate(() => world.discs.map(({ x, y, color }) => ({ x, y, color })));
  expect(balls).toMatchObject([80, 160, 240].map((x) => ({ x, y: expect.closeTo(168, 0) })));
  const colors = balls.map(({ color }) => color);
  expect(await painted(page, colors)).toEqual(
    balls.map(({ x, y }) => toThePixel({ x: x - 12, y: y - 12, w: 24, h: 24 })),
  );
});
