import { expect, openDemo, test } from './fixtures.js';

test.use({ viewport: { width: 375, height: 667 }, hasTouch: true, isMobile: true });

test('one thumb steers while the other kicks, and lifting them lets go', async ({ page, context }) => {
  await openDemo(page, 'football');
  const stick = await page.locator('.stick').boundingBox();
  const kick = await page.getByRole('button', { name: 'Kick' }).boundingBox();
  const upLeft = { id: 1, x: stick.x + 25, y: stick.y + 25 };
  const onKick = { id: 2, x: kick.x + kick.width / 2, y: kick.y + kick.height / 2 };
  const screen = await context.newCDPSession(page);
  const input = () => page.evaluate(() => demo.match.players[0].input);

  await screen.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: [upLeft] });
  await expect.poll(input).toBe(1 | 4);
  await screen.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints: [upLeft, onKick] });
  await expect.poll(input).toBe(1 | 4 | 16);
  await page.waitForFunction(() => demo.match.players[0].disc.y < -10);
  await screen.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
  await expect.poll(input).toBe(0);
});

test('a tap shorter than a step still throws a fireball', async ({ page }) => {
  await openDemo(page, 'hitboxes');
  await page.getByRole('button', { name: 'Fire' }).tap();
  await expect(page.locator('#log li', { hasText: /overlap\s*crate \d+ · fireball/ }).first()).toBeAttached();
});
