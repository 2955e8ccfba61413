import { fileURLToPath } from 'node:url';
import { expect } from './fixtures.js';

const POLICY = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'";

/** Opens a page of somebody else's, with one script tag and a strict policy. `server` is one that it may connect to. */
export async function embed(page, script: string, markup: string, { files = {}, server = '', query = '' } = {}) {
  const policy = server ? `${POLICY}; connect-src ${server} ${server.replace('http', 'ws')}` : POLICY;
  await page.route('**/{embed/**,favicon.ico}', (route) => {
    const file = new URL(route.request().url()).pathname.split('/embed/')[1];
    if (file === undefined) return route.fulfill({ body: '' });
    if (file in files) return route.fulfill({ body: files[file] });
    if (file) return route.fulfill({ path: fileURLToPath(new URL(`../../dist/${file}`, import.meta.url)) });
    const body = `<meta name="viewport" content="width=device-width"><script type="module" src="${script}"></script>${markup}`;
    return route.fulfill({ body, contentType: 'text/html', headers: { 'content-security-policy': policy } });
  });
  await page.goto(`embed/${query}`);
}

/** `waitForFunction` needs `eval`, which the policy forbids. */
export const until = (page, condition) => expect.poll(() => page.evaluate(condition)).toBeTruthy();
