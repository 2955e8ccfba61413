import { dropFiles, expect, holdUntil, openDemo, screenPoint, test } from './fixtures.js';
import { expectFingerSized, PHONES } from './phones.js';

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

for (const [name, phone] of Object.entries(PHONES)) {
  test.describe(`on a phone held ${name}`, () => {
    test.use(phone);
    const whole = { x: 0, y: 0, ...phone.viewport };

    for (const id of ['football', 'platformer', 'mine', 'hitboxes', 'swarm']) {
      test(`${id} fills the screen, and its panel is a sheet with large targets`, async ({ page }) => {
        await openDemo(page, id);
        expect(await page.locator('.stage').boundingBox()).toEqual(whole);
        await expect(page.locator('.panel')).toBeHidden();
        await page.getByRole('button', { name: 'Menu', exact: true }).tap();
        await expect(page.locator('.panel h1')).toBeInViewport();
        await expectFingerSized(page);
        await page.getByRole('button', { name: 'Close the menu' }).tap();
        await expect(page.locator('.panel')).toBeHidden();
      });
    }

    test('the Platformer’s hero stands above the stick', async ({ page }) => {
      await openDemo(page, 'platformer');
      await page.waitForFunction(() => demo.game.world.tick > 5);
      const feet = await page.evaluate(() => {
        const { hero } = demo.game;
        return demo.camera.toScreen(hero.x, hero.y + hero.hitboxes[0].h).y;
      });
      expect(feet).toBeLessThanOrEqual((await page.locator('.touch-stick').boundingBox()).y);
    });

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
      await page.getByRole('button', { name: 'Menu', exact: true }).tap();
      await expect(page.getByLabel('Show what collides')).not.toBeChecked();
      await page.getByLabel('Show what collides').tap();
      await dropFiles(page, { 'broken.hbs': '{' });
      await expect(page.locator('.toast')).toBeInViewport({ ratio: 1 });
      await page.getByRole('button', { name: 'Close the menu' }).tap();
      await tapOwnDisc();
      await expect(page.locator('#collides')).toContainText('This red player');
    });
  });
}
