import { expect, holdUntil, openDemo, screenPoint, test } from './fixtures.js';

test.beforeEach(({ page }) => openDemo(page, 'hitboxes'));

test('the press crushes a crate that is pushed under it', async ({ page }) => {
  await expect(page.locator('#crushed')).toHaveText('0 crushed');
  await holdUntil(page, ['ArrowRight'], () => demo.game.tally.crushed > 0);
  await expect(page.locator('#log li', { hasText: /crushed\s*crate \d+ · squeezed y/ }).first()).toBeAttached();
  await expect(page.locator('#crushed')).not.toHaveText('0 crushed');
});

test('a thrown fireball hits a crate', async ({ page }) => {
  await page.keyboard.press('KeyX');
  await expect(page.locator('#log li', { hasText: /overlap\s*crate \d+ · fireball/ }).first()).toBeAttached();
});

test('walking on takes a coin and then the teleporter, which shoves a crate off its exit', async ({ page }) => {
  await page.evaluate(() => demo.game.player.teleport(420, 334));
  await holdUntil(page, ['ArrowRight'], () => demo.game.player.y < 120);
  await expect(page.locator('#coins')).not.toHaveText('● 0');
  await expect(page.locator('#log li', { hasText: /crushed\s*player · teleported/ }).first()).toBeAttached();
});

test('the mouse lifts a crate', async ({ page }) => {
  const crate = await page.evaluateHandle(() => demo.game.world.entities.find((entity) => entity.mass === 24));
  const { x, y } = await crate.evaluate((entity) => ({ x: entity.x + 16, y: entity.y + 16 }));
  const [from, to] = [await screenPoint(page, { x, y }), await screenPoint(page, { x, y: y - 50 })];
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(to.x, to.y);
  await expect.poll(() => crate.evaluate((entity) => entity.y + 16)).toBeLessThan(y - 45);
  await page.mouse.up();
  await expect.poll(() => crate.evaluate((entity) => entity.y + 16)).toBe(y);
});

test('the log leaves out the machines until asked, names a crate by what is written on it, and pauses', async ({
  page,
}) => {
  const lines = page.locator('#log li');
  const play = (steps: number) =>
    page.evaluate(async (count) => {
      for (let step = 0; step < count; step++) demo.loop.advance(1000 / 60);
      await new Promise(requestAnimationFrame);
    }, steps);
  await play(300);
  await expect(lines.filter({ hasText: /fireball|press|lift/ })).toHaveCount(0);
  await page.getByLabel('machines').check();
  await play(200);
  await expect(lines.filter({ hasText: 'fireball' }).first()).toBeAttached();

  await page.getByRole('button', { name: 'Pause the log' }).click();
  await play(1);
  const paused = await lines.allTextContents();
  await play(200);
  expect(await lines.allTextContents()).toEqual(paused);

  const written = await page.evaluate(async () => {
    const texts = new Set();
    const context = document.querySelector('.stage > canvas').getContext('2d');
    context.fillText = (text) => texts.add(`crate ${text}`);
    await new Promise(requestAnimationFrame);
    await new Promise(requestAnimationFrame);
    const crates = demo.game.world.entities.filter(({ data }) => data.kind === 'crate');
    return crates.map(({ data }) => texts.has(data.name));
  });
  expect(new Set(written)).toEqual(new Set([true]));
});
