// Follows docs/launch.md: its packages, its files and its build command.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { project, runTool, writeFiles } from '../package/support/installed.js';
import { samplesOf } from '../package/support/samples.js';
import { lobbyOf } from '../server/support/players.js';
import { launch } from './support/example.js';
import { visitRoom } from './support/visit.js';

const guide = readFileSync(join(project, 'docs/launch.md'), 'utf8');
const wordsAfter = (start) => new RegExp(`^${start} (.*)`, 'm').exec(guide)[1].split(' ');
const packages = wordsAfter('npm install carom').map((name) => name.replace(/@[\d.]+$/, ''));
const { server } = await launch(packages, 'server.js', {}, (folder) => {
  writeFiles(folder, Object.fromEntries(samplesOf('docs/launch.md').map(({ file, code }) => [file, code])));
  return runTool('esbuild', wordsAfter('npx esbuild'), folder);
});

test('the guide ends in a room that a visitor plays in', async () => {
  await visitRoom(server, async () => (await lobbyOf(server).find('main')).playing);
  expect(await lobbyOf(server).list()).toMatchObject([{ name: 'Underdogs', game: 'football', players: 1 }]);
  expect(server.errors).toBe('');
});
