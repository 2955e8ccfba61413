import { fileURLToPath } from 'node:url';
import { build, preview } from 'vite';

const configFile = fileURLToPath(new URL('../../demos/vite.config.ts', import.meta.url));
// Not build/site, which may be about to be published.
export const outDir = fileURLToPath(new URL('../../build/tested-site', import.meta.url));

/** Builds the static site, and serves it on a free port under a path that the build knows nothing of. */
export default async function serveSite() {
  await build({ configFile, logLevel: 'error', build: { outDir } });
  const server = await preview({
    configFile,
    logLevel: 'error',
    base: '/some/sub-path/',
    build: { outDir },
    preview: { host: '127.0.0.1', port: 0 },
  });
  process.env.CAROM_SITE_URL = server.resolvedUrls?.local[0];
  return () => server.close();
}
