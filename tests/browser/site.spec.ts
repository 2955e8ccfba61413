import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { expect, openDemo, test } from './fixtures.js';

const inDemos = (path: string) => new URL(`../../demos/${path}`, import.meta.url);
const ids = readdirSync(inDemos('')).filter((id) => existsSync(inDemos(`${id}/card.json`)));

test('the landing page runs the engine and leads to every demo', async ({ page }) => {
  await page.goto('./');
  await expect(page.locator('#core')).toHaveText('SIMD core');
  await expect(page.locator('.card')).toHaveCount(ids.length);
  const picture = () => page.locator('#game').evaluate((canvas) => canvas.toDataURL());
  const first = await picture();
  await expect.poll(picture).not.toBe(first);
  await page.getByRole('link', { name: 'Play a match' }).click();
  await expect(page).toHaveURL(/\/some\/sub-path\/football\/$/);
  await expect(page.locator('#core')).toHaveText('SIMD core');
});

test('the badge switches to the scalar core', async ({ page }) => {
  await openDemo(page, 'football');
  await page.locator('#core').click();
  await expect(page.locator('#core')).toHaveText('Scalar core');
  await page.waitForFunction(() => window.demo?.match.tick > 10);
});

test.describe('on a phone', () => {
  test.use({ viewport: { width: 375, height: 667 }, deviceScaleFactor: 2, hasTouch: true, isMobile: true });

  for (const id of ids) {
    test(`${id} fits, is sharp, and shows its step time and source`, async ({ page }) => {
      await openDemo(page, id);
      await expect(page.locator('#step-time')).toHaveText(/\d [µm]s$/);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(375);
      const canvas = page.locator('.stage canvas:visible').first();
      await expect.poll(() => canvas.evaluate((each) => each.width / each.clientWidth)).toBe(2);
      await page.getByRole('button', { name: 'Menu', exact: true }).tap();
      await page.getByRole('button', { name: 'Source' }).tap();
      const source = readFileSync(inDemos(`${id}/main.ts`), 'utf8');
      await expect.poll(() => page.locator('.source .code').textContent()).toBe(source);
    });
  }
});
