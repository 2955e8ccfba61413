import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { emptyProject, project, writeFiles } from '../../package/support/installed.js';
import { launchChromium, pageWith, serve } from '../../package/support/pages.js';
import { SAME } from './scenes.js';

const folder = emptyProject();
let browser: Awaited<ReturnType<typeof launchChromium>>;
let site: Awaited<ReturnType<typeof serve>>;
let page: Awaited<ReturnType<typeof browser.newPage>>;

beforeAll(async () => {
  writeFiles(folder, { 'index.html': pageWith('page.js') });
  const entryPoints = [join(project, 'tests/web/phaser/page.js')];
  await build({ entryPoints, tsconfigRaw: {}, bundle: true, format: 'esm', outdir: folder });
  [browser, site] = await Promise.all([launchChromium(), serve([folder])]);
  page = await browser.newPage();
  await page.goto(site.url);
  await page.waitForFunction(() => window.play);
});

afterAll(async () => {
  await browser?.close();
  site?.close();
  rmSync(folder, { recursive: true });
});

const play = (engine: string, scene, settings = '{}') => page.evaluate(`play('${engine}', ${scene}, ${settings})`);
const playBoth = async (scene, settings?) => [
  await play('arcade', scene, settings),
  await play('carom', scene, settings),
];
const playCavern = (...args) => page.evaluate((given) => playCavern(...given), args);

function expectAlike(found: unknown[][], wanted: unknown[][], px: number) {
  wanted.forEach((line, i) => {
    const near = line.map((value, at) =>
      Math.abs(value - found[i]?.[at]) <= px && typeof value === 'number' ? found[i][at] : value,
    );
    expect(found[i]).toEqual(near);
  });
  expect(found.length).toBe(wanted.length);
}

test.each(Object.entries(SAME))('as on Arcade, frame by frame: %s', async (_, scene) => {
  const [arcade, carom] = await playBoth(scene);
  expect(arcade.length).toBeGreaterThan(2);
  expectAlike(carom, arcade, 0.05);
});

describe('unlike on Arcade', () => {
  test('a fast body stops at a thin wall, and a fast bullet hits what it passes', async () => {
    const [arcade, carom] = await playBoth(({ add, sprite, wall, layerOf, log }) => {
      const shots = [100, 200, 310].map((y) => sprite(10, y, 4).setVelocityX(9000));
      add.collider(shots[0], wall(200, 100, 2, 60), () => log('wall', shots[0].body.right));
      add.overlap(shots[1], wall(200, 200, 2, 60), () => log('target'));
      add.collider(shots[2], layerOf(['0'], 200, 300).setCollision(0), () => log('tile', shots[2].body.right));
    });
    expect(arcade).toEqual([]);
    expect(carom).toEqual([
      [1, 'wall', 199],
      [1, 'target'],
      [1, 'tile', 200],
    ]);
  });

  test('a stack on the bounds keeps its height', async () => {
    const [arcade, carom] = await playBoth(({ add, texture, log }) => {
      const crates = add.group({
        key: texture(20, 20),
        repeat: 14,
        setXY: { x: 99, y: 465, stepY: -22 },
        collideWorldBounds: true,
      });
      add.collider(crates);
      return () => log(Math.min(...crates.getChildren().map(({ body }) => body.top)));
    });
    expect(arcade.at(-1)[1]).toBeGreaterThan(190);
    expect(carom.at(-1)[1]).toBe(180);
  });

  test('a tile has the shape that was drawn on it in Tiled, flipped as it is', async () => {
    const scene = ({ scene, add, sprite, layerOf, log }) => {
      const layer = layerOf(['1.1.1.2'], 0, 100).setCollision([1, 2]);
      const ramp = {
        x: 0,
        y: 32,
        polygon: [
          [0, 0],
          [32, -32],
          [32, 0],
        ].map(([x, y]) => ({ x, y })),
      };
      layer.tileset[0].tileData = {
        1: { objectgroup: { objects: [ramp] } },
        2: { objectgroup: { objects: [{ x: 0, y: 20, width: 32, height: 12 }] } },
      };
      layer.getTileAt(2, 0).flipX = true;
      layer.getTileAt(4, 0).rotation = Math.PI / 2;
      const stone = sprite(200, 50, 4);
      add.collider(stone, layer);
      const shapeAt = (tiles, column) => tiles?.types[tiles.get(column, 0)];
      return () => log(stone.body.bottom, ...[0, 2, 4].map((column) => shapeAt(scene.carom?.world.layers[0], column)));
    };
    const [arcade, carom] = await playBoth(scene, '{ plugin: () => ({ tiledShapes: true }) }');
    expect(arcade.at(-1)[1]).toBe(100);
    expect(carom.at(-1)).toEqual([119, 120, { floor: [0, 32] }, { floor: [32, 0] }, { floor: [32, 0] }]);
  });

  test('a sprite walks over a hump, a line and a mound that were drawn in Tiled', async () => {
    const scene = ({ add, sprite, layerOf, log }) => {
      const layer = layerOf(['.1.2.3..', '00000000'], 0, 100).setCollision([0, 1, 2, 3]);
      const peak = [0, -12, 0].map((y, i) => ({ x: 16 * i, y }));
      const drawn = (object) => ({ objectgroup: { objects: [{ x: 0, y: 32, ...object }] } });
      layer.tileset[0].tileData = {
        1: drawn({ polygon: peak }),
        2: drawn({ polyline: peak }),
        3: drawn({ y: 28, width: 32, height: 32, ellipse: true }),
      };
      const walker = sprite(10, 127, 10).setVelocityX(120);
      add.collider(walker, layer);
      return () => log(walker.x, walker.body.bottom, walker.body.blocked.down);
    };
    const logged = (await play('carom', scene, '{ frames: 110, plugin: () => ({ tiledShapes: true }) }')).slice(2);
    const heightAt = (place) => 132 - logged.find(([, x]) => x >= place)[2];
    expect([48, 80, 112, 144, 176, 220].map(heightAt)).toEqual([12, 0, 12, 0, 4, 0]);
    expect(logged.every(([, , , grounded]) => grounded)).toBe(true);
  });

  test('configure lets a sprite walk up a step', async () => {
    const logged = await play('carom', ({ scene, add, sprite, wall, log }) => {
      const walkers = [0, 1].map(() => sprite(50, 180).setVelocityX(60));
      scene.carom.configure(walkers[1], { stepHeight: 6 });
      add.collider(walkers, [wall(100, 200, 200, 20), wall(150, 187, 100, 6)]);
      return () => log(...walkers.map(({ y }) => y));
    });
    expect(logged.at(-1)).toEqual([119, 180, 174]);
  });

  test('a 30 Hz screen plays at full speed from the start', async () => {
    const scene = ({ sprite, log }) => {
      const runner = sprite(0, 0).setVelocityX(100);
      return () => log(runner.x);
    };
    const [arcade, carom] = await playBoth(scene, '{ frames: 60, hertz: 30 }');
    expect(arcade.at(-1)[1]).toBeLessThan(120);
    expect(carom.at(-1)[1]).toBeCloseTo(195, -1);
  });
});

test('circles glance off each other, and keep their energy', async () => {
  const scene = ({ add, sprite, log }) => {
    const [cue, ball] = [sprite(100, 100).setVelocityX(200), sprite(200, 110)].map((each) =>
      each.setCircle(10).setBounce(1),
    );
    add.collider(cue, ball, () => log(...[cue, ball].flatMap(({ body }) => [body.velocity.x, body.velocity.y])));
  };
  expectAlike(await play('carom', scene, '{ gravity: 0 }'), [[24, 50, -86.6, 150, 86.6]], 0.5);
});

test('destroyed sprites and restarted scenes leave nothing behind', async () => {
  const logged = await play('carom', ({ scene, sprite, log, memoryUsage }) => {
    const { world } = scene.carom;
    log('worlds', window.lastWorld?.disposed ?? true, memoryUsage().used);
    window.lastWorld = world;
    const sprites = [0, 1, 2].map((i) => sprite(50 * i, 0));
    return (frame) => {
      if (frame % 10 === 3) sprites[0].destroy();
      if (frame % 10 === 5) log('bodies', world.entities.filter(({ data }) => data).length);
      if (frame % 10 === 9) scene.scene.restart();
    };
  });
  const lines = (name: string) => logged.filter((line) => line[1] === name).map((line) => line.slice(2));
  expect(lines('bodies')).toEqual(Array(12).fill([2]));
  expect(lines('worlds').slice(1)).toEqual(Array(11).fill([true, expect.any(Number)]));
  expect(lines('worlds').at(-1)).toEqual(lines('worlds')[1]);
});

test('past the groups that carom has, it warns', async () => {
  const crowded = play('carom', ({ add, sprite, wall }) => {
    for (let i = 0; i < 20; i++) add.collider(sprite(30 * i, 0), wall(30 * i, 100, 20, 20));
  });
  await expect(crowded).rejects.toThrow('Arcade separates the rest');
});

describe('the demo', () => {
  test('is ported by changing at most six lines', () => {
    const linesOf = (name: string) => readFileSync(join(project, 'demos/phaser', name), 'utf8').split('\n');
    const [before, after] = [linesOf('on-arcade.ts'), linesOf('on-carom.ts')];
    const changed = [
      ...after.filter((line) => !before.includes(line)),
      ...before.filter((line) => !after.includes(line)),
    ];
    expect(changed.length).toBeLessThanOrEqual(6);
    expect(['cavern.ts', 'level.ts', 'art.ts'].flatMap(linesOf).join('\n')).not.toMatch(/carom/i);
  });

  test('plays the same on both, up to the ramp', async () => {
    const route = [
      [45, 'right'],
      [60, 'jump'],
      [30, ''],
      [70, 'right'],
      [12, 'right jump'],
      [200, 'right'],
      [60, 'left'],
    ];
    const [arcade, carom] = [await playCavern('arcade', route), await playCavern('carom', route)];
    const rows = (frames) =>
      frames.map(({ x, y, gems, stings }, frame) => [frame, x, y, `${gems} gems, ${stings} stings`]);
    expect(arcade.at(-1).gems).toBeGreaterThan(2);
    expectAlike(rows(carom), rows(arcade), 0.05);
  });

  test('on carom, its stack stands and its bolts break every pane', async () => {
    const route = [[120, 'fire']];
    const [arcade, carom] = [
      await playCavern('arcade', route, [750, 290]),
      await playCavern('carom', route, [750, 290]),
    ];
    expect(carom.at(-1)).toMatchObject({ panes: 3, crateTop: 140 });
    expect(arcade.at(-1).panes).toBeLessThan(3);
    expect(arcade.at(-1).crateTop).toBeGreaterThan(141);
  });
});
