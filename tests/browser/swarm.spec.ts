import { expect, openDemo, screenPoint, test } from './fixtures.js';

/** Moves the slider with its keys, and waits for the new swarm. */
async function resize(page, keys: string[], count: number) {
  for (const key of keys) await page.getByRole('slider', { name: 'Bodies' }).press(key);
  await page.waitForFunction((wanted) => demo.swarm.setup.count === wanted, count);
}

const toThousand = ['Home', 'ArrowRight', 'ArrowRight', 'ArrowRight'];

/** The mean speed at which the bodies near a point go clockwise round it. */
const whirlAround = ({ x, y }) => {
  const { world, setup } = demo.swarm;
  const near = (world.discs ?? world.entities)
    .slice(0, setup.count)
    .filter((body) => Math.hypot(body.x - x, body.y - y) < demo.spoon.radius);
  const around = (body) => ((body.x - x) * body.vy - (body.y - y) * body.vx) / Math.hypot(body.x - x, body.y - y);
  return near.length < 10 ? 0 : near.reduce((sum, body) => sum + around(body), 0) / near.length;
};

for (const shape of ['Discs', 'Boxes']) {
  test(`the pointer whirls the ${shape.toLowerCase()} under it, and a press turns them round`, async ({ page }) => {
    await openDemo(page, 'swarm');
    await resize(page, [...toThousand, 'ArrowRight'], 2000);
    await page.getByRole('button', { name: shape }).click();
    await expect(page.locator('.pill.left')).toHaveText(`2,000 ${shape.toLowerCase()} in carom`);
    const point = await page.evaluate(() => ({ x: 0.75 * demo.swarm.area.w, y: 0.6 * demo.swarm.area.h }));
    const { x, y } = await screenPoint(page, point);
    await page.mouse.move(x, y);
    await page.waitForFunction((at) => Math.hypot(demo.spoon.x - at.x, demo.spoon.y - at.y) < 5, point);
    await expect.poll(() => page.evaluate(whirlAround, point)).toBeGreaterThan(1);
    await page.mouse.down();
    await expect.poll(() => page.evaluate(whirlAround, point)).toBeLessThan(-1);
  });
}

test('the slider goes up to 100,000 discs, and their timings go when they do', async ({ page }) => {
  await openDemo(page, 'swarm');
  await resize(page, ['End'], 100_000);
  await page.waitForFunction(() => demo.swarm.world.tick > 3);
  expect(await page.evaluate(() => demo.swarm.world.discs.length)).toBe(100_000);
  await expect(page.locator('.series b').first()).toHaveText(/\d [µm]s$/);
  await expect(page.locator('#step-time')).toHaveText(/ms$/);
  const shown = await page.getByRole('button', { name: 'Start again' }).evaluate((button) => {
    button.click();
    return document.querySelector('#step-time').textContent;
  });
  expect(shown).toBe('–');
});

test('Box2D loads only when asked for, is graphed beside carom, and stops when switched off', async ({
  page,
  context,
}) => {
  const fetched: string[] = [];
  context.on('request', (request) => fetched.push(request.url()));
  await openDemo(page, 'swarm');
  await resize(page, toThousand, 1000);
  const figure = page.locator('.series b').last();
  await expect(figure).toHaveText('off');
  await expect(page.getByRole('button', { name: 'Watch Box2D' })).toBeHidden();
  expect(fetched.filter((url) => /box2d|worker/i.test(url))).toEqual([]);

  await page.getByLabel('Run Box2D v3 beside it').check();
  await expect(figure).toHaveText(/\d [µm]s$/);
  await expect(page.locator('.verdict')).toHaveText(/^[\d.]+× Box2D's speed$/);
  // Its SIMD build, as a race with the other would be unfair.
  expect(fetched.some((url) => /Box2D\.deluxe.*\.wasm/.test(url))).toBe(true);
  await page.getByRole('button', { name: 'Watch Box2D' }).click();
  await expect(page.locator('.pill.left')).toHaveText('1,000 discs in Box2D');
  const firstX = () => page.evaluate(() => demo.peer.positions[0]);
  await expect.poll(firstX).not.toBe(await firstX());

  await page.getByLabel('Run Box2D v3 beside it').uncheck();
  await expect(figure).toHaveText('off');
  await expect.poll(() => page.workers().length).toBe(0);
});
