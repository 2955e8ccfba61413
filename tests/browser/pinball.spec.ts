import { countNotes, expect, holdUntil, openDemo, test } from './fixtures.js';
import { fingersOn, PHONES } from './phones.js';

const aiming = () => demo.game.plunger.power > 0.2 && demo.game.plunger.path.length > 30;
const bothRaised = () => demo.game.flippers.every(({ angle }) => angle > 0.49);

test('keys launch, flip and score, with sound, and start again after the last ball', async ({ page }) => {
  await countNotes(page);
  await openDemo(page, 'pinball');
  await expect(page.locator('.caption')).toContainText('Hold Space');
  await holdUntil(page, ['Space'], aiming);
  await holdUntil(page, ['ArrowLeft', 'ArrowRight'], bothRaised);
  await expect(page.locator('#score')).not.toHaveText('0');
  expect(await page.evaluate(() => notesPlayed)).toBeGreaterThan(2);

  await page.waitForFunction(() => {
    demo.game.saveTime = 0;
    for (const ball of demo.game.balls) ball.teleport(205, 800);
    return demo.game.over;
  });
  await expect(page.locator('.banner')).toHaveText('Game over');
  await page.keyboard.press('Space');
  await expect(page.locator('#balls')).toHaveText('●●●');
});

for (const [name, phone] of Object.entries(PHONES)) {
  test.describe(`on a phone, ${name}`, () => {
    test.use(phone);

    test('a finger launches, and each half of the screen is a flipper', async ({ page }) => {
      await openDemo(page, 'pinball');
      const touch = await fingersOn(page);
      await expect(page.locator('.caption')).toContainText('Hold Launch');
      const launch = await page.getByRole('button', { name: 'Launch' }).boundingBox();
      await touch({ x: launch.x + 30, y: launch.y + 30 });
      await page.waitForFunction(aiming);
      await touch();
      await page.waitForFunction(() => demo.game.balls[0].x < 400);

      const left = { x: 40, y: 200 };
      await touch(left);
      await page.waitForFunction(() => demo.game.flippers[0].angle > 0.49 && demo.game.flippers[1].angle < 0);
      await touch(left, { x: phone.viewport.width - 40, y: 200 });
      await page.waitForFunction(bothRaised);
      await touch();
      await page.waitForFunction(() => demo.game.flippers.every(({ angle }) => angle < -0.49));
    });
  });
}
