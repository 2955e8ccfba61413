// Tools are kept in the user's cache, so that every checkout shares them.
import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { whileLocked } from './lock.mjs';

export const cacheFolder =
  process.env.CAROM_CACHE ?? join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'carom');

/**
 * Fills a folder of the cache once. An install that was interrupted starts again.
 * @param {string} name
 * @param {(folder: string) => void} install
 * @returns {string} the folder
 */
export function cached(name, install) {
  const folder = join(cacheFolder, name);
  if (isCached(name)) return folder;
  whileLocked(folder, () => {
    if (isCached(name)) return;
    rmSync(folder, { recursive: true, force: true });
    install(folder);
    writeFileSync(join(folder, '.installed'), '');
  });
  return folder;
}

/** @param {string} name */
export function isCached(name) {
  return existsSync(join(cacheFolder, name, '.installed'));
}
