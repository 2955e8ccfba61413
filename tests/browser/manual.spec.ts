import { cpSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { LinkChecker } from 'linkinator';
import { createServer } from 'vite';
import { MANUAL_FOLDER, writeManual } from '../../scripts/lib/manual/index.mjs';
import { root } from '../../scripts/lib/shell.mjs';
import { expect, test } from './fixtures.js';
import { outDir } from './serve-site.js';

const read = (path: string) => readFileSync(join(root, path), 'utf8');
const manualPages = readdirSync(join(root, 'docs')).filter((name) => name.endsWith('.md'));
const { exports } = JSON.parse(read('package.json'));
const entryPoints = Object.keys(exports).flatMap((name) => (exports[name].types ? `carom${name.slice(1)}` : []));

// Here rather than in the global set-up, so that the other tests need not wait for it.
test.beforeAll(() => {
  writeManual();
  cpSync(join(root, MANUAL_FOLDER), outDir, { recursive: true });
});

/** Follows every link within the site, also those that scripts add to the home page and to a demo. */
async function checkLinks(page: Page, site: string) {
  const starts = new Set([site]);
  for (const path of ['', 'football/']) {
    await page.goto(site + path);
    await page.locator('#core').waitFor();
    const links = await page.locator('a[href]').evaluateAll((all) => all.map(({ href }) => href.split('#')[0]));
    for (const link of links) starts.add(link);
  }
  await page.goto('about:blank');
  const { links } = await new LinkChecker().check({
    path: [...starts],
    recurse: true,
    concurrency: 8,
    linksToSkip: async (link) => new URL(link).origin !== new URL(site).origin || link.includes('/@vite/'),
  });
  const local = links.filter(({ state }) => state !== 'SKIPPED');
  const broken = local.filter(({ state, url }) => state === 'BROKEN' || !url.startsWith(site));
  expect(broken.map(({ parent, url }) => `${parent} -> ${url}`)).toEqual([]);
  const expected = [
    ...manualPages.map((name) => `manual/${name.replace(/md$/, 'html')}`),
    'api/functions/carom.init.html',
  ];
  expect(local.map(({ url }) => url.slice(site.length))).toEqual(expect.arrayContaining(expected));
}

test('every link works in the static site, under a sub-path', ({ page, baseURL }) => checkLinks(page, baseURL));

test('every link works under the server of `npm start`', async ({ page }) => {
  const configFile = join(root, 'demos/vite.config.ts');
  const server = await createServer({
    configFile,
    logLevel: 'error',
    server: { host: '127.0.0.1', port: 0, watch: null },
  });
  try {
    await server.listen();
    const [site] = server.resolvedUrls.local;
    await checkLinks(page, site);
    await page.goto(`${site}playground/`);
    await expect(page.locator('#screen')).toHaveAttribute('data-state', 'running');
  } finally {
    await server.close();
  }
});

// The crawler misses an anchor whose page it has already been through.
test('every anchor that a link names is on its page', () => {
  const names = readdirSync(join(root, MANUAL_FOLDER), { recursive: true, encoding: 'utf8' });
  const paths = names.filter((name) => name.endsWith('.html')).map((name) => name.replaceAll('\\', '/'));
  const texts = new Map(paths.map((path) => [`/${path}`, read(join(MANUAL_FOLDER, path))]));
  texts.set('/', read('demos/index.html'));
  const links = [...texts].flatMap(([from, text]) =>
    [...text.matchAll(/<a [^>]*?href="([^":]*#[^"]+)"/g)].map(([, href]) => ({
      from,
      to: new URL(href, `file://${from}`),
    })),
  );
  expect(links.length).toBeGreaterThan(paths.length);
  const broken = links.filter(
    ({ to }) => !texts.get(to.pathname)?.includes(` id="${decodeURIComponent(to.hash.slice(1))}"`),
  );
  expect(broken.map(({ from, to }) => `${from} -> ${to.pathname}${to.hash}`)).toEqual([]);
});

test('a search finds a section of the manual, and a call', async ({ page }) => {
  await page.goto('./');
  await page.getByRole('link', { name: 'Manual', exact: true }).click();
  for (const [words, title, address] of [
    ['probe mode', 'Probe mode', /sub-path\/manual\/box[\w-]+\.html#probe-mode$/],
    ['dampingPerStep', 'dampingPerStep', /sub-path\/api\/functions\/carom_loop\.dampingPerStep\.html$/],
  ] as const) {
    await page.getByRole('button', { name: 'Search' }).click();
    await page.getByRole('searchbox').fill(words);
    await page.getByRole('dialog').getByRole('link', { name: title }).first().click();
    await expect(page).toHaveURL(address);
  }
});

test('the reference opens on every entry point, and an example runs in the playground', async ({ page }) => {
  await page.goto('api/');
  await expect(page.locator('article h2')).toHaveText(entryPoints);
  await page.locator('article').getByRole('link', { name: 'DiscWorld', exact: true }).click();
  await page.locator('.tsd-member:has(#addjoint)').getByRole('button', { name: 'Run' }).click();
  await expect(page.locator('#output p')).toHaveText('100');
});

test("the home page has the install line, the chart, and the README's size and comparison", async ({ page }) => {
  await page.goto('./');
  await expect(page.locator('.install code')).toHaveText('npm install carom');
  const size = /^\| download, gzipped \| (\d+)/m.exec(read('README.md'))[1];
  await expect(page.locator('.size')).toContainText(`${size} KB`);
  await expect(page.getByRole('columnheader', { name: 'Phaser Box2D' })).toBeVisible();
  await expect.poll(() => page.locator('.chart img').evaluate((image) => image.naturalWidth)).toBeGreaterThan(0);
  await page.getByRole('link', { name: 'Edit it in the playground' }).click();
  await expect(page.locator('#screen')).toHaveAttribute('data-state', 'running');
});

test.describe('on a phone', () => {
  test.use({ viewport: { width: 375, height: 667 }, hasTouch: true, isMobile: true });

  test('pages fit, and the menu opens', async ({ page }) => {
    for (const path of ['./', 'api/', 'api/classes/carom.Match.html', 'manual/performance.html', 'manual/']) {
      await page.goto(path);
      expect(await page.evaluate(() => document.documentElement.scrollWidth), path).toBe(375);
    }
    await page.getByRole('button', { name: 'Pages' }).tap();
    await page.locator('.menu').getByRole('link', { name: 'Tutorial' }).tap();
    await expect(page).toHaveURL(/tutorial\.html$/);
  });
});
