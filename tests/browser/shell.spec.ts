import { existsSync, readdirSync } from 'node:fs';
import { dropFiles, expect, holdUntil, openDemo, screenPoint, test } from './fixtures.js';
import { expectFingerSized, PHONES } from './phones.js';

const DEMOS = new URL('../../demos/', import.meta.url);
const ids = readdirSync(DEMOS).filter((id) => existsSync(new URL(`${id}/card.json`, DEMOS)));

test('after Source is closed, by its button or by Esc, the space bar is the game’s again', async ({ page }) => {
  await openDemo(page, 'football');
  for (const close of [
    () => page.getByRole('button', { name: 'Close' }).click(),
    () => page.keyboard.press('Escape'),
  ]) {
    await page.getByRole('button', { name: 'Source' }).click();
    await close();
    await expect(page.locator('.stage > canvas')).toBeFocused();
    await holdUntil(page, ['Space'], () => demo.match.players[0].input === 16);
    await expect(page.locator('.source')).toBeHidden();
  }
});

test.describe('on a phone, upright and then sideways', () => {
  test.use(PHONES.upright);
  const viewports = Object.values(PHONES).map(({ viewport }) => viewport);
  const tap = (page, name) => page.getByRole('button', { name, exact: true }).tap();

  for (const id of ids) {
    test(`${id} fills the screen, and its panel is a sheet with large targets`, async ({ page }) => {
      await openDemo(page, id);
      for (const viewport of viewports) {
        await page.setViewportSize(viewport);
        await expect.poll(() => page.locator('.stage').boundingBox()).toEqual({ x: 0, y: 0, ...viewport });
        if (id === 'platformer') await expectHeroAboveStick(page);
        if (id === 'online') await expect(page.locator('.score')).toBeVisible();
        await expect(page.locator('.sheet .panel')).toBeHidden();
        await tap(page, 'Menu');
        await expect(page.locator('.sheet h1')).toBeInViewport();
        await expectFingerSized(page);
        await tap(page, 'Close the menu');
      }
    });
  }

  async function expectHeroAboveStick(page) {
    const feet = () => demo.camera.toScreen(0, demo.game.hero.y + demo.game.hero.hitboxes[0].h).y;
    const stick = await page.locator('.touch-stick').boundingBox();
    await expect.poll(() => page.evaluate(feet)).toBeLessThanOrEqual(stick.y);
  }

  test('a touch picks a disc only once the inspector is on, and a message shows over the sheet', async ({ page }) => {
    await openDemo(page, 'football');
    await page.evaluate(() => Object.assign(demo.loop, { paused: true }));
    const tapOwnDisc = async () => {
      const own = await page.evaluate(() => ({ x: demo.match.players[0].disc.x, y: demo.match.players[0].disc.y }));
      const { x, y } = await screenPoint(page, own);
      await page.touchscreen.tap(x, y);
    };
    await page.waitForFunction(() => demo.camera.width === innerWidth);
    await tapOwnDisc();
    await tap(page, 'Menu');
    await expect(page.getByLabel('Show what collides')).not.toBeChecked();
    await page.getByLabel('Show what collides').tap();
    await dropFiles(page, { 'broken.hbs': '{' });
    await expect(page.locator('.toast')).toBeInViewport({ ratio: 1 });
    await tap(page, 'Close the menu');
    await tapOwnDisc();
    await expect(page.locator('#collides')).toContainText('This red player');
  });
});
