import { expect, onTestFinished } from 'vitest';
import { launchChromium } from '../../package/support/pages.js';
import { until } from '../../server/support/players.js';

/** Pat enters by the server's own page, which has a `<carom-room>`, until `isIn` holds and the script has greeted them. */
export async function visitRoom(server, isIn) {
  const browser = await launchChromium();
  onTestFinished(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 900, height: 560 } });
  page.setDefaultTimeout(90_000);
  const errors = [];
  page.on('pageerror', (error) => errors.push(error.message));
  await page.goto(server.url);
  await page.getByLabel('Your name').fill('Pat');
  await page.keyboard.press('Enter');
  await until(isIn);
  await page.getByText('Welcome, Pat').first().waitFor();
  expect(errors).toEqual([]);
}
