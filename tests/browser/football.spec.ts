import { dropFiles, expect, holdUntil, openDemo, screenPoint, test } from './fixtures.js';

// The ball is too heavy to dribble and the players are too weak to push it, so only a kick can score.
const ALLEY = `// An alley with the goal at its end, and everybody but the first red player shut outside it.
{
  name: '<b>Alley</b>', width: 300, height: 150,
  ballPhysics: { invMass: 0.001, bCoef: 0 },
  playerPhysics: { invMass: 1000, kickStrength: 6000 },
  vertexes: [{ x: -9000, y: 60 }, { x: 9000, y: 60 }],
  segments: [{ v0: 0, v1: 1, bCoef: 0 }],
  goals: [{ p0: [120, -50], p1: [120, 50], team: 'blue' }],
  redSpawnPoints: [[-60, 0], [-200, 120]],
  blueSpawnPoints: [[200, 120], [250, 120]],
}`;

test.beforeEach(({ page }) => openDemo(page, 'football'));

test('a goal is scored with the keys on a dropped stadium', async ({ page }) => {
  await dropFiles(page, { 'alley.hbs': ALLEY });
  await expect(page.locator('.toast')).toHaveText('Now playing in <b>Alley</b>');
  await expect(page.locator('.score .red')).toHaveText('0');
  await holdUntil(page, ['ArrowRight', 'Space'], () => demo.match.score.red > 0);
  await expect(page.locator('.score .red')).not.toHaveText('0');
  await expect(page.locator('.score .blue')).toHaveText('0');
  await expect(page.locator('.banner')).toHaveText('Goal!You');
  await page.evaluate(() => Object.assign(demo.match, { scoreLimit: 1 }));
  await expect(page.locator('.result')).toContainText('Red wins');
  await page.getByRole('button', { name: 'Play again' }).click();
  await expect(page.locator('.score b')).toHaveText(['0', '0']);
});

test('a broken file is named and the game goes on; a picked one then loads', async ({ page }) => {
  await dropFiles(page, { 'broken.hbs': '{\n  name: "x",\n  discs: [}' });
  await expect(page.locator('.toast')).toContainText(/broken\.hbs.*3/);
  await dropFiles(page, { 'package.json': '{ "name": "carom", "version": "1.0.0" }' });
  await expect(page.locator('.toast')).toContainText('package.json is not a stadium');
  expect(await page.evaluate(() => demo.match.stadium.name)).toBe('Meadow');

  const chooser = page.waitForEvent('filechooser');
  await page.getByRole('button', { name: 'Open a .hbs file' }).click();
  await (await chooser).setFiles({ name: 'alley.hbs', mimeType: 'text/plain', buffer: Buffer.from(ALLEY) });
  await page.waitForFunction(() => demo.match.stadium.name === '<b>Alley</b>');
});

test('two players each move their own disc, also just after a click on the panel', async ({ page }) => {
  await page.getByRole('button', { name: 'Glacier' }).click();
  await page.getByRole('button', { name: '1 v 1' }).click();
  await page.getByRole('button', { name: 'Two players' }).click();
  await holdUntil(page, ['KeyW'], () => demo.match.players[0].disc.y < -20);
  expect(await page.evaluate(() => demo.match.players[1].disc.y)).toBe(0);
  await holdUntil(page, ['ArrowDown'], () => demo.match.players[1].disc.y > 20);
  await holdUntil(page, ['Space'], () => demo.match.players[0].kicking);
  expect(await page.evaluate(() => demo.match.players[0].disc.y)).toBeLessThan(-20);
});

test("a picked disc's flags are live checkboxes", async ({ page }) => {
  await page.getByRole('button', { name: 'Pause' }).click();
  await page.evaluate(() => {
    demo.match.start();
    demo.loop.snap();
  });
  const ball = await screenPoint(page, { x: 0, y: 0 });
  await page.mouse.click(ball.x, ball.y);
  await expect(page.locator('#collides')).toContainText('The ball collides with 8 discs');
  await page.getByRole('checkbox', { name: 'cMask blue', exact: true }).click();
  await expect(page.locator('#collides')).toContainText('The ball collides with 6 discs');
  expect(await page.evaluate(() => demo.match.ball.cMask)).toBe(63 & ~4);

  const player = await screenPoint(page, { x: -200, y: 0 });
  await page.mouse.click(player.x, player.y);
  await expect(page.locator('#collides')).toContainText('This red player');
  await expect(page.getByRole('checkbox', { name: 'cMask ball', exact: true })).toBeDisabled();
});
