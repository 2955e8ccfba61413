import { rmSync } from 'node:fs';
import { join } from 'node:path';
import express from 'express';
import { expect, onTestFinished, test } from 'vitest';
import { OPEN_GOAL } from '../browser/open-goal.js';
import { emptyProject, project, writeFiles } from '../package/support/installed.js';
import { serve } from '../package/support/pages.js';
import { startServer } from '../server/support/processes.mjs';
import { withFirefox } from './firefox.js';

/** Runs in the page: one element hosts, and the other joins from the list, scores with the keys, and reads the result. */
async function play(stadium) {
  const [host, guest] = document.querySelectorAll('carom-room');
  const faults = [];
  addEventListener('error', ({ message }) => faults.push(message));
  const when = async (look) => {
    for (const end = Date.now() + 60_000; Date.now() < end; await new Promise(requestAnimationFrame)) {
      if (look()) return look();
    }
    throw new Error(`never: ${look}; ${faults}`);
  };
  const shown = (room, selector) => [...room.shadowRoot.querySelectorAll(selector)].filter((each) => each.offsetWidth);
  const press = async (room, text) =>
    (await when(() => shown(room, 'button:enabled').find((each) => each.textContent === text))).click();

  await press(host, 'Create room');
  await press(host, 'Join blue');
  await host.open(new File([stadium], 'open.hbs'));
  host.client.command({ type: 'limits', scoreLimit: 1, timeLimit: 0 });
  await press(guest, 'Join');
  await press(guest, 'Join red');
  for (const { client } of [host, guest]) client.on('desync', () => faults.push('desync'));
  await when(() => host.client.summary.members[1]?.team === 'red');
  await press(host, 'Start');
  await when(() => guest.client.summary.phase === 'kickoff');
  const [frame] = shown(guest, '.frame');
  for (const code of ['ArrowRight', 'Space']) frame.dispatchEvent(new KeyboardEvent('keydown', { code }));
  const result = (room) => shown(room, '[exportparts]')[0].shadowRoot.querySelector('.result').textContent;
  return { results: [await when(() => result(host)), await when(() => result(guest))], faults };
}

test('a room is played to its result in Firefox', async ({ skip }) => {
  skip(!process.env.CAROM_FIREFOX, 'Firefox is missing: npm test installs it');
  const [folder, server] = [emptyProject(), await startServer()];
  const site = await serve([folder, join(project, 'dist')]);
  onTestFinished(async () => {
    site.close();
    await server.stop();
    rmSync(folder, { recursive: true, maxRetries: 10 });
  });
  const tag = (name) => `<carom-room id="${name}" server="${server.url}" name="${name}" invite-param=""></carom-room>`;
  writeFiles(folder, {
    'index.html': `<!doctype html><meta charset="utf-8">${tag('Host')}${tag('Guest')}<script type="module">
      import './carom-room.js';
      const body = JSON.stringify(await (${play})(${JSON.stringify(OPEN_GOAL)}).catch(String));
      await fetch('/result', { method: 'POST', body });</script>`,
  });
  const posted = new Promise((resolve) => {
    site.app.post('/result', express.text(), ({ body }, response) => response.end(() => resolve(JSON.parse(body))));
  });
  const result = expect.stringMatching(/^Red wins1–0Guest 0:0\d$/);
  expect(await withFirefox(`${site.url}/`, folder, posted)).toEqual({ results: [result, result], faults: [] });
});
