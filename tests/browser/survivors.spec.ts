import { countNotes, expect, holdUntil, openDemo, test } from './fixtures.js';
import { expectFingerSized, fingersOn, PHONES } from './phones.js';

const ranAndBuilt = () => demo.game.hero.x > 1180 && demo.game.weapons.turrets.length > 0;
const ranksTaken = () => Object.values(demo.game.ranks).some((rank) => rank > 0);

async function levelUp(page) {
  await page.evaluate(() => demo.game.pickups.add('gem', demo.game.hero, 21));
  await expect(page.locator('.offer button')).toHaveCount(3);
}

test('keys run, build and choose, with sound, and start again after the end', async ({ page }) => {
  await countNotes(page);
  await openDemo(page, 'survivors');
  await holdUntil(page, ['ArrowRight', 'Space'], ranAndBuilt);
  await expect(page.locator('#kills')).not.toHaveText('0 slain');
  expect(await page.evaluate(() => notesPlayed)).toBeGreaterThan(2);
  await levelUp(page);
  await holdUntil(page, ['Digit2'], ranksTaken);

  await page.evaluate(() => {
    const { game } = demo;
    Object.assign(game, { health: 1, experience: -1000, offer: [] });
    game.horde.add('queen', game.hero.x + 53, game.hero.y);
  });
  await expect(page.locator('.banner')).toHaveText('Overrun!');
  await page.getByRole('button', { name: 'Play again' }).click();
  await expect(page.locator('#kills')).toHaveText('0 slain');
});

for (const [name, phone] of Object.entries(PHONES)) {
  test.describe(`on a phone, ${name}`, () => {
    test.use(phone);

    test('one thumb runs while the other builds, and a tap chooses an upgrade', async ({ page }) => {
      await openDemo(page, 'survivors');
      const touch = await fingersOn(page);
      const stick = await page.locator('.touch-stick').boundingBox();
      const build = await page.getByRole('button', { name: 'Turret' }).boundingBox();
      await touch(
        { x: stick.x + stick.width - 10, y: stick.y + stick.height / 2 },
        { x: build.x + 30, y: build.y + 30 },
      );
      await page.waitForFunction(ranAndBuilt);
      await touch();
      await levelUp(page);
      await expectFingerSized(page);
      await page.locator('.offer button').last().tap();
      await page.waitForFunction(ranksTaken);
    });
  });
}
