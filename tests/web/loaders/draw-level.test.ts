import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { launchChromium, serve } from '../../package/support/pages.js';
import { D, H, layer, objects, tileset, tmx, V } from './maps.js';
import { project, sample } from './support.js';

let [browser, site, page] = [];

beforeAll(async () => {
  [browser, site] = await Promise.all([launchChromium(), serve([join(project, 'dist'), sample('')])]);
  const script = `import * as tiled from './tiled.js'; import * as ldtk from './ldtk.js'; Object.assign(window, tiled, ldtk);`;
  site.app.get('/', (_, response) => response.send(`<!doctype html><script type="module">${script}</script>`));
  page = await browser.newPage();
  await page.goto(site.url);
});

afterAll(async () => {
  await browser?.close();
  site?.close();
});

/** Draws a map whose picture has the 2 px tiles "rg/b." and "gg/gg", and spells the canvas's first two rows. */
function picture(body, options = {}) {
  const map = tmx(body, { size: 2, columns: 2 });
  return page.evaluate(
    async ([map, options]) => {
      const art = new OffscreenCanvas(4, 2).getContext('2d');
      for (const [color, ...box] of [
        ['#f00', 0, 0, 1, 1],
        ['#0f0', 1, 0, 3, 1],
        ['#00f', 0, 1, 1, 1],
        ['#0f0', 2, 1, 2, 1],
      ]) {
        art.fillStyle = color;
        art.fillRect(...box);
      }
      const context = new OffscreenCanvas(4, 2).getContext('2d');
      context.imageSmoothingEnabled = false;
      drawLevel(context, await parseTiled(map), new Map([['set.png', art.canvas]]), options);
      const pixels = new Uint32Array(context.getImageData(0, 0, 4, 2).data.buffer);
      const letters = [...pixels]
        .map((pixel) => ({ 255: 'r', 65280: 'g', 16711680: 'b' })[pixel & 0xffffff] ?? '.')
        .join('');
      return `${letters.slice(0, 4)}/${letters.slice(4)}`;
    },
    [map, options],
  );
}

const set = (tiles = '') => tileset(tiles, { w: 2, h: 2 });

test.each([
  [0, 'rg../b...'],
  [H, 'gr../.b..'],
  [V, 'b.../rg..'],
  [D, 'rb../g...'],
  [D + H, 'br../.g..'],
])('a tile with the flips %i is drawn as %s', async (bits, expected) => {
  expect(await picture(set() + layer('L', [bits + 1, 0]))).toBe(expected);
});

test('a tile object is turned about its anchor', async () => {
  expect(await picture(set() + objects('O', '<object gid="1" x="2" y="0" width="2" height="2" rotation="90"/>'))).toBe(
    '..br/...g',
  );
});

test('an animated tile shows the frame for the time', async () => {
  const body =
    set(
      '<tile id="0"><animation><frame tileid="0" duration="100"/><frame tileid="1" duration="100"/></animation></tile>',
    ) + layer('L', [1, 0]);
  expect([await picture(body, { time: 150 }), await picture(body, { time: 250 })]).toEqual(['gg../gg..', 'rg../b...']);
});

test('a hidden layer is left out, and a distant one follows the view', async () => {
  expect(await picture(set() + layer('L', [1, 2]).replace('<layer', '<layer visible="0"'))).toBe('..../....');
  const distant = set() + layer('L', [1, 0]).replace('<layer', '<layer parallaxx="0"');
  expect(await picture(distant, { view: { x: 0, y: 0, w: 4, h: 2 } })).toBe('..rg/..b.');
});

test('a page loads levels and their pictures by relative paths', async () => {
  const colours = await page.evaluate(async () => {
    const levels = [await loadTiled('cave.tmx'), (await loadLdtk('cave.ldtk')).levels[0]];
    return Promise.all(
      levels.map(async (level) => {
        const context = new OffscreenCanvas(level.w, level.h).getContext('2d');
        drawLevel(context, level, await loadImages(level));
        return [...context.getImageData(4, level.h - 4, 1, 1).data];
      }),
    );
  });
  expect(colours).toEqual([
    [90, 80, 70, 255],
    [90, 80, 70, 255],
  ]);
});

test('an SVG picture loads, and a missing one is left out', async () => {
  const map = tmx(['a.svg', 'b.png'].map((name) => `<imagelayer><image source="${name}"/></imagelayer>`).join(''));
  const files = { 'a.svg': '<svg xmlns="http://www.w3.org/2000/svg" width="7" height="5"/>' };
  const loaded = await page.evaluate(
    async ([map, files]) => {
      const images = await loadImages(await parseTiled(map), { read: readerOf(files) });
      return [...images].map(([path, image]) => [path, image.width]);
    },
    [map, files],
  );
  expect(loaded).toEqual([['a.svg', 7]]);
});

test('a tint is multiplied in', async () => {
  expect(await picture(set() + layer('L', [1, 2]).replace('<layer', '<layer tintcolor="#ff00ff"'))).toBe('r.../b...');
});

test("a tileset that gives no columns and no width goes by its picture's", async () => {
  expect(await picture(set().replace('columns="4"', '') + layer('L', [2, 1]))).toBe('ggrg/ggb.');
});

test('a repeating sprite is not stretched, and a scaled layer is', async () => {
  const drawn = await page.evaluate(
    async (map) => {
      const level = await parseTiled(map);
      const calls = [];
      const context = new OffscreenCanvas(4, 2).getContext('2d');
      context.drawImage = (_, fromX, _y, width, _h, x, _top, w) => {
        const { a, e } = context.getTransform();
        calls.push([fromX, width, Math.round(a * x + e), Math.round(a * w)]);
      };
      const images = new Map([['set.png', context.canvas]]);
      const [cell] = cellsOf(level.layers[0]);
      drawSprite(context, { ...cell, w: 30, borders: [0, 4, 0, 2] }, images);
      drawLevel(
        context,
        { ...level, parallaxOrigin: { x: 8, y: 8 }, layers: [{ ...level.layers[0], scale: 0.5 }] },
        images,
      );
      return calls;
    },
    tmx(tileset() + layer('L', [1])),
  );
  expect(drawn).toEqual([
    [0, 2, 0, 2],
    [2, 10, 2, 10],
    [2, 10, 12, 10],
    [2, 4, 22, 4],
    [12, 4, 26, 4],
    [0, 16, 4, 8],
  ]);
});

test("a picture's transparent colour is taken out, and one that is missing or damaged is named as such", async () => {
  const map = tmx(
    ['a', 'b', 'c'].map((name) => `<imagelayer><image source="${name}.png" trans="ff00ff"/></imagelayer>`).join(''),
  );
  const found = await page.evaluate(async (map) => {
    const context = new OffscreenCanvas(2, 1).getContext('2d');
    context.putImageData(new ImageData(Uint8ClampedArray.of(255, 0, 255, 255, 255, 0, 254, 255), 2), 0, 0);
    const read = readerOf({ 'a.png': await context.canvas.convertToBlob(), 'b.png': 'text' });
    const faults = [];
    const onFault = ({ image, cause }) => faults.push(`${image.written} ${cause}`);
    const images = await loadImages(await parseTiled(map), { read, onFault });
    context.clearRect(0, 0, 2, 1);
    context.drawImage(images.get('a.png'), 0, 0);
    return [[...context.getImageData(0, 0, 2, 1).data], faults];
  }, map);
  expect(found).toEqual([
    [0, 0, 0, 0, 255, 0, 254, 255],
    ['b.png damaged', 'c.png missing'],
  ]);
});
