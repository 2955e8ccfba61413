import { join } from 'node:path';
import { dialPeer, keepTime, overDataChannel } from 'carom/net';
import { build } from 'esbuild';
import express from 'express';
import { afterAll, beforeAll, expect, onTestFinished, test, vi } from 'vitest';
import { pageWith, serve } from '../../package/support/pages.js';
import { LOOPBACK_PERMISSIONS, launchForPeers, loopbackOnly } from './support/peers.js';

let browser: Awaited<ReturnType<typeof launchForPeers>>;
let site: Awaited<ReturnType<typeof serve>>;

beforeAll(async () => {
  const contents = `
    import { init } from 'carom';
    import * as net from 'carom/net';
    import { trackGame } from './games.js';
    Object.assign(window, { net, game: trackGame(), ready: init() });`;
  const stdin = { contents, resolveDir: join(import.meta.dirname, 'support') };
  const { outputFiles } = await build({ stdin, bundle: true, format: 'esm', write: false, tsconfigRaw: {} });
  [browser, site] = await Promise.all([launchForPeers(), serve([])]);
  site.app.get('/peer.js', (_, response) => response.type('js').send(outputFiles[0].text));
  site.app.get('/', (_, response) => response.send(pageWith('peer.js')));
});

afterAll(async () => {
  await browser?.close();
  site?.close();
});

async function openPage(path = '/') {
  const page = await browser.newPage({ permissions: LOOPBACK_PERMISSIONS });
  onTestFinished(() => page.close());
  await page.goto(site.url + path);
  await page.evaluate(() => ready.then(() => {}));
  return page;
}

/** A host, and a guest whose `signal` carries an offer to it and the answer back, each through `carry`. */
async function hostAndGuest(carry = loopbackOnly) {
  const [host, guest] = [await openPage(), await openPage()];
  await host.evaluate(() => {
    Object.assign(window, { server: new net.NetServer(game), transports: [], heard: [] });
    for (const type of ['join', 'drop', 'rejoin', 'leave', 'desync']) server.on(type, () => heard.push(type));
    net.keepTime(() => server.update());
  });
  const answer = (offer) =>
    new Promise((reply, fail) => {
      net.answerPeer(offer, reply).then((transport) => {
        transports.push(transport);
        server.accept(transport);
      }, fail);
    });
  await guest.exposeFunction('signal', async (offer) => carry(await host.evaluate(answer, carry(offer))));
  return { host, guest };
}

async function play(guest) {
  await guest.evaluate(async () => {
    const dial = () => net.dialPeer(signal);
    window.client = new net.NetClient(game, await dial(), { reconnect: dial });
    client.setInput(10);
    net.keepTime(() => client.update());
  });
  await guest.waitForFunction(() => client.status === 'playing' && client.state.laps >= 2);
}

test('a guest joins with a snapshot of many packets, plays, comes back from a cut and says goodbye', async () => {
  const { host, guest } = await hostAndGuest();
  await host.evaluate(() => Object.assign(server.session.sim, { ballast: 'x'.repeat(50_000) }) && null);
  await play(guest);
  expect(await guest.evaluate(() => client.sim.ballast.length)).toBe(50_000);
  expect(await host.evaluate(() => transports[0].reliable)).toBe(false);
  await host.evaluate(() => transports[0].close());
  await host.waitForFunction(() => heard.includes('rejoin'));
  await guest.waitForFunction(() => client.status === 'playing');
  await guest.evaluate(() => client.close());
  await host.waitForFunction(() => heard.includes('leave'), null, { timeout: 20_000 });
  expect(await host.evaluate(() => heard)).toEqual(['join', 'drop', 'rejoin', 'leave']);
});

test('descriptions that were pasted into a form still connect', async () => {
  const { host, guest } = await hostAndGuest((text) => `  ${loopbackOnly(text).replaceAll('\r', '').trim()}`);
  await play(guest);
  expect(await host.evaluate(() => heard)).toEqual(['join']);
});

test('an attempt that cannot succeed says why, asks no server, and leaves no connection open', async () => {
  const { guest } = await hostAndGuest((text) => text.replace(/^a=candidate:.*\r\n/gm, ''));
  const { failures, connections } = await guest.evaluate(async () => {
    const made = [];
    window.RTCPeerConnection = class extends RTCPeerConnection {
      constructor(configuration) {
        super(configuration);
        made.push(this);
      }
    };
    const abort = new AbortController();
    const attempts = [
      net.dialPeer(signal, { timeout: 50 }),
      net.dialPeer(() => 'hello'),
      net.dialPeer(() => Promise.reject(new Error('no such room'))),
      net.dialPeer(() => new Promise(() => abort.abort(new Error('cancelled'))), { signal: abort.signal }),
      net.answerPeer(undefined, () => {}),
    ];
    const servers = made.map((connection) => connection.getConfiguration().iceServers);
    const failures = await Promise.all(attempts.map((attempt) => attempt.catch((error) => error.message)));
    return { failures, connections: made.map((connection, i) => [connection.signalingState, servers[i]]) };
  });
  expect(failures).toEqual([
    expect.stringMatching(/cannot be reached.*STUN or TURN/),
    expect.stringContaining('not a WebRTC answer'),
    'no such room',
    'cancelled',
    'offer must be a string, not undefined',
  ]);
  expect(connections).toEqual(Array(5).fill(['closed', []]));
});

test("a channel of one's own is reliable if it was made so, and keeps what came before anyone listened", () => {
  const settings = { readyState: 'open', ordered: true, maxRetransmits: null, maxPacketLifeTime: null };
  const channel = Object.assign(new EventTarget(), settings);
  const transport = overDataChannel(channel);
  channel.dispatchEvent(new MessageEvent('message', { data: Uint8Array.of(7).buffer }));
  const [receive, closed] = [vi.fn(), vi.fn()];
  transport.listen(receive, closed);
  channel.dispatchEvent(new Event('close'));
  expect([transport.reliable, receive.mock.calls, closed.mock.calls]).toEqual([true, [[Uint8Array.of(7)]], [[]]]);
  expect(overDataChannel(Object.assign(channel, { maxRetransmits: 0 })).reliable).toBe(false);
  expect(() => overDataChannel({ readyState: 'connecting' })).toThrow('an open RTCDataChannel, not "connecting"');
});

test('Node is told that it has no WebRTC', async () => {
  await expect(dialPeer(() => '')).rejects.toThrow('no WebRTC here');
});

test("a host takes its steps in a hidden tab, between the rare calls of the page's own timer", async () => {
  const script = `
    await ready;
    while (!document.hidden) await new Promise((resolve) => setTimeout(resolve, 20));
    const server = new net.NetServer(game);
    let updates = 0;
    net.keepTime(() => server.update(updates++));
    // Until the browser has begun to hold timers back.
    for (let waited = 0, before; waited < 900; ) {
      before = { time: performance.now(), updates, tick: server.session.tick };
      await new Promise((resolve) => setTimeout(resolve, 10));
      waited = performance.now() - before.time;
      window.seen = { hidden: document.hidden, updates: updates - before.updates, steps: server.session.tick - before.tick };
    }
    await fetch('/seen', { method: 'POST', body: JSON.stringify(seen) });`;
  site.app.get('/hidden', (_, response) =>
    response.send(`${pageWith('peer.js')}<script type="module">${script}</script>`),
  );
  const seen = new Promise((resolve) => {
    site.app.post('/seen', express.text(), (request, response) => resolve(JSON.parse(request.body), response.end()));
  });
  // A page of Playwright's own is never hidden.
  const session = await browser.newBrowserCDPSession();
  await session.send('Target.createTarget', { url: `${site.url}/hidden` });
  await session.send('Target.createTarget', { url: 'about:blank' });
  const { hidden, updates, steps } = await seen;
  expect(hidden).toBe(true);
  expect(updates).toBeGreaterThan(2);
  expect(steps).toBeGreaterThan(30);
});

test('a page whose policy forbids the worker is warned, and still gets its calls', async () => {
  site.app.get('/strict', (_, response) =>
    response.set('Content-Security-Policy', "worker-src 'none'").send(pageWith('peer.js')),
  );
  const page = await openPage('/strict');
  const warned = page.waitForEvent('console', (message) => message.text().includes('worker-src blob:'));
  await page.evaluate(() => new Promise((resolve) => net.keepTime(resolve)));
  expect((await warned).type()).toBe('warning');
});

test('keepTime holds its rate, outlives an update that throws, and stops from inside one', () => {
  vi.useFakeTimers();
  onTestFinished(() => vi.useRealTimers());
  let calls = 0;
  const stop = keepTime(() => {
    if (++calls === 1) throw new Error('once');
    if (calls === 100) stop();
  });
  expect(() => vi.advanceTimersByTime(17)).toThrow('once');
  vi.advanceTimersByTime(990);
  expect(calls).toBe(60);
  vi.advanceTimersByTime(5000);
  expect(calls).toBe(100);
  expect(() => keepTime(() => {}, { rate: 0 })).toThrow('rate must be a number from 1 to 240');
});
