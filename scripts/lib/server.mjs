// Makes dist/server. Colyseus stays outside it, and so does carom itself, which it imports by name as a game would.

import { isAbsolute, join } from 'node:path';
import { build } from 'rolldown';
import { root } from './shell.mjs';
import { filesOf, writeFolder } from './write-folder.mjs';

const ENTRIES = ['index', 'main', 'stadium-worker'].map((name) => `server/${name}.ts`);

export async function bundleServer() {
  const { output } = await build({
    cwd: root,
    write: false,
    input: ENTRIES,
    platform: 'node',
    external: (id) => !id.startsWith('.') && !isAbsolute(id) && !ENTRIES.includes(id),
    output: { format: 'es', chunkFileNames: '[name].js' },
  });
  writeFolder(join(root, 'dist', 'server'), filesOf(output));
}
