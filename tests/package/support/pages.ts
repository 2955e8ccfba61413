import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { type Browser, chromium } from '@playwright/test';
import express from 'express';
import { needChromium } from '../../../scripts/lib/test-programs.mjs';

export async function launchChromium(): Promise<Browser> {
  await needChromium();
  // Only WebGL goes through the emulated graphics card, which is slow.
  const args = ['--disable-gpu', '--enable-unsafe-swiftshader'];
  return chromium.launch({ executablePath: process.env.CAROM_CHROMIUM, args });
}

/** Serves the folders on loopback, with these headers. */
export async function serve(folders: string[], headers: Record<string, string> = {}) {
  const app = express();
  app.get('/favicon.ico', (_, response) => response.end());
  for (const folder of folders) app.use(express.static(folder, { setHeaders: (response) => response.set(headers) }));
  const server = app.listen(0, '127.0.0.1');
  await once(server, 'listening');
  const close = () => {
    server.closeAllConnections();
    server.close();
  };
  return { app, url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`, close };
}

export const pageWith = (script: string) =>
  `<!doctype html><link rel="icon" href="/favicon.ico"><canvas></canvas><script type="module" src="${script}"></script>`;

/** The line with which a page's script says that it ran to its end. */
export const FINISH = `\n;console.log('finished');`;

/** Opens a page until it has finished and drawn a few frames. Throws on any error in it. */
export async function visit(browser: Browser, url: string): Promise<{ printed: string[]; requested: string[] }> {
  const page = await browser.newPage();
  const [printed, requested, errors]: string[][] = [[], [], []];
  try {
    page.on('request', (request) => requested.push(request.url()));
    await new Promise<void>((resolve, reject) => {
      const fail = (message: string) => {
        errors.push(message);
        resolve();
      };
      page.on('pageerror', (error) => fail(error.stack || String(error)));
      page.on('console', (message) => {
        if (message.type() === 'error') fail(`${message.text()} (${message.location().url})`);
        else if (message.text() === 'finished') resolve();
        else if (message.type() === 'log') printed.push(message.text());
      });
      page.goto(url).catch(reject);
    });
    for (let frame = 0; frame < 5 && errors.length === 0; frame++) {
      await page.evaluate(() => new Promise(requestAnimationFrame));
    }
    if (errors.length > 0) throw new Error(errors.join('\n'));
    return { printed, requested };
  } finally {
    await page.close();
  }
}
