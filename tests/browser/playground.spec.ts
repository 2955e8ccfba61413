import { readdirSync, readFileSync } from 'node:fs';
import { basename } from 'node:path';
import type { Page } from '@playwright/test';
import { expect, test } from './fixtures.js';

const folder = new URL('../../demos/playground/examples/', import.meta.url);
const examples = readdirSync(folder, { recursive: true, encoding: 'utf8' })
  .filter((path) => path.endsWith('.js'))
  .map((path) => ({
    id: basename(path, '.js').replace(/^\d+-/, ''),
    code: readFileSync(new URL(path, folder), 'utf8'),
  }));

const canvasOf = (page: Page) => page.frameLocator('iframe').locator('canvas');

async function runCode(page: Page, code: string) {
  await page.getByRole('textbox', { name: 'Code' }).fill(code);
  await page.getByRole('button', { name: 'Run' }).click();
}

test('every example is short, has a title and an address of its own, and imports only the package', () => {
  expect(new Set(examples.map(({ id }) => id)).size).toBe(examples.length);
  for (const { id, code } of examples) {
    expect(code.trimEnd().split('\n').length, id).toBeLessThanOrEqual(40);
    expect(code, id).toMatch(/^\/\/ .+?: /);
    expect(code, id).not.toMatch(/^import (?!.* from 'carom(\/\w+)?';$)/m);
  }
});

test('every example plays and draws, with keys and the pointer, with no error or warning', async ({ page }) => {
  await page.goto('playground/');
  await expect(page.locator('#list a')).toHaveCount(examples.length);
  for (const { id, code } of examples) {
    await test.step(id, async () => {
      await page.evaluate((hash) => location.assign(hash), `#${id}`);
      await page.getByText(code.split('\n')[0]).waitFor();
      await page.locator('#screen[data-state=running], #output .error').first().waitFor();
      expect(await page.locator('#output .error').allTextContents()).toEqual([]);
      const colours = await canvasOf(page).evaluate(async (canvas) => {
        // Takes over the loop's frames, to play six seconds at once.
        let next = await new Promise((resolve) => Object.assign(window, { requestAnimationFrame: resolve }));
        window.requestAnimationFrame = (callback) => {
          next = callback;
          return 0;
        };
        let now = performance.now();
        const place = { clientX: 250, clientY: 250 };
        for (const type of ['pointermove', 'pointerdown']) canvas.dispatchEvent(new PointerEvent(type, place));
        for (const key of ['ArrowLeft', 'ArrowUp', 'ArrowDown', ' ']) {
          dispatchEvent(new KeyboardEvent('keydown', { key }));
          for (let frame = 0; frame < 6; frame++) {
            now += 250;
            next(now);
          }
          dispatchEvent(new KeyboardEvent('keyup', { key }));
        }
        const { data } = canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height);
        return new Set(new Uint32Array(data.buffer)).size;
      });
      expect(await page.locator('#output :is(.error, .warn)').allTextContents()).toEqual([]);
      expect(colours).toBeGreaterThan(2);
    });
  }
});

test('an edit runs, and its link opens the same program', async ({ page, context }) => {
  await page.goto('playground/#stacks');
  await page.getByText('let top;').click();
  await page.keyboard.press('End');
  await page.keyboard.insertText(` console.log('<b>é</b>', world.gravity);`);
  await page.keyboard.press('ControlOrMeta+Enter');
  const printed = '<b>é</b> {"x":0,"y":0.5}';
  await expect(page.locator('#output p').first()).toHaveText(printed);

  await page.getByRole('button', { name: 'Share' }).click();
  const link = await page.getByLabel('Link to this program').inputValue();
  await page.getByRole('button', { name: 'Stop' }).click();
  await expect(page.locator('iframe')).toHaveCount(0);
  const other = await context.newPage();
  await other.goto(link);
  await expect(other.locator('#output p')).toHaveText([printed, '20 crates of 14 px are 280 px tall']);

  await other.goto(link.slice(0, -20));
  await expect(other.locator('#output .error')).toContainText('damaged or cut short');
  await other.goto('playground/#nothing');
  await expect(other.locator('#output .error')).toHaveText('There is no example called "nothing".');
});

test('errors are shown with their line', async ({ page }) => {
  await page.goto('playground/');
  const start = `import { DiscWorld, init } from 'carom';\nawait init();\n`;
  for (const [code, error] of [
    [`${start}const = 1;`, /^line 3SyntaxError/],
    [`${start}\nnew DiscWorld().addDisc({ x: NaN });`, /^line 4CaromError: .*\bx\b/],
    [`${start}setTimeout(() => missing());`, /^line 3ReferenceError: missing/],
    [`${start}Promise.reject(new Error('late'));`, /^line 3Error: late/],
    [`import 'left-pad';`, /left-pad/],
  ] as const) {
    await runCode(page, code);
    await expect(page.locator('#output .error')).toHaveText(error);
  }
  await runCode(page, 'for (let i = 0; i < 1e3; i++) console.log(i); throw new Error("last");');
  await expect(page.locator('#output .error')).toContainText('last');
  await expect(page.locator('#output p')).toHaveCount(201);
});

test('a program reaches neither the page nor its storage', async ({ page }) => {
  await page.goto('playground/');
  await runCode(
    page,
    `for (const reach of [() => parent.document, () => localStorage, () => document.cookie]) {
      try { reach(); console.log('reached'); } catch (error) { console.log(error.name); }
    }`,
  );
  await expect(page.locator('#output p')).toHaveText(Array(3).fill('SecurityError'));
});

test.describe('on a phone', () => {
  test.use({ viewport: { width: 375, height: 667 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true });

  test('it fits, is sharp, and has buttons for the keys that an example uses', async ({ page }) => {
    await page.goto('playground/');
    await page.getByLabel('Example', { exact: true }).selectOption('one-way');
    await expect(page.locator('#keys button:visible')).toHaveText(['↑', '↓']);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(375);
    await expect.poll(() => canvasOf(page).evaluate((canvas) => canvas.width)).toBe(2 * (375 - 24));

    await runCode(page, `addEventListener('keyup', ({ key }) => console.log(key === 'ArrowUp'));`);
    await page.locator('#screen[data-state=running]').waitFor();
    await page.getByRole('button', { name: '↑' }).tap();
    await expect(page.locator('#output p')).toHaveText('true');
  });
});
