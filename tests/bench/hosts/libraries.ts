import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'rolldown';
import { cacheFolder } from '../../../scripts/lib/cache.mjs';
import { progress, root, run } from '../../../scripts/lib/shell.mjs';
import { type Peer, type PeerName, peers } from '../peers/list.js';

const cache = join(cacheFolder, 'peers');
const prepared = new Set<PeerName>();

function install(spec: string): void {
  const split = spec.lastIndexOf('@');
  const manifest = join(cache, 'node_modules', spec.slice(0, split), 'package.json');
  if (existsSync(manifest) && JSON.parse(readFileSync(manifest, 'utf8')).version === spec.slice(split + 1)) return;
  progress(`Installing ${spec} into ${cache}`);
  mkdirSync(cache, { recursive: true });
  const flags = ['--ignore-scripts', '--no-audit', '--no-fund', '--save-exact', '--prefix', cache];
  run('npm', ['install', ...flags, spec], { cwd: cache });
}

/** Makes a peer's library one module that both hosts can import. Only the benchmark pays for installing it. */
export async function prepareLibrary(name: PeerName): Promise<void> {
  const { library }: Peer = peers[name];
  if (!library || prepared.has(name)) return;
  prepared.add(name);
  if (library.install) install(library.install);
  const input = join(library.install ? cache : join(root, 'build/bench'), `${name}.entry.mjs`);
  writeFileSync(input, library.source.replaceAll('project:', root.replaceAll('\\', '/')));
  const output = { file: join(root, 'build/bench/peers', `${name}.js`), minify: true };
  await build({ input, platform: 'browser', logLevel: 'silent', output });
}

/** What a game might import. A bundler drops the rest, and the game then fetches only the core that it needs. */
const IMPORTS = {
  discs: '{ init, DiscWorld, Match, parseStadium, Flags, Input }',
  boxes: '{ init, BoxWorld }',
  everything: '*',
};

export type Page = keyof typeof IMPORTS;

/** Bundles part of the built package, as a game's own build would. */
export async function bundleCarom(page: Page): Promise<void> {
  const input = join(root, 'build/bench', `${page}.entry.mjs`);
  writeFileSync(input, `export ${IMPORTS[page]} from '../../dist/index.js';`);
  const dir = join(root, 'build/bench/pages', page);
  await build({ input: { carom: input }, platform: 'browser', output: { dir, cleanDir: true, minify: true } });
}
