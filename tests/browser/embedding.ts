import { fileURLToPath } from 'node:url';
import { serve } from '../package/support/pages.js';
import { expect } from './fixtures.js';

const POLICY = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'";

/** Opens a page of somebody else's, with one script tag and a strict policy. `server` is one that it may connect to. */
export async function embed(page, script: string, markup: string, { files = {}, server = '', query = '' } = {}) {
  const policy = server ? `${POLICY}; connect-src ${server} ${server.replace('http', 'ws')}` : POLICY;
  const site = await serve([fileURLToPath(new URL('../../dist', import.meta.url))]);
  page.on('close', site.close);
  const head = `<meta name="viewport" content="width=device-width"><script type="module" src="${script}"></script>`;
  for (const [name, body] of Object.entries({ ...files, '': head + markup })) {
    site.app.get(`/${name}`, (_, response) => response.set('content-security-policy', policy).send(body));
  }
  await page.goto(`${site.url}/${query}`);
}

/** `waitForFunction` needs `eval`, which the policy forbids. */
export const until = (page, condition) => expect.poll(() => page.evaluate(condition)).toBeTruthy();
