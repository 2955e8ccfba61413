import { fileURLToPath } from 'node:url';
import { expect, test } from './fixtures.js';

test.use({ deviceScaleFactor: 2 });

// A bare page with the built package, an unstyled canvas, and `pixel(x, y)`: the colour at a CSS position, as 0xRRGGBB.
const PAGE = `<link rel="icon" href="data:,"><canvas width="400" height="300"></canvas><script type="module">
  import * as carom from './index.js';
  import * as drawing from './draw.js';
  await carom.init();
  const canvas = document.querySelector('canvas');
  const pixel = (x, y) => {
    const ratio = canvas.width / canvas.clientWidth;
    const [red, green, blue] = canvas.getContext('2d').getImageData(x * ratio, y * ratio, 1, 1).data;
    return (red << 16) | (green << 8) | blue;
  };
  Object.assign(window, carom, drawing, { canvas, pixel });
</script>`;
const [BLACK, RED, GREEN, BLUE] = [0, 0xff0000, 0x00ff00, 0x0000ff];

test.beforeEach(async ({ page }) => {
  await page.route('**/package/**', (route) => {
    const file = route.request().url().split('/package/')[1];
    if (!file) return route.fulfill({ contentType: 'text/html', body: PAGE });
    return route.fulfill({ path: fileURLToPath(new URL(`../../dist/${file}`, import.meta.url)) });
  });
  await page.goto('package/');
  await page.waitForFunction(() => 'pixel' in window);
});

test('a canvas is sharpened without growing, and discs go where `positions` says', async ({ page }) => {
  const result = await page.evaluate(() => {
    const world = new DiscWorld();
    world.addDisc({ x: 50, y: 50, color: 0xff0000 });
    const theme = { background: 0 };
    draw(canvas, world, { theme });
    const own = pixel(50, 50);
    draw(canvas, world, { theme, positions: [200, 100] });
    return { size: [canvas.width, canvas.height, canvas.clientWidth], pixels: [own, pixel(50, 50), pixel(200, 100)] };
  });
  expect(result).toEqual({ size: [800, 600, 400], pixels: [RED, BLACK, RED] });
});

test('an arc is drawn on the side where it collides', async ({ page }) => {
  for (const curve of [90, -90, 180, 270, -270]) {
    const { hitY, atHit, mirrored } = await page.evaluate((curve) => {
      const world = new DiscWorld();
      world.addSegment({ v0: world.addVertex({ x: 160, y: 150 }), v1: world.addVertex({ x: 240, y: 150 }), curve });
      const discs = [-1, 1].map((vy) =>
        world.addDisc({ x: 200, y: 150 + 4 * vy, vy, radius: 3, damping: 1, bCoef: 0 }),
      );
      world.step(130);
      const stopped = discs.find((disc) => Math.abs(disc.vy) < 0.01);
      const hitY = stopped.y + 3 * Math.sign(stopped.y - 150);
      draw(canvas, world, { bodies: false, theme: { background: 0, wall: 0x00ff00 } });
      return { hitY, atHit: pixel(200, hitY), mirrored: pixel(200, 300 - hitY) };
    }, curve);
    expect([atHit, mirrored], `curve ${curve}, hit at ${hitY}`).toEqual([GREEN, BLACK]);
  }
});

test("a match is fitted, in its stadium's colours, and hides what is invisible", async ({ page }) => {
  const pixels = await page.evaluate(() => {
    const stadium = parseStadium(`{
      width: 200, height: 150, spawnDistance: 100, bg: { color: '102030' }, ballPhysics: { color: '00FF00' },
      vertexes: [{ x: -50, y: -100 }, { x: 50, y: -100 }, { x: -50, y: 100 }, { x: 50, y: 100 }],
      segments: [{ v0: 0, v1: 1, color: 'ABCDEF' }, { v0: 2, v1: 3, vis: false }],
    }`);
    const match = new Match(stadium);
    for (const team of ['red', 'blue']) match.addPlayer({ team });
    match.start();
    draw(canvas, match, { theme: { red: 0xff0000, blue: 0x0000ff } });
    const plain = [pixel(100, 150), pixel(200, 150), pixel(300, 150), pixel(200, 50), pixel(152, 250)];
    draw(canvas, match, { hiddenWalls: true });
    return [...plain, [152, 157].some((x) => pixel(x, 250) !== 0x102030)];
  });
  expect(pixels).toEqual([RED, GREEN, BLUE, 0xabcdef, 0x102030, true]);
});

test('hockey is a floor over the whole view, and on grass only the surround takes bg.color', async ({ page }) => {
  const pixels = await page.evaluate(() =>
    [
      { type: 'hockey' },
      { type: 'hockey', width: 100, height: 80, color: '000000' },
      { type: 'grass', width: 120, height: 80, color: 'ABCDEF' },
    ].map((bg) => {
      const theme = { floor: 0xff0000, ice: 0x0000ff, grass: 0x00ff00 };
      draw(canvas, new Match({ width: 200, height: 150, bg }), { theme });
      return [pixel(2, 2), pixel(170, 120)];
    }),
  );
  expect(pixels).toEqual([
    [RED, RED],
    [RED, BLUE],
    [0xabcdef, GREEN],
  ]);
});

test('tiles show their slopes, ceilings, boxes and one-way sides', async ({ page }) => {
  const pixels = await page.evaluate(() => {
    const world = new BoxWorld();
    const types = {
      2: { floor: [0, 80] },
      3: { ceiling: [80, 0] },
      4: { boxes: [{ x: 40, y: 0, w: 40, h: 80 }] },
      5: { oneWay: true },
    };
    world.addTileLayer({ columns: 5, rows: 1, tileWidth: 80, y: 100, tiles: [1, 2, 3, 4, 5], types });
    draw(canvas, world, { theme: { background: 0, tile: 0xff0000, oneWay: 0x0000ff } });
    const corners = [0, 80, 160, 240].map((x) => [pixel(x + 10, 110), pixel(x + 70, 170)]);
    return [...corners, [pixel(360, 101), pixel(360, 150) < 0x80]];
  });
  expect(pixels).toEqual([
    [RED, RED],
    [BLACK, RED],
    [RED, BLACK],
    [BLACK, RED],
    [BLUE, true],
  ]);
});

test('a 4,096 by 4,096 map is drawn whole or close up, with a bounded number of reads', async ({ page }) => {
  const result = await page.evaluate(() => {
    const world = new BoxWorld();
    const tiles = new Uint8Array(4096 * 4096).fill(1, 4096 * 2048);
    const layer = world.addTileLayer({ columns: 4096, rows: 4096, tileWidth: 16, tiles });
    let reads = 0;
    const get = layer.get.bind(layer);
    layer.get = (column, row) => (++reads ? get(column, row) : 0);
    const options = {
      camera: new Camera().measure(canvas).fit(boundsOf(world)),
      theme: { background: 0, tile: 0xff0000 },
    };
    draw(canvas, world, options);
    const whole = [pixel(200, 145), pixel(200, 155), pixel(20, 200)];
    options.camera.zoom = 1;
    layer.set(2048, 2050, 0);
    draw(canvas, world, options);
    return { whole, close: [pixel(208, 175), pixel(208, 190)], reads };
  });
  expect(result.whole).toEqual([BLACK, RED, BLACK]);
  expect(result.close).toEqual([RED, BLACK]);
  expect(result.reads).toBeLessThan(310_000);
});

test('a crowd of discs or boxes is drawn in its colours, without a path for each', async ({ page }) => {
  const results = await page.evaluate(() =>
    [new DiscWorld(), new BoxWorld()].map((world) => {
      for (let index = 0; index < 3000; index++) {
        const [x, y] = [6 * (index % 60), 6 * Math.floor(index / 60)];
        if (world instanceof DiscWorld) world.addDisc({ x: x + 2, y: y + 2, radius: 2 });
        else world.addEntity({ x, y, w: 4, h: 4 });
      }
      const context = canvas.getContext('2d');
      let paths = 0;
      context.beginPath = () => paths++;
      const color = (body) => ((body.entity ?? body).x < 180 ? 0xff0000 : 0x0000ff);
      draw(canvas, world, { theme: { background: 0 }, color });
      return [pixel(62, 62), pixel(65, 65), pixel(302, 290), pixel(380, 62), paths < 10];
    }),
  );
  expect(results).toEqual(Array(2).fill([RED, BLACK, BLUE, BLACK, true]));
});

test('hitboxes in a crowd have the places and colours that they have alone', async ({ page }) => {
  const [alone, crowded] = await page.evaluate(() => {
    const world = new BoxWorld();
    const gone = world.addEntity({ x: 10, y: 10, w: 20, h: 20 });
    const knight = world.addEntity({ x: 100, y: 10, w: 20, h: 20, flipX: true });
    world.addEntity({ x: 200, y: 10, w: 20, h: 20, mass: Infinity });
    knight.addHitbox('sword', 'solid', 0, 40, 0, 20, 20);
    knight.addHitbox('sheathed', 'solid', 0, -60, 0, 20, 20).enabled = false;
    gone.remove();
    const look = () => {
      const color = ({ name }) => (name === 'sword' ? 0x00ff00 : undefined);
      draw(canvas, world, { color, theme: { background: 0, body: 0xff0000, platform: 0x0000ff } });
      return [20, 50, 90, 110, 150, 210].map((x) => pixel(x, 20));
    };
    const first = look();
    for (let index = 0; index < 2000; index++) world.addEntity({ x: index / 5, y: 200, w: 0.1, h: 1 });
    return [first, look()];
  });
  expect(alone).toEqual([BLACK, GREEN, RED, BLACK, BLACK, BLUE]);
  expect(crowded).toEqual(alone);
});

test('each overlay marks its place only when asked, and drawing changes no state', async ({ page }) => {
  const results = await page.evaluate(() => {
    const boxes = new BoxWorld();
    boxes.addTileLayer({ columns: 2, rows: 1, tileWidth: 200, y: 200, tiles: [1, 1] });
    boxes.addEntity({ x: 100, y: 160, w: 40, h: 40, vx: 8, mode: 'probe', frame: { x: -20, y: -20, w: 80, h: 60 } });
    const discs = new DiscWorld();
    discs.addPlane({ normal: [0, -1], dist: -200 });
    discs.addDisc({ x: 100, y: 189, vy: 5, bCoef: 1, damping: 1 });
    draw(canvas, discs, { contacts: true });
    discs.step();
    const cases = [
      [boxes, 'touches', 130, 198],
      [boxes, 'contacts', 120, 192],
      [boxes, 'probes', 99, 159],
      [boxes, 'frames', 81, 140],
      [boxes, 'velocities', 170, 180],
      [discs, 'contacts', 100, 195],
      [discs, 'velocities', 100, 165],
    ];
    return cases.flatMap(([world, overlay, x, y]) => {
      const checksum = world.checksum();
      draw(canvas, world);
      const plain = pixel(x, y);
      draw(canvas, world, { [overlay]: true });
      return pixel(x, y) !== plain && world.checksum() === checksum ? [] : [`${overlay} at ${x}, ${y}`];
    });
  });
  expect(results).toEqual([]);
});

test('a flipped hitbox is drawn where the world finds it, and the context is left as it was', async ({ page }) => {
  const result = await page.evaluate(() => {
    const world = new BoxWorld();
    world.addEntity({ x: 200, y: 100, flipX: true }).addHitbox('sword', 'solid', 0, 20, 0, 40, 20);
    const context = canvas.getContext('2d');
    context.fillStyle = '#123456';
    context.translate(7, 9);
    draw(context, world, { theme: { background: 0, body: 0x00ff00 } });
    const found = [160, 240].map((x) => [world.queryPoint(x, 110).length, pixel(x, 110)]);
    return { found, state: [context.fillStyle, context.getTransform().e, canvas.width] };
  });
  expect(result).toEqual({
    found: [
      [1, GREEN],
      [0, BLACK],
    ],
    state: ['#123456', 7, 400],
  });
});

test('lost, empty and enormous discs do not stop the rest from being drawn', async ({ page }) => {
  const result = await page.evaluate(() => {
    const world = new DiscWorld();
    const lost = [0, 1].map((x) => world.addDisc({ x, invMass: 0 }));
    world.addDisc({ x: 200, y: 1e7 + 250, radius: 1e7, color: 0x0000ff, cMask: [] });
    world.addDisc({ x: 300, y: 50, radius: 0 });
    world.addDisc({ x: 100, y: 100, color: 0xff0000 });
    const vertex = world.addVertex({ x: 5, y: 5, cMask: [] });
    world.addSegment({ v0: vertex, v1: vertex, curve: 90 });
    world.step();
    draw(canvas, world, { velocities: true });
    return [Number.isNaN(lost[0].x), pixel(100, 100), pixel(200, 280), boundsOf(world).w];
  });
  expect(result).toEqual([true, RED, BLUE, 295]);
});

test('every shape is drawn where it collides, alone and in a crowd', async ({ page }) => {
  for (const crowd of [0, 1100]) {
    const { wrong, inside } = await page.evaluate((crowd) => {
      const world = new World();
      const mass = Infinity;
      const hook = [
        [0, 0],
        [70, 0],
        [70, 50],
        [50, 50],
        [50, 20],
        [0, 20],
      ];
      const turned = world.addEntity({ x: 150, y: 30, points: hook, angle: 0.5, flipX: true, mass });
      world.addEntity({ radius: 12, dx: 60, dy: 10, angle: 1, mass }).attach(turned, { x: -60, y: 40 });
      world.addEntity({ x: 300, y: 60, radius: 40 });
      world.addEntity({ x: 370, y: 130, radius: 14 });
      const types = {
        1: {
          polygons: [
            hook,
            [
              [60, 10],
              [10, 10],
              [60, 70],
            ],
          ],
        },
      };
      world.addTileLayer({ x: 20, y: 180, columns: 2, rows: 1, tileWidth: 80, tiles: [1, 1], types });
      for (let i = 0; i < crowd; i++)
        world.addEntity({ x: 200 + (i % 50) * 4, y: 210 + Math.floor(i / 50) * 4, radius: 1 });
      draw(canvas, world, { theme: { background: 0 } });
      const result = { wrong: [], inside: 0 };
      for (let y = 5; y < 280; y += 7) {
        for (let x = 5; x < (y < 200 ? 400 : 190); x += 7) {
          const covers = (dx, dy) => world.castRay(x + dx, y + dy, 0, 0) !== null;
          const isClear = world.castCircle(x, y, 2, 0, 0) === null;
          const isDeep = [-2, 0, 2].every((dx) => [-2, 0, 2].every((dy) => covers(dx, dy)));
          result.inside += isDeep;
          if (pixel(x, y) === 0 ? isDeep : isClear) result.wrong.push([x, y]);
        }
      }
      return result;
    }, crowd);
    expect(wrong).toEqual([]);
    expect(inside).toBeGreaterThan(150);
  }
});

test('a chain is a line, in a hitbox and in a tile', async ({ page }) => {
  const pixels = await page.evaluate(() => {
    const world = new World();
    const points = [
      [0, 0],
      [60, 0],
      [60, 60],
    ];
    world.addEntity({ x: 20, y: 20, points, open: true, mass: Infinity });
    world.addTileLayer({
      x: 120,
      y: 20,
      columns: 1,
      rows: 1,
      tileWidth: 60,
      tiles: [1],
      types: { 1: { chains: [points] } },
    });
    draw(canvas, world, { theme: { background: 0, platform: 0xff0000, tile: 0x00ff00 } });
    return [pixel(50, 20), pixel(65, 35), pixel(180, 50), pixel(165, 35)];
  });
  expect(pixels).toEqual([RED, BLACK, GREEN, BLACK]);
});

test("a World's joints run between their offsets, where `positions` says", async ({ page }) => {
  const pixels = await page.evaluate(() => {
    const world = new World();
    const [a, b] = [world.addEntity({ radius: 2 }), world.addEntity({ x: 9, radius: 2 })];
    world.addJoint({ a, b, offsetA: { y: 20 }, offsetB: { y: 20 } });
    world.addJoint({ a, b: { x: 50, y: 200 } });
    draw(canvas, world, { positions: [50, 50, 150, 50], theme: { background: 0, wall: 0x00ff00 } });
    return [pixel(100, 70), pixel(100, 50), pixel(50, 150)];
  });
  expect(pixels).toEqual([GREEN, BLACK, GREEN]);
});
