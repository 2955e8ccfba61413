import { embed as embedWith, until } from './embedding.js';
import { expect, test } from './fixtures.js';

const OPEN_GOAL = `{ width: 200, height: 100, redSpawnPoints: [[-40, 0]], blueSpawnPoints: [[9000, 0]],
  goals: [{ p0: [60, -90], p1: [60, 90], team: 'blue' }] }`;

const embed = (page, markup) => embedWith(page, 'carom-match.js', markup, { files: { 'goal.hbs': OPEN_GOAL } });

test('of two elements, the focused one plays and scores; a removed one is freed', async ({ page }) => {
  await embed(
    page,
    '<carom-match id="a" stadium="goal.hbs" team-size="1" score-limit="0"></carom-match><carom-match id="b"></carom-match>',
  );
  await expect(page.locator('#b .message')).toContainText('Click to play');
  await page.evaluate(() => a.addEventListener('goal', ({ detail }) => Object.assign(window, { scored: detail })));
  await page.locator('#a .message', { hasText: 'Click to play' }).click();
  await page.keyboard.down('ArrowRight');
  await page.keyboard.down('Space');
  await until(page, () => window.scored?.team === 'red');
  await expect(page.locator('#a .score')).toContainText(/Red [1-9]/);
  expect(await page.evaluate(() => [b.match.tick, b.match.players.length, scrollY])).toEqual([0, 4, 0]);

  const fate = await page.evaluate(async () => {
    const element = a;
    const { match } = element;
    element.remove();
    await new Promise(requestAnimationFrame);
    try {
      match.step();
    } catch (error) {
      return [element.match, error.code];
    }
  });
  expect(fate).toEqual([null, 'removed']);
});

test('a bad attribute is named, and mending it starts the match', async ({ page }) => {
  await embed(page, '<carom-match id="a" humans="0" team-size="<i>many</i>"></carom-match>');
  await expect(page.locator('.message')).toHaveText('team-size must be a whole number from 1 to 11, not "<i>many</i>"');
  await page.evaluate(() => a.setAttribute('team-size', '3'));
  await until(page, () => a.match?.players.length === 6 && a.match.phase === 'playing');
});

test('it has a size in a flex row and in a centring parent, and shrinks to a narrow one', async ({ page }) => {
  await embed(page, '<div><carom-match></carom-match></div>');
  await expect(page.locator('.message')).toContainText('Click to play');
  const layouts = ['flex', 'flex;justify-content:center;align-items:center', 'grid;place-items:center'];
  const sizes = await page.evaluate(
    (all) =>
      all.map((layout) =>
        [900, 320].map((width) => {
          const parent = document.querySelector('div');
          parent.style.cssText = `width:${width}px;display:${layout}`;
          return `${parent.firstChild.offsetWidth} by ${parent.firstChild.offsetHeight}`;
        }),
      ),
    layouts,
  );
  expect(sizes).toEqual(layouts.map(() => ['640 by 400', '320 by 200']));
});

test.describe('on a phone', () => {
  test.use({ viewport: { width: 375, height: 667 }, hasTouch: true, isMobile: true });

  test('a tap starts it, a drag steers and the button kicks', async ({ page, context }) => {
    await embed(page, '<carom-match id="a"></carom-match>');
    await page.locator('.message', { hasText: 'Tap to play' }).tap();
    await expect(page.locator('.kick')).toBeVisible();
    const kick = await page.locator('.kick').boundingBox();
    const screen = await context.newCDPSession(page);
    const touch = (type, ...touchPoints) => screen.send('Input.dispatchTouchEvent', { type, touchPoints });
    const dragged = { id: 1, x: 100, y: 60 };
    await touch('touchStart', { id: 1, x: 100, y: 120 });
    await touch('touchMove', dragged);
    await touch('touchStart', dragged, { id: 2, x: kick.x + 30, y: kick.y + 30 });
    await until(page, () => a.match.players[0].input === (1 | 16));
    await touch('touchEnd');
    await until(page, () => a.match.players[0].input === 0);
  });
});
