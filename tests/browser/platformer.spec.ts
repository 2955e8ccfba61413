import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { fileURLToPath } from 'node:url';
import { init } from 'carom';
import { loadClockTower, played, recordedInputs, recordedStretches } from '../platformer/recording.js';
import { dropFiles, expect, holdUntil, openDemo, test } from './fixtures.js';

const KEYS = {
  left: 'ArrowLeft',
  right: 'ArrowRight',
  up: 'ArrowUp',
  down: 'ArrowDown',
  jump: 'Space',
  rewind: 'KeyZ',
};
const levels = new URL('../fixtures/dropped-levels/', import.meta.url);
const files = (...paths: string[]) =>
  Object.fromEntries(paths.map((path) => [basename(path), readFileSync(new URL(path, levels))]));
const opened = (page, name: string) => page.waitForFunction((name) => demo.game.level.name.includes(name), name);

test.beforeEach(({ page }) => openDemo(page, 'platformer'));

// If this fails after a change of the rules: node tests/platformer/record.mjs
test('the recorded keys ring the bell, and end in the same state as in Node', async ({ page }) => {
  // The test takes the steps itself, so that a key goes down at the same step on any machine.
  await page.evaluate(() => {
    demo.loop.stop();
  });
  await page.getByRole('button', { name: 'Restart' }).evaluate((button) => button.click());
  let down: string[] = [];
  for (const { steps, held } of recordedStretches()) {
    for (const action of down) if (!held.includes(action)) await page.keyboard.up(KEYS[action]);
    for (const action of held) if (!down.includes(action)) await page.keyboard.down(KEYS[action]);
    down = held;
    await page.evaluate(`for (let step = 0; step < ${steps}; step++) demo.step()`);
  }
  await page.evaluate(() => demo.loop.advance(0));
  await expect(page.locator('.banner')).toHaveText('Ding dong!');

  await init();
  const { game } = played(await loadClockTower(), recordedInputs());
  await expect(page.locator('#coins')).toContainText(`● ${game.state.coins}/`);
  await expect(page.locator('#gems')).toHaveText('◆ 3/3');
  expect(await page.evaluate(() => demo.game.world.checksum())).toBe(game.world.checksum());
});

test('a dropped TMX map is drawn with its tileset and played to its exit', async ({ page }) => {
  await dropFiles(page, files('sets/rock.png', 'sets/rock.tsx', 'cave.tmx'));
  await opened(page, 'cave');
  await holdUntil(page, ['ArrowRight'], () => demo.game.state.fate === 'won');
  await expect(page.locator('#coins')).toHaveText('● 1/1');
  await expect(page.locator('#problems')).toBeHidden();
  const rock = await page.evaluate(() => {
    const { x, y } = demo.camera.toScreen(240, 144);
    return [...document.querySelector('.stage > canvas').getContext('2d').getImageData(x, y, 1, 1).data];
  });
  expect(rock).toEqual([200, 100, 50, 255]);
});

test('a dropped Tiled JSON map is played from above, with its warnings as text', async ({ page }) => {
  await dropFiles(page, files('yard.tmj'));
  await opened(page, 'yard');
  await holdUntil(page, ['ArrowUp', 'ArrowRight'], () => demo.game.hero.x === 134 && demo.game.hero.y === 16);
  await expect(page.locator('#problems li')).toHaveText([/<b>pond<\/b>.*no height/, /yard\.png/]);
  await page.getByRole('button', { name: 'From the side' }).click();
  await page.waitForFunction(() => demo.game.hero.ground);
});

test('each level of a dropped LDtk project can be chosen and played', async ({ page }) => {
  await dropFiles(page, files('tower.ldtk'));
  await opened(page, 'Cellar');
  await holdUntil(page, ['ArrowRight'], () => demo.game.state.coins === 1);
  await page.locator('#levels').selectOption('Loft (tower.ldtk)');
  await opened(page, 'Loft');
  await expect(page.locator('#coins')).toHaveText('● 0/1');
  await holdUntil(page, ['ArrowRight', 'ArrowUp'], () => demo.game.state.coins === 1);
});

test('a folder offers all its levels, and files with none leave the game as it was', async ({ page }) => {
  await page.locator('input[webkitdirectory]').setInputFiles(fileURLToPath(levels));
  await expect(page.locator('#levels option')).toHaveText([/Clock Tower/, /cave/, /Cellar/, /Loft/, /yard/]);
  await dropFiles(page, files('cave.tmx'));
  await expect(page.locator('.toast')).toContainText('rock.tsx');
  expect(await page.evaluate(() => demo.game.world.tick > 0 && demo.game.level.name)).toContain('cave');
});

/** A map as Tiled first saves it: nothing is named or marked, and the flowers have a picture of their own. */
function firstMap() {
  const tiles = (name: string, gidAt: (column: number, row: number) => number) => {
    const gids = Array.from({ length: 200 }, (_, i) => gidAt(i % 20, Math.floor(i / 20)));
    return `<layer name="${name}" width="20" height="10"><data encoding="csv">${gids}</data></layer>`;
  };
  return `<map orientation="orthogonal" width="20" height="10" tilewidth="32" tileheight="32">
    <tileset firstgid="1" source="rock.tsx"/>
    <tileset firstgid="3" name="flowers" tilewidth="32" tileheight="32" columns="1"><image source="flowers.png"/></tileset>
    ${tiles('Tile Layer 1', (_, row) => Number(row >= 8))}
    ${tiles('Tile Layer 2', (column, row) => (column === 6 && row === 7 ? 3 : 0))}</map>`;
}

const colorAt = (page, x: number, y: number) =>
  page.evaluate(
    ([x, y]) => {
      const at = demo.camera.toScreen(x, y);
      return document.querySelector('.stage > canvas').getContext('2d').getImageData(at.x, at.y, 1, 1).data.join();
    },
    [x, y],
  );

test("a designer's first map is played from a drop to a jump, with its layers ticked by hand", async ({ page }) => {
  await dropFiles(page, { 'first.tmx': firstMap(), ...files('sets/rock.png', 'sets/rock.tsx') });
  await opened(page, 'first');
  await expect(page.getByLabel('Tile Layer 1')).toBeChecked();
  await expect(page.locator('#problems li')).toHaveText([
    /as a guess/,
    /property solid = true/,
    /want of flowers\.png/,
  ]);
  await page.waitForFunction(() => demo.game.hero.ground && demo.game.hero.y === 226);
  await holdUntil(page, ['Space'], () => demo.game.hero.y < 170);
  await holdUntil(page, ['ArrowRight'], () => demo.game.hero.x > 240);

  await page.getByLabel('Tile Layer 2').check();
  await expect(page.locator('#problems li')).toHaveText([/flowers\.png/]);
  await holdUntil(page, ['ArrowRight'], () => demo.game.hero.x === 172 && demo.game.hero.touching.right);
  expect(await colorAt(page, 144, 272)).not.toBe('200,100,50,255');
  await page.getByLabel('Show what is solid').uncheck();
  await expect.poll(() => colorAt(page, 144, 272)).toBe('200,100,50,255');
});

test('what is missing can be dropped afterwards, and what is damaged is named', async ({ page }) => {
  const problems = page.locator('#problems');
  await dropFiles(page, files('cave.tmx'));
  await expect(problems).toContainText('rock.tsx');
  await dropFiles(page, files('sets/rock.tsx'));
  await expect(problems).toContainText('for want of rock.png');
  await dropFiles(page, { 'rock.png': files('sets/rock.png')['rock.png'].subarray(0, 30) });
  await expect(problems).toContainText(/Damaged.*rock\.png/);
  await dropFiles(page, files('sets/rock.png'));
  await expect(problems).toBeHidden();
  await dropFiles(page, { 'cut.json': '{ "compressionlevel": -1, "height": 6, "layers": [{ "data": [1, 1,' });
  await expect(problems).toContainText(/cut\.json.*ends too soon/);
});

test('a slow drop never wins over a later one', async ({ page }) => {
  await page.evaluate(() => {
    const { arrayBuffer } = Blob.prototype;
    Blob.prototype.arrayBuffer = async function () {
      const bytes = await arrayBuffer.call(this);
      if (this.name === 'yard.tmj') await new Promise((resolve) => Object.assign(window, { release: resolve }));
      return bytes;
    };
  });
  await dropFiles(page, files('yard.tmj'));
  await page.waitForFunction(() => window.release);
  await dropFiles(page, files('tower.ldtk'));
  await opened(page, 'Cellar');
  const tick = await page.evaluate(() => window.release() ?? demo.game.world.tick);
  await page.waitForFunction((tick) => demo.game.world.tick > tick + 20, tick);
  await expect(page.locator('#levels option')).toHaveText([/Clock Tower/, /Cellar/, /Loft/]);
});

test.describe('on a phone', () => {
  test.use({ viewport: { width: 375, height: 667 }, hasTouch: true, isMobile: true });

  test('fingers run, jump and rewind', async ({ page, context }) => {
    const screen = await context.newCDPSession(page);
    async function touchUntil(target, across: number, condition: () => boolean) {
      const { x, y, width, height } = await target.boundingBox();
      const touchPoints = [{ x: x + across * width, y: y + height / 2 }];
      await screen.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints });
      await page.waitForFunction(condition);
      await screen.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
    }
    await touchUntil(page.locator('.touch-stick'), 0.1, () => demo.game.hero.x === 0);
    await touchUntil(page.getByRole('button', { name: 'Jump' }), 0.5, () => !demo.game.hero.touching.down);
    await touchUntil(page.getByRole('button', { name: 'Rewind' }), 0.5, () => demo.game.hero.x === 67);
  });
});
