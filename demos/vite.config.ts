import { existsSync, readdirSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { defineConfig, type Plugin } from 'vite';
import { fromReadme } from './home/from-readme.js';

const root = fileURLToPath(new URL('.', import.meta.url));
const project = join(root, '..');
const pages = ['.', ...readdirSync(root)].map((folder) => join(root, folder, 'index.html')).filter(existsSync);

// The manual and the API reference are generated into it.
const publicDir = join(project, 'build/public');

/** A static host answers `manual/` with its index.html; Vite's own server does not, for the public folder. */
const publicIndexes: Plugin = {
  name: 'public-indexes',
  configureServer({ middlewares }) {
    middlewares.use((request, _, next) => {
      request.url = request.url?.replace(/\/(manual|api)\/(?=\?|$)/, '$&index.html');
      next();
    });
  },
};

export default defineConfig({
  plugins: [publicIndexes, fromReadme(join(project, 'README.md'))],
  root,
  base: './',
  appType: 'mpa',
  cacheDir: join(project, 'build/vite'),
  publicDir,
  server: { fs: { allow: [project, realpathSync(join(project, 'node_modules'))] } },
  // Box2D, which Swarm loads in a worker, imports its builds late and finds its WebAssembly beside them.
  worker: { format: 'es' },
  optimizeDeps: { exclude: ['box2d3-wasm'] },
  build: {
    outDir: join(project, 'build/site'),
    emptyOutDir: true,
    target: 'es2022',
    reportCompressedSize: false,
    // The playground's editor is one large chunk, which only that page loads.
    chunkSizeWarningLimit: 2000,
    rolldownOptions: { input: pages },
  },
});
