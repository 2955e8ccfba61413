import { expect, holdUntil, openDemo, test } from './fixtures.js';

test('the game is played on carom, and then on Arcade', async ({ page }) => {
  await openDemo(page, 'phaser');
  for (const engine of ['carom', 'arcade']) {
    await page.getByRole('group', { name: 'Physics' }).getByRole('button', { name: engine }).click();
    await page.waitForFunction((wanted) => demo.engine === wanted && demo.scene.miner.body?.blocked.down, engine);
    expect(await page.evaluate(() => 'carom' in demo.scene)).toBe(engine === 'carom');
    await holdUntil(page, ['ArrowRight'], () => demo.scene.miner.body.blocked.right);
    await expect(page.locator('#score')).toContainText('2 of 10 gems');
    await holdUntil(page, ['ArrowUp'], () => demo.scene.miner.y < 260);

    await page.evaluate(() => demo.scene.miner.body.reset(470, 285));
    await holdUntil(page, ['ArrowRight'], () => demo.scene.miner.body.blocked.right || demo.scene.miner.y < 255);
    expect(await page.evaluate(() => demo.scene.miner.x > 500), 'climbed the ramp').toBe(engine === 'carom');
  }
});
