// Installs what is missing, builds, and serves the demos beside a game server. Arguments go to Vite.
import { fork, spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { writeManual } from './lib/manual/index.mjs';
import { buildPackage } from './lib/package.mjs';
import { progress, root } from './lib/shell.mjs';

/** @returns {Promise<string | undefined>} its URL. It exits when this process does. */
async function startGameServer() {
  progress('Starting the game server');
  const server = fork(join(root, 'dist/server/main.js'), ['--port', '0'], { stdio: ['ignore', 'pipe', 2, 'ipc'] });
  return new Promise((resolve) => {
    server.once('exit', () => resolve(undefined));
    createInterface({ input: server.stdout }).on('line', (line) => {
      console.log(line);
      const url = /listening on (\S+)/.exec(line)?.[1];
      if (url) resolve(url);
    });
  });
}

await buildPackage();
writeManual();
const serverUrl = await startGameServer();
if (!serverUrl) progress('The game server did not start, so the Online demo will run its own inside the page');

const args = ['node_modules/vite/bin/vite.js', '-c', 'demos/vite.config.ts', '--clearScreen', 'false'];
const env = { ...process.env, VITE_CAROM_SERVER: serverUrl };
const vite = spawn(process.execPath, [...args, ...process.argv.slice(2)], { cwd: root, env, stdio: 'inherit' });
for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => vite.kill());
const [status] = await once(vite, 'exit');
process.exit(status ?? 0);
