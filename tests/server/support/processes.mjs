// Starts game servers and Redis as child processes, on free ports of the loopback address.
import { fork, spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';

const MAIN = fileURLToPath(new URL('../../../dist/server/main.js', import.meta.url));

/** Colyseus needs Node 22, which `npm test` finds or installs. */
export const serverNode = () => process.env.CAROM_SERVER_NODE ?? process.execPath;

/** @param {import('node:child_process').ChildProcess} child @param {RegExp} ready */
async function watch(child, ready) {
  const lines = createInterface({ input: child.stdout });
  const started = {
    child,
    lines,
    errors: '',
    /** @param {NodeJS.Signals} signal */
    async stop(signal = 'SIGKILL') {
      if (child.exitCode === null && child.signalCode === null && child.kill(signal)) await once(child, 'exit');
    },
  };
  child.stderr.on('data', (text) => {
    started.errors += text;
  });
  const match = await new Promise((resolve, reject) => {
    lines.on('line', (line) => ready.test(line) && resolve(ready.exec(line)));
    child.on('error', reject).on('close', (code) => reject(new Error(`exited with ${code}: ${started.errors}`)));
  });
  return Object.assign(started, { match });
}

/**
 * Resolves once the server listens. `url` is its address, and `stop` ends it.
 * @param {string[]} options of its command line
 */
export async function startServer(options = [], { execArgv = [], variables = {}, main = MAIN, cwd = undefined } = {}) {
  const inherited = Object.entries(process.env).filter(([name]) => !name.startsWith('CAROM_'));
  const env = { ...Object.fromEntries(inherited), ...variables };
  const server = await watch(
    fork(main, ['--port', '0', ...options], { silent: true, execPath: serverNode(), execArgv, env, cwd }),
    /listening on (http:[^ ,]+)/,
  );
  return Object.assign(server, { url: server.match[1] });
}

export async function freePort() {
  const listener = createServer().listen(0, '127.0.0.1');
  await once(listener, 'listening');
  const { port } = listener.address();
  await once(listener.close(), 'close');
  return port;
}

/** A real Redis that stores nothing: the program in CAROM_REDIS, or redis-server on the PATH. */
export async function startRedis(port = undefined) {
  port ??= await freePort();
  const options = ['--port', String(port), '--bind', '127.0.0.1', '--save', '', '--appendonly', 'no'];
  const child = spawn(process.env.CAROM_REDIS ?? 'redis-server', options, { cwd: tmpdir() });
  return Object.assign(await watch(child, /Ready to accept connections/), { url: `redis://127.0.0.1:${port}` });
}
