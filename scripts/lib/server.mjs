// Makes dist/server. Colyseus stays outside it, and so does carom itself, which it imports by name as a game would.
import { isAbsolute, join } from 'node:path';
import { build } from 'rolldown';
import { root } from './shell.mjs';

const ENTRIES = ['index', 'main', 'stadium-worker'].map((name) => `server/${name}.ts`);

export async function bundleServer() {
  await build({
    cwd: root,
    input: ENTRIES,
    platform: 'node',
    external: (id) => !id.startsWith('.') && !isAbsolute(id) && !ENTRIES.includes(id),
    output: { dir: join(root, 'dist', 'server'), format: 'es', chunkFileNames: '[name].js' },
  });
}
