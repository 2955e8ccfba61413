import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { init } from 'carom';
import type { Games } from 'carom/net';
import { HELP, readCommandLine } from './command-line.js';
import { type GameServer, serve } from './index.js';

async function main(): Promise<void> {
  const given = readCommandLine(process.argv.slice(2), process.env);
  if (!given) {
    console.log(HELP);
    return;
  }
  const { settings, game, stats } = given;
  const server = await serve({ ...settings, games: game === undefined ? undefined : await loadGame(game) });
  // A call that fails in the background must not end the matches.
  process.on('unhandledRejection', (error) => console.error('A background call failed:', error));
  // It comes when a parent that forked this process is gone.
  process.once('disconnect', () => void server.stop().then(() => process.exit(0)));
  if (stats > 0) setInterval(() => printStats(server), stats * 1000);
  console.log(`Game server listening on ${server.url}${settings.redisUrl ? ', sharing rooms through Redis' : ''}`);
}

async function loadGame(file: string): Promise<Games> {
  await init();
  const { default: game } = await import(pathToFileURL(resolve(file)).href);
  if (typeof game?.name === 'string' && typeof game.create === 'function') return { [game.name]: game };
  throw new Error(`${file} must export a matchGame(...) or a defineGame(...) as its default`);
}

function printStats({ load }: GameServer): void {
  const { user, system } = process.cpuUsage();
  const usage = { seconds: process.uptime(), userSeconds: user / 1e6, systemSeconds: system / 1e6 };
  console.log(JSON.stringify({ ...usage, memoryBytes: process.memoryUsage.rss(), ...load }));
}

main().catch((error: NodeJS.ErrnoException) => {
  const advice = error.code === 'EADDRINUSE' ? '. Choose another with --port' : '';
  console.error(`The game server could not start: ${error.message}${advice}`);
  process.exit(1);
});
